#include "anim/motion.h"

#include "anim/motion_channel.h"
#include "anim/motion_formula.h"

static spg_status compile_launch(spg_build *b) {
    static const char *const names[] = {"angle", "speed", "gravity", "drag"};
    const spg_launch *launch = &b->plan->desc->launch;
    const spg_value *values[] = {&launch->angle, &launch->speed, &launch->gravity, &launch->drag};
    uint32_t offset = 0;
    SPG_TRY(spg_build_append(b, SPG_TEXELS_OF(spg_launch_record), &offset));
    spg_launch_record record = {.seconds = (float)(b->plan->timing.period / 1000 / PHASE_ONE),
                                .birthplaces = b->plan->birthplaces};
    record.serial = b->motion->from_columns ? spg_memory_next_generation(b->memory) : 0;
    for (uint32_t i = 0; i < 4; i++) {
        const spg_rule rule = values[i] == &launch->drag ? SPG_RULE_NOT_NEGATIVE : SPG_RULE_NUMBER;
        spg_operand value = {0};
        const spg_status status =
            spg_build_value(b, rule, false, values[i], SPG_SALT_LAUNCH + i, &value);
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
    bool detailed = spg_ease_is_set(&desc->ease);
    *(plan->vocabulary ? &motion->driven : &motion->properties) = plan->bound;
    for (uint32_t left = plan->bound; left; left &= left - 1) {
        const int property = __builtin_ctz(left);
        const spg_channel *channel = plan->bindings[property].channel;
        const bool to = channel->to.kind != SPG_VALUE_UNSET;
        motion->features |= to ? FEATURE_COLUMNS : 0;
        const bool precise = plan->bindings[property].precise;
        motion->precise |= (uint32_t)precise << property;
        motion->from_columns += to ? 1 + precise : 0;
        detailed |= to;
        for (uint32_t i = 0; !to && !detailed && i < channel->key_count; i++) {
            const spg_key *key = &channel->keys[i];
            detailed = spg_ease_is_set(&key->ease) ||
                       (spg_value_varies(&key->value) &&
                        spg_plan_kind_of(plan, &key->value) != KIND_CONSTANT);
        }
    }
    // Only a column can say that an item's timing is missing, or hold a formula's result, so even a
    // lone item needs one then.
    bool has_gaps = false;
    for (uint32_t i = 0; i < SPG_TIMING_FEEDS; i++) {
        static const uint8_t columns[SPG_TIMING_FEEDS] = {2, 2, 4, 6};
        const spg_value *value = timing->feeds[i].value;
        has_gaps |= value && value->has_gaps;
        if (value && (!plan->only_row || value->has_gaps || value->kind == SPG_VALUE_FORMULA ||
                      &timing->feeds[i] == &timing->own_duration)) {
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
        b->flags & MOTION_ITEM_RATE ? 1 : spg_feed_number(&timing->speed, b->plan->only_row);
    const double whole = ceil(timing->loops) - 1;
    const bool finite = timing->loops < INFINITY;
    spg_motion_record *header = spg_build_texel(b, 0);
    spg_store_rate(header->rate, 1, timing->period / speed);
    header->flags = b->flags;
    header->rest = spg_build_phase(b, timing->duration);
    header->last_cycle = finite ? (uint32_t)whole : CYCLE_NEVER;
    header->end =
        finite ? spg_build_phase(b, (timing->loops - whole) * timing->duration) : PHASE_NEVER;
    header->properties = b->motion->properties;
}

// As spg_records_share() wants them.
static spg_status append_held(spg_build *b) {
    uint32_t offset = 0;
    SPG_TRY(spg_build_append(b, b->held_count / 4 + 1, &offset));
    uint32_t *count = (uint32_t *)spg_build_texel(b, b->size) - 1;
    *count = b->held_count;
    memcpy(count - b->held_count, b->compiler->held, b->held_count * sizeof *count);
    return SPG_OK;
}

static spg_status compile(spg_build *b) {
    const spg_plan *plan = b->plan;
    survey(b);
    if (spg_ease_is_set(&plan->desc->ease)) {
        const spg_status status = spg_build_ease(b, &plan->desc->ease, &b->shaping);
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
    for (uint32_t left = animated; left; left &= left - 1) {
        const uint32_t property = (uint32_t)__builtin_ctz(left);
        SPG_TRY(spg_build_channel(b, property, channel++, from));
        from += 1 + plan->bindings[property].precise;
    }
    if (plan->bends) {
        SPG_TRY(spg_build_arc(b));
    }
    ((spg_motion_record *)spg_build_texel(b, 0))->flags |= seam_flags(b);
    SPG_TRY(b->held_count ? append_held(b) : SPG_OK);
    return spg_records_share(b->compiler->records, b->compiler->words, b->size, b->held_count,
                             &b->motion->address);
}

spg_status spg_motion_compile(spg_compiler *compiler, const spg_plan *plan, spg_motion *motion) {
    *motion = (spg_motion){0};
    spg_build b = {compiler, compiler->records->memory, plan, motion};
    const spg_status status = compile(&b);
    while (b.held_count) {
        spg_records_release(compiler->records, compiler->held[--b.held_count]);
    }
    return status;
}

void spg_compiler_free(spg_compiler *compiler) {
    spg_memory *memory = compiler->records->memory;
    spg_memory_free(memory, compiler->words);
    spg_memory_free(memory, compiler->held);
    spg_memory_free(memory, compiler->fresh_ids);
    spg_memory_free(memory, compiler->feeds);
}
