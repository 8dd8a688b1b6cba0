#include "anim/motion.h"

enum {
    LAUNCH_PLACE = 16 // after the places of the properties
};

typedef struct build {
    spg_compiler *compiler;
    spg_memory *memory;
    const spg_plan *plan;
    spg_motion *motion;
    uint32_t size, curve_count;
    uint32_t flags;
    spg_shaping shaping; // the track's own
} build;

typedef struct operand {
    uint32_t word, kind;
} operand;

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

static uint32_t *texel_at(const build *b, uint32_t offset) {
    return b->compiler->words + (size_t)offset * 4;
}

// Appends zeroed texels, and gives the offset of the first.
static spg_status append(build *b, uint32_t count, uint32_t *offset) {
    SPG_TRY(
        spg_memory_reserve(b->memory, (void *)&b->compiler->words, (size_t)b->size + count, 16));
    *offset = b->size;
    memset(texel_at(b, b->size), 0, (size_t)count * 16);
    b->size += count;
    return SPG_OK;
}

static bool names_ease(const spg_ease *ease) {
    return ease->name || ease->function;
}

static spg_status acquire_shaping(build *b, const spg_ease *ease, spg_shaping *shaping) {
    spg_compiler *compiler = b->compiler;
    SPG_TRY(spg_memory_reserve(b->memory, (void *)&compiler->curves, b->curve_count + 1, 4));
    SPG_TRY(spg_curve_acquire(compiler->records, &compiler->cache, ease, shaping));
    if (shaping->curve) {
        compiler->curves[b->curve_count++] = shaping->curve;
    }
    b->motion->overshoot = SPG_MAX(b->motion->overshoot, shaping->overshoot);
    b->motion->features |=
        (shaping->curve ? FEATURE_CURVES : 0) | (shaping->steps ? FEATURE_STEPS : 0);
    return SPG_OK;
}

static bool is_drawn(const spg_plan *plan, const spg_value *value) {
    return plan->desc->fresh && (value->kind == SPG_VALUE_RANDOM || value->kind == SPG_VALUE_PICK);
}

static bool is_constant(const spg_plan *plan, const spg_value *value) {
    return !spg_value_varies(value) || (plan->only_row && !is_drawn(plan, value));
}

static spg_status append_draw(build *b, const spg_source *source, uint32_t *offset) {
    const uint32_t choices = source->value.kind == SPG_VALUE_PICK ? source->value.count : 0;
    SPG_TRY(append(b, 1 + choices / 4 + (choices % 4 > 0), offset));
    uint32_t *draw = texel_at(b, *offset);
    uint32_t *parts = choices ? draw + 4 : draw;
    draw[0] = (*offset + 1) * 4;
    for (uint32_t i = 0; i < spg_value_part_count(&source->value); i++) {
        parts[i] = spg_source_encode(source, spg_value_part(&source->value, i));
    }
    draw[2] = source->salt;
    draw[3] = choices;
    return SPG_OK;
}

static spg_status compile_value(build *b, const spg_binding *binding, const spg_value *value,
                                uint32_t place, operand *result) {
    const spg_plan *plan = b->plan;
    spg_motion *motion = b->motion;
    spg_source source = {*value, binding->rule, 0, binding->origin};
    if (source.rule == SPG_RULE_POSITION && value->kind != SPG_VALUE_ARRAY) {
        source.rule = SPG_RULE_NUMBER; // only data has gaps
    }
    SPG_TRY(spg_source_check(&source, plan->total, &b->memory->error));
    if (spg_value_varies(value)) {
        source.salt = spg_source_salt(value, plan->seed, spg_salt_mix(plan->place, place));
    }
    if (is_constant(plan, value)) {
        *result = (operand){spg_source_word(&source, plan->only_row), KIND_CONSTANT};
        return SPG_OK;
    }
    if (is_drawn(plan, value)) {
        motion->features |= FEATURE_FRESH;
        result->kind = KIND_FRESH;
        return append_draw(b, &source, &result->word);
    }
    SPG_TRY(spg_memory_reserve(b->memory, (void *)&b->compiler->sources, motion->source_count + 1,
                               sizeof source));
    *result = (operand){motion->timing_columns + motion->origin_columns + motion->source_count,
                        KIND_COLUMN};
    b->compiler->sources[motion->source_count++] = source;
    motion->features |= FEATURE_COLUMNS;
    return SPG_OK;
}

static uint32_t phase_of(const build *b, double time) {
    const spg_timing *timing = &b->plan->timing;
    if (time > timing->duration) {
        return PHASE_NEVER;
    }
    return time > 0 ? (uint32_t)(time / timing->period * PHASE_ONE) : 0;
}

static void store_segment(build *b, uint32_t first, uint32_t index, double time, double length,
                          const operand *ends, spg_shaping shaping) {
    const bool detailed = b->flags & MOTION_DETAIL;
    uint32_t *segment = texel_at(b, first + (index << detailed));
    segment[0] = phase_of(b, time);
    segment[1] = spg_float_bits(
        length > 0 ? (float)SPG_MIN(b->plan->timing.period / length / PHASE_ONE, 1) : 0);
    segment[2] = ends[0].word;
    segment[3] = ends[1].word;
    if (detailed) {
        segment[4] = shaping.curve;
        segment[5] = ends[0].kind | ends[1].kind << 2;
        segment[6] = shaping.steps;
        segment[7] = spg_float_bits(shaping.height);
    }
}

static void store_channel_header(build *b, uint32_t offset, uint32_t first, uint32_t count) {
    uint32_t *header = texel_at(b, offset);
    header[0] = first;
    if (count <= 4) {
        for (uint32_t i = 1; i < 4; i++) {
            header[i] =
                i < count ? *texel_at(b, first + (i << (b->flags & MOTION_DETAIL))) : PHASE_NEVER;
        }
        return;
    }
    header[0] |= CHANNEL_LONG;
    header[1] = count;
    header[2] = 1U << (31 - __builtin_clz(count - 1));
    b->motion->features |= FEATURE_LONG;
}

// A run of whole cycles ends on its last key, or with yoyo on its first.
static bool ends_neutral(const build *b, uint32_t property, operand first, operand last,
                         double last_time) {
    const spg_timing *timing = &b->plan->timing;
    const bool adds = b->flags & MOTION_ADD;
    const operand end =
        timing->yoyo && timing->loops == 2 * floor(timing->loops / 2) ? first : last;
    const uint32_t one = property == PROPERTY_COLOR ? UINT32_MAX : spg_float_bits(1);
    return timing->loops == floor(timing->loops) && last_time <= timing->duration &&
           end.kind == KIND_CONSTANT &&
           (end.word == (adds ? 0 : one) || b->plan->bindings[property].rule == SPG_RULE_REMAINDER);
}

// A `to` channel has two keys, the first of which is the table's column `origin`.
static spg_status compile_channel(build *b, uint32_t property, uint32_t offset, uint32_t origin) {
    const spg_binding *binding = &b->plan->bindings[property];
    const spg_channel *channel = binding->channel;
    const bool to = channel->to.kind != SPG_VALUE_UNSET;
    const uint32_t count = to ? 2 : channel->key_count;
    // Both halves of a variable, and both scales, draw alike.
    const uint32_t place = channel->variable || channel->double_variable ? 0 : channel->property;
    uint32_t first = 0;
    SPG_TRY(append(b, (count + 1) << (b->flags & MOTION_DETAIL), &first));
    operand ends[2] = {{origin, KIND_COLUMN}, {origin, KIND_COLUMN}};
    operand opening = ends[0];
    spg_shaping shaping = {0};
    double time = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double next_time = to ? i * b->plan->timing.duration : channel->keys[i].time;
        spg_shaping next_shaping = b->shaping;
        spg_status status = SPG_OK;
        if (!to || i > 0) {
            status = compile_value(b, binding, to ? &channel->to : &channel->keys[i].value,
                                   place + i * 32, &ends[1]);
        }
        if (status == SPG_OK && !to && names_ease(&channel->keys[i].ease)) {
            status = acquire_shaping(b, &channel->keys[i].ease, &next_shaping);
        }
        if (status == SPG_ERROR_INVALID) {
            spg_error_prefix(&b->memory->error, to ? "to.%s" : "keys.%s[%u]", binding->name, i);
        }
        SPG_TRY(status);
        if (i == 0) {
            opening = ends[0] = ends[1];
        }
        store_segment(b, first, i, time, i ? next_time - time : 0, ends, shaping);
        ends[0] = ends[1];
        time = next_time;
        shaping = next_shaping;
    }
    store_segment(b, first, count, time, 0, ends, (spg_shaping){0});
    store_channel_header(b, offset, first, count + 1);
    b->motion->ends_neutral &= ends_neutral(b, property, opening, ends[1], time);
    return SPG_OK;
}

static spg_status compile_launch(build *b) {
    static const char *const names[] = {"angle", "speed", "gravity", "drag"};
    const spg_launch *launch = &b->plan->desc->launch;
    const spg_value *values[] = {&launch->angle, &launch->speed, &launch->gravity, &launch->drag};
    uint32_t offset = 0;
    SPG_TRY(append(b, 2, &offset));
    for (uint32_t i = 0; i < 4; i++) {
        const spg_binding binding = {.rule = i == 3 ? SPG_RULE_NOT_NEGATIVE : SPG_RULE_NUMBER};
        operand value = {0};
        const spg_status status = compile_value(b, &binding, values[i], LAUNCH_PLACE + i, &value);
        if (status == SPG_ERROR_INVALID) {
            spg_error_prefix(&b->memory->error, "launch.%s", names[i]);
        }
        SPG_TRY(status);
        texel_at(b, offset)[i] = value.word;
        texel_at(b, offset)[4] |= value.kind << (2 * i);
    }
    texel_at(b, offset)[5] = spg_float_bits((float)(b->plan->timing.period / 1000 / PHASE_ONE));
    texel_at(b, 1)[2] |= offset << 4;
    b->motion->features |= FEATURE_LAUNCH;
    return SPG_OK;
}

// Finds what must be known before any segment is laid out.
static void survey(build *b) {
    const spg_plan *plan = b->plan;
    const spg_track_desc *desc = plan->desc;
    const spg_timing *timing = &plan->timing;
    spg_motion *motion = b->motion;
    bool detailed = names_ease(&desc->ease);
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        const spg_channel *channel = plan->bindings[property].channel;
        const bool to = channel && channel->to.kind != SPG_VALUE_UNSET;
        motion->properties |= channel ? 1U << property : 0;
        motion->features |= to ? FEATURE_COLUMNS : 0;
        motion->origin_columns += to;
        detailed |= to;
        for (uint32_t i = 0; channel && !to && i < channel->key_count; i++) {
            detailed |=
                names_ease(&channel->keys[i].ease) || !is_constant(plan, &channel->keys[i].value);
        }
    }
    const bool own_rate = !plan->only_row && spg_value_varies(&timing->speed.value);
    const bool own_start =
        own_rate || (!plan->only_row && (spg_value_varies(&timing->start.value) ||
                                         spg_value_varies(&timing->delay.value)));
    motion->timing_columns = 2U * own_start + 2U * own_rate;
    b->flags = detailed * MOTION_DETAIL | (uint32_t)desc->mode * MOTION_ADD |
               desc->yoyo * MOTION_YOYO | own_start * MOTION_ITEM_START |
               own_rate * MOTION_ITEM_RATE | desc->transient * MOTION_TRANSIENT;
    motion->features |= FEATURE_TRACKS | (desc->mode != SPG_MODE_REPLACE) * FEATURE_COMBINE |
                        desc->yoyo * FEATURE_YOYO | own_start * FEATURE_ITEM_START |
                        own_rate * FEATURE_ITEM_RATE | desc->transient * FEATURE_TRANSIENT |
                        (timing->loops < INFINITY) * FEATURE_FINITE;
    motion->ends_neutral = desc->mode != SPG_MODE_REPLACE && !plan->launches;
}

static void store_pace(build *b) {
    const spg_timing *timing = &b->plan->timing;
    const double speed =
        b->flags & MOTION_ITEM_RATE ? 1 : spg_source_number(&timing->speed, b->plan->only_row);
    const double whole = ceil(timing->loops) - 1;
    const bool finite = timing->loops < INFINITY;
    uint32_t *words = texel_at(b, 0);
    spg_store_rate(words, 1, timing->period / speed);
    words[2] = b->flags;
    words[3] = phase_of(b, timing->duration);
    words[4] = finite ? (uint32_t)whole : CYCLE_NEVER;
    words[5] = finite ? phase_of(b, (timing->loops - whole) * timing->duration) : PHASE_NEVER;
}

// The motion ends with the curves that it holds, and their count in its last word.
static spg_status compile(build *b) {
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
    SPG_TRY(append(b, 2 + (uint32_t)__builtin_popcount(animated), &offset));
    store_pace(b);
    if (plan->launches) {
        SPG_TRY(compile_launch(b));
    }
    for (uint32_t property = 0, index = 0; property < PROPERTY_COUNT; property++) {
        if (plan->bindings[property].channel) {
            texel_at(b, 1)[property == PROPERTY_COLOR ? 2 : 3] |= (2 + index) << (property % 8 * 4);
            SPG_TRY(compile_channel(b, property, 2 + index, b->motion->timing_columns + index));
            index++;
        }
    }
    SPG_TRY(append(b, b->curve_count / 4 + 1, &offset));
    uint32_t *last = texel_at(b, b->size) - 1;
    *last = b->curve_count;
    for (uint32_t i = 0; i < b->curve_count; i++) {
        *--last = b->compiler->curves[i];
    }
    return spg_records_share(b->compiler->records, b->compiler->words, b->size,
                             &b->motion->address);
}

static void release_curves(spg_records *records, const uint32_t *curves, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        spg_records_release(records, curves[i]);
    }
}

spg_status spg_motion_compile(spg_compiler *compiler, const spg_plan *plan, spg_motion *motion) {
    *motion = (spg_motion){0};
    build b = {compiler, compiler->records->memory, plan, motion};
    const spg_status status = compile(&b);
    if (status != SPG_OK || spg_records_users(compiler->records, motion->address) > 1) {
        release_curves(compiler->records, compiler->curves, b.curve_count);
    }
    return status;
}

void spg_motion_release(spg_records *records, uint32_t address) {
    if (spg_records_users(records, address) == 1) {
        const uint32_t *last =
            spg_records_at(records, address + spg_records_size(records, address)) - 1;
        release_curves(records, last - *last, *last);
    }
    spg_records_release(records, address);
}

void spg_compiler_free(spg_compiler *compiler) {
    spg_memory *memory = compiler->records->memory;
    spg_memory_free(memory, compiler->words);
    spg_memory_free(memory, compiler->curves);
    spg_memory_free(memory, compiler->sources);
}
