#include "anim/motion.h"

#include "anim/motion_formula.h"

static spg_status check_key(const spg_key *key, double previous, spg_error *error) {
    SPG_TRY(spg_time_check(key->time, 0, ": time", error));
    if (key->time < previous) {
        return SPG_INVALID(error, ": time %.10g is before %.10g", key->time, previous);
    }
    return key->value.kind == SPG_VALUE_UNSET ? SPG_INVALID(error, ": has no value") : SPG_OK;
}

spg_status spg_channel_check(const spg_channel *channel, const char *name, double *last_time,
                             spg_error *error) {
    if (!channel->keys || channel->key_count == 0) {
        return SPG_INVALID(error, "keys.%s: has no keys", name);
    }
    if (channel->key_count > SPG_MAX_KEYS) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "keys.%s: %u keys are past the limit of %u", name,
                        channel->key_count, SPG_MAX_KEYS);
    }
    *last_time = 0;
    for (uint32_t i = 0; i < channel->key_count; i++) {
        if (check_key(&channel->keys[i], *last_time, error) != SPG_OK) {
            spg_error_prefix(error, "keys.%s[%u]", name, i);
            return SPG_ERROR_INVALID;
        }
        *last_time = channel->keys[i].time;
    }
    return SPG_OK;
}

spg_status spg_build_append(spg_build *b, uint32_t count, uint32_t *offset) {
    SPG_TRY(
        spg_memory_reserve(b->memory, (void *)&b->compiler->words, (size_t)b->size + count, 16));
    *offset = b->size;
    memset(spg_build_texel(b, b->size), 0, (size_t)count * 16);
    b->size += count;
    return SPG_OK;
}

static bool names_ease(const spg_ease *ease) {
    return ease->name || ease->function;
}

static spg_status acquire_shaping(spg_build *b, const spg_ease *ease, spg_shaping *shaping) {
    spg_compiler *compiler = b->compiler;
    SPG_TRY(spg_memory_reserve(b->memory, (void *)&compiler->held, b->held_count + 1, 4));
    SPG_TRY(spg_curve_acquire(compiler->records, &compiler->cache, ease, shaping));
    if (shaping->curve) {
        compiler->held[b->held_count++] = shaping->curve;
    }
    b->motion->overshoot = SPG_MAX(b->motion->overshoot, shaping->overshoot);
    b->motion->features |=
        (shaping->curve ? FEATURE_CURVES : 0) | (shaping->steps ? FEATURE_STEPS : 0);
    return SPG_OK;
}

// A value that shares its id with one that stays the same must stay the same too.
static bool is_fresh(const spg_plan *plan, const spg_value *value) {
    const spg_timing *timing = &plan->timing;
    const uint32_t id = value->id;
    return plan->desc->fresh &&
           (value->kind == SPG_VALUE_RANDOM || value->kind == SPG_VALUE_PICK) &&
           !(id && (spg_map_get(plan->fixed_ids, id) || id == timing->start.value.id ||
                    id == timing->delay.value.id || id == timing->speed.value.id ||
                    id == timing->own_duration.value.id));
}

static bool is_constant(const spg_plan *plan, const spg_value *value) {
    return !spg_value_varies(value) ||
           (plan->only_row && !is_fresh(plan, value) && value->kind != SPG_VALUE_FORMULA);
}

static spg_status append_fresh(spg_build *b, const spg_source *source, uint32_t *offset) {
    const spg_value *value = &source->value;
    const uint32_t count = value->kind == SPG_VALUE_PICK ? value->count : 0;
    SPG_TRY(spg_build_append(b, 1 + count / 4 + (count % 4 > 0), offset));
    spg_fresh_record *fresh = spg_build_texel(b, *offset);
    uint32_t *choices = spg_build_texel(b, *offset + 1);
    *fresh =
        (spg_fresh_record){count ? (*offset + 1) * 4 : spg_source_encode(source, value->a),
                           count ? 0 : spg_source_encode(source, value->b), source->salt, count};
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = spg_source_encode(source, spg_value_part(value, i));
    }
    if (value->id) {
        SPG_TRY(spg_memory_reserve(b->memory, (void *)&b->compiler->fresh_ids,
                                   b->motion->fresh_id_count + 1, sizeof value->id));
        b->compiler->fresh_ids[b->motion->fresh_id_count++] = value->id;
    }
    return SPG_OK;
}

spg_status spg_build_column(spg_build *b, const spg_source *source, uint32_t *column) {
    spg_motion *motion = b->motion;
    SPG_TRY(spg_memory_reserve(b->memory, (void *)&b->compiler->sources, motion->source_count + 1,
                               sizeof *source));
    *column = motion->timing_columns + motion->from_columns + motion->source_count;
    b->compiler->sources[motion->source_count++] = *source;
    motion->features |= FEATURE_COLUMNS;
    return SPG_OK;
}

static spg_status compile_word(spg_build *b, const spg_source *source, uint32_t kind,
                               uint32_t *word) {
    spg_motion *motion = b->motion;
    if (kind == KIND_CONSTANT) {
        *word = spg_source_word(source, b->plan->only_row);
        return SPG_OK;
    }
    if (kind == KIND_FRESH) {
        motion->features |= FEATURE_FRESH;
        return append_fresh(b, source, word);
    }
    return spg_build_column(b, source, word);
}

spg_status spg_build_value(spg_build *b, const spg_binding *binding, const spg_value *value,
                           uint32_t use, spg_operand *result) {
    const spg_plan *plan = b->plan;
    spg_source source = {*value, binding->rule};
    if (source.rule == SPG_RULE_POSITION && value->kind != SPG_VALUE_ARRAY) {
        source.rule = SPG_RULE_NUMBER; // only data has gaps
    }
    SPG_TRY(spg_source_check(&source, plan->total, &b->memory->error));
    if (spg_value_varies(value)) {
        source.salt = spg_salt_of(value, plan->seed, spg_salt_mix(plan->salt, use));
    }
    if ((source.rule == SPG_RULE_POSITION || value->has_gaps) && spg_value_lacks_numbers(value)) {
        b->motion->features |= FEATURE_GAPS;
    }
    const uint32_t varying = is_fresh(plan, value) ? KIND_FRESH : KIND_COLUMN;
    *result = (spg_operand){.kind = is_constant(plan, value) ? KIND_CONSTANT : varying,
                            .is_array = value->kind == SPG_VALUE_ARRAY};
    SPG_TRY(compile_word(b, &source, result->kind, &result->word));
    source.rule = SPG_RULE_REMAINDER;
    return binding->precise ? compile_word(b, &source, result->kind, &result->remainder) : SPG_OK;
}

static uint32_t phase_of(const spg_build *b, double time) {
    const spg_timing *timing = &b->plan->timing;
    if (time > timing->duration) {
        return PHASE_NEVER;
    }
    return time > 0 ? (uint32_t)(time / timing->period * PHASE_ONE) : 0;
}

// Where a channel's segments lie in the motion.
typedef struct segments {
    uint32_t first;
    bool precise;
} segments;

static spg_segment_record *segment_at(const spg_build *b, segments all, uint32_t index) {
    return spg_build_texel(b, all.first + (index << (b->flags & MOTION_DETAIL)));
}

static void store_segment(spg_build *b, segments all, uint32_t index, double time, double length,
                          const spg_operand *ends, spg_shaping shaping) {
    const spg_segment_record segment = {
        .begin = phase_of(b, time),
        .inverse_length =
            length > 0 ? (float)SPG_MIN(b->plan->timing.period / length / PHASE_ONE, 1) : 0,
        .from = ends[0].word,
        .to = ends[1].word,
        .curve = shaping.curve,
        .kinds = ends[0].kind | ends[1].kind << KIND_BITS | ends[0].is_array * SEGMENT_FROM_ARRAY,
        .steps = shaping.steps,
        .step_height = shaping.height};
    memcpy(segment_at(b, all, index), &segment,
           b->flags & MOTION_DETAIL ? sizeof segment : offsetof(spg_segment_record, curve));
    if (all.precise) {
        *(spg_remainder_record *)spg_build_texel(b, all.first - 1 - index) =
            (spg_remainder_record){ends[0].remainder, ends[1].remainder};
    }
}

static void store_channel(spg_build *b, uint32_t offset, segments all, uint32_t count,
                          uint32_t span) {
    spg_channel_record *channel = spg_build_texel(b, offset);
    channel->first = all.first | all.precise * CHANNEL_PRECISE;
    if (count <= 4 && !span) {
        for (uint32_t i = 1; i < 4; i++) {
            channel->begins[i - 1] = i < count ? segment_at(b, all, i)->begin : PHASE_NEVER;
        }
        return;
    }
    channel->first |= CHANNEL_LONG;
    channel->count = count;
    channel->span = span;
    channel->first_step = 1U << (31 - __builtin_clz(count - 1));
    b->motion->features |= FEATURE_LONG;
}

// A run of whole cycles ends on its last key, or with yoyo on its first.
static bool ends_neutral(const spg_build *b, uint32_t property, spg_operand first, spg_operand last,
                         double last_time) {
    const spg_timing *timing = &b->plan->timing;
    const bool adds = b->flags & MOTION_ADD;
    const spg_operand end =
        timing->yoyo && timing->loops == 2 * floor(timing->loops / 2) ? first : last;
    const uint32_t one = property == PROPERTY_COLOR ? UINT32_MAX : spg_float_bits(1);
    return timing->loops == floor(timing->loops) && last_time <= timing->duration &&
           end.kind == KIND_CONSTANT && end.word == (adds ? 0 : one) && !end.remainder;
}

static spg_status append_span(spg_build *b, const spg_binding *binding, uint32_t *offset) {
    const spg_shaping shaping = binding->eases_whole ? b->shaping : (spg_shaping){0};
    const bool needed =
        b->plan->bends || shaping.curve || shaping.steps || b->flags & MOTION_ITEM_DURATION;
    if (!binding->spans || !needed) {
        return SPG_OK;
    }
    SPG_TRY(spg_build_append(b, SPG_TEXELS_OF(spg_span_record), offset));
    ((spg_span_record *)spg_build_texel(b, *offset))->ease =
        (spg_ease_record){shaping.curve, shaping.steps, shaping.height};
    b->motion->features |= FEATURE_SPANS;
    return SPG_OK;
}

// Gives a key's value, and the shaping of the segment that begins at it. `value` is left alone for
// where a `to` channel sets out from, and for where one that stays comes back to.
static spg_status compile_key(spg_build *b, const spg_binding *binding, uint32_t index,
                              spg_operand *value, spg_shaping *shaping) {
    const spg_channel *channel = binding->channel;
    const bool to = channel->to.kind != SPG_VALUE_UNSET;
    *shaping = binding->eases_whole ? (spg_shaping){0} : b->shaping;
    spg_status status = SPG_OK;
    if (!to || (index > 0 && !binding->stays)) {
        status = spg_build_value(b, binding, to ? &channel->to : &channel->keys[index].value,
                                 binding->salt + index * SPG_SALT_KEY_STEP, value);
    }
    if (status == SPG_OK && !to && names_ease(&channel->keys[index].ease)) {
        status = acquire_shaping(b, &channel->keys[index].ease, shaping);
    }
    if (status == SPG_ERROR_INVALID) {
        spg_error_prefix(&b->memory->error, to ? "to.%s" : "keys.%s[%u]", binding->name, index);
    }
    return status;
}

// A `to` channel has two keys, the first of which is the track's column `from`, with its
// remainder in the next.
static spg_status compile_channel(spg_build *b, uint32_t property, uint32_t offset, uint32_t from) {
    const spg_binding *binding = &b->plan->bindings[property];
    const spg_channel *channel = binding->channel;
    const bool to = channel->to.kind != SPG_VALUE_UNSET;
    const uint32_t count = to ? 2 : channel->key_count;
    const uint32_t remainders = binding->precise ? count + 1 : 0;
    segments all = {0, binding->precise};
    uint32_t span = 0;
    SPG_TRY(append_span(b, binding, &span));
    SPG_TRY(
        spg_build_append(b, remainders + ((count + 1) << (b->flags & MOTION_DETAIL)), &all.first));
    all.first += remainders;
    spg_operand ends[2] = {{from, from + 1, KIND_COLUMN}, {from, from + 1, KIND_COLUMN}};
    spg_operand opening = ends[0];
    spg_shaping shaping = {0};
    double time = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double next_time = to ? i * b->plan->timing.duration : channel->keys[i].time;
        spg_shaping next_shaping;
        SPG_TRY(compile_key(b, binding, i, &ends[1], &next_shaping));
        if (i == 0) {
            opening = ends[0] = ends[1];
        }
        store_segment(b, all, i, time, i ? next_time - time : 0, ends, shaping);
        ends[0] = ends[1];
        time = next_time;
        shaping = next_shaping;
    }
    store_segment(b, all, count, time, 0, ends, (spg_shaping){0});
    store_channel(b, offset, all, count + 1, span);
    b->jumps |=
        property <= PROPERTY_Y && (opening.word != ends[1].word || opening.kind != ends[1].kind);
    b->motion->ends_neutral &= ends_neutral(b, property, opening, ends[1], time);
    return SPG_OK;
}

// x and y are the first two channels, and each is told of the other's segment 1.
static spg_status compile_arc(spg_build *b) {
    spg_operand arc;
    const spg_status status =
        spg_build_value(b, &(spg_binding){0}, &b->plan->desc->arc, SPG_SALT_FREE, &arc);
    if (status == SPG_ERROR_INVALID) {
        spg_error_prefix(&b->memory->error, "arc");
    }
    SPG_TRY(status);
    const spg_channel_record *axes = spg_build_texel(b, MOTION_TEXELS);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const spg_segment_record *other =
            segment_at(b, (segments){axes[!axis].first & (CHANNEL_LONG - 1)}, 1);
        spg_span_record *span = spg_build_texel(b, axes[axis].span);
        span->arc = arc.word;
        span->other_from = other->from;
        span->other_to = other->to;
        span->kinds = arc.kind | other->kinds << KIND_BITS;
    }
    b->motion->features |= FEATURE_ARC;
    return SPG_OK;
}

static spg_status compile_launch(spg_build *b) {
    static const char *const names[] = {"angle", "speed", "gravity", "drag"};
    const spg_launch *launch = &b->plan->desc->launch;
    const spg_value *values[] = {&launch->angle, &launch->speed, &launch->gravity, &launch->drag};
    uint32_t offset = 0;
    SPG_TRY(spg_build_append(b, SPG_TEXELS_OF(spg_launch_record), &offset));
    spg_launch_record record = {.seconds = (float)(b->plan->timing.period / 1000 / PHASE_ONE),
                                .birthplaces = b->plan->birthplaces};
    for (uint32_t i = 0; i < 4; i++) {
        const spg_binding binding = {.rule = i == 3 ? SPG_RULE_NOT_NEGATIVE : SPG_RULE_NUMBER};
        spg_operand value = {0};
        const spg_status status =
            spg_build_value(b, &binding, values[i], SPG_SALT_LAUNCH + i, &value);
        if (status == SPG_ERROR_INVALID) {
            spg_error_prefix(&b->memory->error, "launch.%s", names[i]);
        }
        SPG_TRY(status);
        record.values[i] = value.word;
        record.kinds |= value.kind << (KIND_BITS * i);
    }
    *(spg_launch_record *)spg_build_texel(b, offset) = record;
    ((spg_motion_record *)spg_build_texel(b, 0))->launch = offset;
    b->motion->features |= FEATURE_LAUNCH | (record.birthplaces ? FEATURE_SOURCE : 0);
    return SPG_OK;
}

// Finds what must be known before any segment is laid out.
static void survey(spg_build *b) {
    const spg_plan *plan = b->plan;
    const spg_track_desc *desc = plan->desc;
    const spg_timing *timing = &plan->timing;
    spg_motion *motion = b->motion;
    bool detailed = names_ease(&desc->ease);
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        const spg_channel *channel = plan->bindings[property].channel;
        if (!channel) {
            continue;
        }
        const bool to = channel->to.kind != SPG_VALUE_UNSET;
        *(plan->vocabulary ? &motion->driven : &motion->properties) |= 1U << property;
        motion->features |= to ? FEATURE_COLUMNS : 0;
        const bool precise = plan->bindings[property].precise;
        motion->precise |= (uint32_t)precise << property;
        motion->from_columns += to ? 1 + precise : 0;
        detailed |= to;
        for (uint32_t i = 0; !to && !detailed && i < channel->key_count; i++) {
            detailed |=
                names_ease(&channel->keys[i].ease) || !is_constant(plan, &channel->keys[i].value);
        }
    }
    // Only a column can say that an item's timing is missing, or hold a formula's result, so even a
    // lone item needs one then.
    bool has_gaps = false;
    for (uint32_t i = 0; i < SPG_TIMING_SOURCES; i++) {
        static const uint8_t columns[SPG_TIMING_SOURCES] = {2, 2, 4, 6};
        const spg_value *value = &timing->sources[i].value;
        has_gaps |= value->has_gaps;
        if (spg_value_varies(value) &&
            (!plan->only_row || value->has_gaps || value->kind == SPG_VALUE_FORMULA ||
             value == &timing->own_duration.value)) {
            motion->timing_columns = columns[i];
        }
    }
    const bool own_start = motion->timing_columns > TRACK_COLUMN_START;
    const bool own_rate = motion->timing_columns > TRACK_COLUMN_RATE;
    const bool own_duration = motion->timing_columns > TRACK_COLUMN_LENGTH;
    b->flags = detailed * MOTION_DETAIL | (uint32_t)desc->mode * MOTION_ADD |
               desc->yoyo * MOTION_YOYO | own_start * MOTION_ITEM_START |
               own_rate * MOTION_ITEM_RATE | desc->transient * MOTION_TRANSIENT;
    motion->features |= FEATURE_TRACKS | (desc->mode != SPG_MODE_REPLACE) * FEATURE_COMBINE |
                        desc->yoyo * FEATURE_YOYO | own_start * FEATURE_ITEM_START |
                        own_rate * FEATURE_ITEM_RATE | desc->transient * FEATURE_TRANSIENT |
                        (timing->loops < INFINITY) * FEATURE_FINITE | has_gaps * FEATURE_GAPS;
    b->flags |= own_duration * MOTION_ITEM_DURATION | (plan->vocabulary ? MOTION_FORMULA : 0);
    motion->features |= own_duration * FEATURE_ITEM_DURATION |
                        (plan->vocabulary ? FEATURE_FORMULA | FEATURE_COMBINE : 0);
    motion->ends_neutral =
        desc->mode != SPG_MODE_REPLACE && !plan->launches && !plan->vocabulary && !own_duration;
}

// What kernel/look.h needs to know of the join between two cycles.
static uint32_t seam_flags(const spg_build *b) {
    const spg_plan *plan = b->plan;
    const spg_track_desc *desc = plan->desc;
    if (desc->fresh || desc->transient) {
        return 0;
    }
    if (desc->yoyo || !(b->jumps || plan->launches || plan->vocabulary)) {
        return MOTION_SEAMLESS;
    }
    return plan->vocabulary && !plan->launches ? MOTION_RUNS_ON : 0;
}

static void store_header(spg_build *b) {
    const spg_timing *timing = &b->plan->timing;
    const double speed =
        b->flags & MOTION_ITEM_RATE ? 1 : spg_source_number(&timing->speed, b->plan->only_row);
    const double whole = ceil(timing->loops) - 1;
    const bool finite = timing->loops < INFINITY;
    spg_motion_record *header = spg_build_texel(b, 0);
    spg_store_rate(header->rate, 1, timing->period / speed);
    header->flags = b->flags;
    header->rest = phase_of(b, timing->duration);
    header->last_cycle = finite ? (uint32_t)whole : CYCLE_NEVER;
    header->end = finite ? phase_of(b, (timing->loops - whole) * timing->duration) : PHASE_NEVER;
    header->properties = b->motion->properties;
}

// The motion ends with the addresses that it holds, and their count in its last word.
static spg_status compile(spg_build *b) {
    const spg_plan *plan = b->plan;
    survey(b);
    if (names_ease(&plan->desc->ease)) {
        const spg_status status = acquire_shaping(b, &plan->desc->ease, &b->shaping);
        if (status == SPG_ERROR_INVALID) {
            spg_error_prefix(&b->memory->error, "ease");
        }
        SPG_TRY(status);
    }
    const uint32_t animated = b->motion->properties;
    uint32_t offset = 0;
    SPG_TRY(spg_build_append(b, MOTION_TEXELS + (uint32_t)__builtin_popcount(animated), &offset));
    store_header(b);
    if (plan->vocabulary) {
        SPG_TRY(spg_build_formula(b));
    }
    if (plan->launches) {
        SPG_TRY(compile_launch(b));
    }
    uint32_t channel = MOTION_TEXELS;
    uint32_t from = b->motion->timing_columns;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        if (animated >> property & 1) {
            SPG_TRY(compile_channel(b, property, channel++, from));
            from += 1 + plan->bindings[property].precise;
        }
    }
    if (plan->bends) {
        SPG_TRY(compile_arc(b));
    }
    ((spg_motion_record *)spg_build_texel(b, 0))->flags |= seam_flags(b);
    SPG_TRY(spg_build_append(b, b->held_count / 4 + 1, &offset));
    uint32_t *last = (uint32_t *)spg_build_texel(b, b->size) - 1;
    *last = b->held_count;
    for (uint32_t i = 0; i < b->held_count; i++) {
        *--last = b->compiler->held[i];
    }
    return spg_records_share(b->compiler->records, b->compiler->words, b->size,
                             &b->motion->address);
}

static void release_held(spg_records *records, const uint32_t *held, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        spg_records_release(records, held[i]);
    }
}

spg_status spg_motion_compile(spg_compiler *compiler, const spg_plan *plan, spg_motion *motion) {
    *motion = (spg_motion){0};
    spg_build b = {compiler, compiler->records->memory, plan, motion};
    const spg_status status = compile(&b);
    if (status != SPG_OK || spg_records_users(compiler->records, motion->address) > 1) {
        release_held(compiler->records, compiler->held, b.held_count);
    }
    return status;
}

void spg_motion_release(spg_records *records, uint32_t address) {
    if (spg_records_users(records, address) == 1) {
        const uint32_t *last =
            spg_records_at(records, address + spg_records_size(records, address)) - 1;
        release_held(records, last - *last, *last);
    }
    spg_records_release(records, address);
}

void spg_compiler_free(spg_compiler *compiler) {
    spg_memory *memory = compiler->records->memory;
    spg_memory_free(memory, compiler->words);
    spg_memory_free(memory, compiler->held);
    spg_memory_free(memory, compiler->fresh_ids);
    spg_memory_free(memory, compiler->sources);
}
