#include "anim/motion_channel.h"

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
    spg_segment_record *segment = segment_at(b, all, index);
    segment->begin = spg_build_phase(b, time);
    segment->inverse_length =
        length > 0 ? (float)SPG_MIN(b->plan->timing.period / length / PHASE_ONE, 1) : 0;
    segment->from = ends[0].word;
    segment->to = ends[1].word;
    if (b->flags & MOTION_DETAIL) {
        segment->curve = shaping.curve;
        segment->kinds =
            ends[0].kind | ends[1].kind << KIND_BITS | ends[0].is_array * SEGMENT_FROM_ARRAY;
        segment->steps = shaping.steps;
        segment->step_height = shaping.height;
    }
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
        status = spg_build_value(b, binding->rule, binding->precise,
                                 to ? &channel->to : &channel->keys[index].value,
                                 binding->salt + index * SPG_SALT_KEY_STEP, value);
    }
    if (status == SPG_OK && !to && spg_ease_is_set(&channel->keys[index].ease)) {
        status = spg_build_ease(b, &channel->keys[index].ease, shaping);
    }
    if (status == SPG_ERROR_INVALID) {
        spg_error_prefix(&b->memory->error, to ? "to.%s" : "keys.%s[%u]", binding->name, index);
    }
    return status;
}

// A `to` channel has two keys, the first of which is a column, with its remainder in the next.
spg_status spg_build_channel(spg_build *b, uint32_t property, uint32_t offset, uint32_t from) {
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
spg_status spg_build_arc(spg_build *b) {
    spg_operand arc;
    const spg_status status =
        spg_build_value(b, SPG_RULE_NUMBER, false, &b->plan->desc->arc, SPG_SALT_FREE, &arc);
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
