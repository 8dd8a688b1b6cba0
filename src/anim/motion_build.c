#include "anim/motion_build.h"

#include "anim/remainder.h"

spg_status spg_build_append(spg_build *b, uint32_t count, uint32_t *offset) {
    SPG_TRY(
        spg_memory_reserve(b->memory, (void *)&b->compiler->words, (size_t)b->size + count, 16));
    *offset = b->size;
    memset(spg_build_texel(b, b->size), 0, (size_t)count * 16);
    b->size += count;
    return SPG_OK;
}

spg_status spg_build_hold(spg_build *b, uint32_t address) {
    spg_compiler *compiler = b->compiler;
    if (spg_memory_reserve(b->memory, (void *)&compiler->held, b->held_count + 1, 4) != SPG_OK) {
        spg_records_release(compiler->records, address);
        return SPG_ERROR_MEMORY;
    }
    compiler->held[b->held_count++] = address;
    return SPG_OK;
}

spg_status spg_build_ease(spg_build *b, const spg_ease *ease, spg_shaping *shaping) {
    SPG_TRY(spg_curve_acquire(b->compiler->records, &b->compiler->cache, ease, shaping));
    SPG_TRY(shaping->curve ? spg_build_hold(b, shaping->curve) : SPG_OK);
    b->motion->overshoot = SPG_MAX(b->motion->overshoot, shaping->overshoot);
    b->motion->features |=
        (shaping->curve ? FEATURE_CURVES : 0) | (shaping->steps ? FEATURE_STEPS : 0);
    return SPG_OK;
}

// A value that shares its id with one that stays the same must stay the same too.
static bool is_fresh(const spg_plan *plan, const spg_value *value) {
    const spg_track_desc *desc = plan->desc;
    const uint32_t id = value->id;
    return desc->fresh && (value->kind == SPG_VALUE_RANDOM || value->kind == SPG_VALUE_PICK) &&
           !(id && (spg_map_get(plan->fixed_ids, id) || id == desc->start.id ||
                    id == desc->delay.id || id == desc->speed.id || id == desc->duration.id));
}

uint32_t spg_plan_kind_of(const spg_plan *plan, const spg_value *value) {
    if (!spg_value_varies(value)) {
        return KIND_CONSTANT;
    }
    if (is_fresh(plan, value)) {
        return KIND_FRESH;
    }
    return plan->only_row && value->kind != SPG_VALUE_FORMULA ? KIND_CONSTANT : KIND_COLUMN;
}

static spg_status append_fresh(spg_build *b, const spg_feed *feed, uint32_t *offset) {
    const spg_value *value = feed->value;
    const uint32_t count = value->kind == SPG_VALUE_PICK ? value->count : 0;
    SPG_TRY(spg_build_append(b, 1 + count / 4 + (count % 4 > 0), offset));
    spg_fresh_record *fresh = spg_build_texel(b, *offset);
    uint32_t *choices = spg_build_texel(b, *offset + 1);
    *fresh =
        (spg_fresh_record){count ? (*offset + 1) * 4 : spg_rule_encode(feed->rule, value->a),
                           count ? 0 : spg_rule_encode(feed->rule, value->b), feed->salt, count};
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = spg_rule_encode(feed->rule, spg_value_part(value, i));
    }
    if (value->id) {
        SPG_TRY(spg_memory_reserve(b->memory, (void *)&b->compiler->fresh_ids,
                                   b->motion->fresh_id_count + 1, sizeof value->id));
        b->compiler->fresh_ids[b->motion->fresh_id_count++] = value->id;
    }
    return SPG_OK;
}

spg_status spg_build_column(spg_build *b, const spg_feed *feed, uint32_t *column) {
    spg_motion *motion = b->motion;
    SPG_TRY(spg_memory_reserve(b->memory, (void *)&b->compiler->feeds, motion->feed_count + 1,
                               sizeof *feed));
    *column = motion->timing_columns + motion->from_columns + motion->feed_count;
    b->compiler->feeds[motion->feed_count++] = *feed;
    motion->features |= FEATURE_COLUMNS;
    return SPG_OK;
}

static spg_status compile_word(spg_build *b, const spg_feed *feed, uint32_t kind, uint32_t *word) {
    spg_motion *motion = b->motion;
    if (kind == KIND_CONSTANT) {
        *word = spg_feed_word(feed, b->plan->only_row);
        return SPG_OK;
    }
    if (kind == KIND_FRESH) {
        motion->features |= FEATURE_FRESH;
        return append_fresh(b, feed, word);
    }
    return spg_build_column(b, feed, word);
}

// Out of line, so that constants do not pay for its stack frame.
static __attribute__((noinline)) spg_status compile_varying(spg_build *b, spg_feed *feed,
                                                            uint32_t use, bool precise,
                                                            spg_operand *result) {
    const spg_plan *plan = b->plan;
    const spg_value *value = feed->value;
    feed->salt = spg_salt_of(value, plan->seed, spg_salt_mix(plan->salt, use));
    if ((feed->rule == SPG_RULE_POSITION || value->has_gaps) && spg_value_lacks_numbers(value)) {
        b->motion->features |= FEATURE_GAPS;
    }
    *result = (spg_operand){.kind = spg_plan_kind_of(plan, value),
                            .is_array = value->kind == SPG_VALUE_ARRAY};
    SPG_TRY(compile_word(b, feed, result->kind, &result->word));
    feed->rule = SPG_RULE_REMAINDER;
    return precise ? compile_word(b, feed, result->kind, &result->remainder) : SPG_OK;
}

spg_status spg_build_value(spg_build *b, spg_rule rule, bool precise, const spg_value *value,
                           uint32_t use, spg_operand *result) {
    if (rule == SPG_RULE_POSITION && value->kind != SPG_VALUE_ARRAY) {
        rule = SPG_RULE_NUMBER; // only data has gaps
    }
    spg_feed feed;
    SPG_TRY(spg_feed_open(&feed, value, rule, b->plan->total, &b->memory->error));
    if (feed.value) {
        return compile_varying(b, &feed, use, precise, result);
    }
    *result = (spg_operand){feed.word, precise ? spg_remainder_of(feed.number) : 0, KIND_CONSTANT};
    return SPG_OK;
}

uint32_t spg_build_phase(const spg_build *b, double time) {
    const spg_timing *timing = &b->plan->timing;
    if (time > timing->duration) {
        return PHASE_NEVER;
    }
    return time > 0 ? (uint32_t)(time / timing->period * PHASE_ONE) : 0;
}
