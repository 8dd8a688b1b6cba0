#include "items/bounds.h"

static void widen(float *bound, const spg_value *value) {
    double least = 0;
    double greatest = 0;
    spg_value_bounds(value, &least, &greatest);
    *bound = (float)SPG_MAX(*bound, SPG_MAX(-least, greatest));
}

static void lower(float *bound, double least) {
    *bound = (float)SPG_MIN(SPG_MAX(least, 0), *bound);
}

static bool is_size_or_scale(uint32_t property) {
    return property >= PROPERTY_SIZE && property <= PROPERTY_SCALE_Y;
}

void spg_bounds_note_base(spg_bounds *bounds, uint32_t property, const spg_feed *feed) {
    if (spg_feed_is(feed, SPG_VALUE_FORMULA) ||
        !(is_size_or_scale(property) || property == PROPERTY_ALPHA ||
          feed->rule == SPG_RULE_PACKED)) {
        return;
    }
    double least = 0;
    double greatest = 0;
    spg_feed_bounds(feed, &least, &greatest);
    if (property == PROPERTY_COLOR) {
        lower(&bounds->least_color_alpha, least / 4294967296.0); // alpha is the top byte
    } else if (property == PROPERTY_ALPHA) {
        lower(&bounds->least_alpha, least);
    } else {
        float *upper = property == PROPERTY_SIZE ? &bounds->size : &bounds->base_scale;
        *upper = (float)SPG_MAX(*upper, SPG_MAX(-least, greatest));
        lower(property == PROPERTY_SIZE ? &bounds->least_size : &bounds->least_scale,
              SPG_MAX(least, -greatest));
        bounds->scale = SPG_MAX(bounds->scale, bounds->base_scale);
    }
}

// Two values lie at most twice the larger magnitude apart.
static float swing(float largest, float overshoot) {
    return largest * (1 + 2 * overshoot);
}

// Gives the most by which the channel multiplies what the replace tracks give.
static float note_channel(float *bound, const spg_channel *channel, spg_mode mode,
                          float overshoot) {
    if (!channel) {
        return 1;
    }
    float largest = 0;
    widen(&largest, &channel->to);
    if (channel->formula.text) { // its result does not overshoot
        const spg_value result = spg_value_formula(&channel->formula);
        widen(&largest, &result);
        overshoot = 0;
    }
    for (uint32_t i = 0; i < channel->key_count; i++) {
        widen(&largest, &channel->keys[i].value);
    }
    const float reached = swing(largest, overshoot);
    if (mode == SPG_MODE_REPLACE) {
        *bound = SPG_MAX(*bound, reached);
        return 1;
    }
    return mode == SPG_MODE_ADD ? 1 + reached / *bound : SPG_MAX(reached, 1);
}

void spg_bounds_note_track(spg_bounds *bounds, const spg_plan *plan, const spg_motion *motion) {
    const spg_channel *size = spg_plan_channel(plan, PROPERTY_SIZE);
    const spg_channel *across = spg_plan_channel(plan, PROPERTY_SCALE_X);
    const spg_channel *down = spg_plan_channel(plan, PROPERTY_SCALE_Y);
    if (!size && !across && !down) {
        return;
    }
    const spg_mode mode = plan->desc->mode;
    const float wider = note_channel(&bounds->scale, across, mode, motion->overshoot);
    const float taller = note_channel(&bounds->scale, down, mode, motion->overshoot);
    const float gain =
        note_channel(&bounds->size, size, mode, motion->overshoot) * SPG_MAX(wider, taller);
    bounds->gain = SPG_MAX(bounds->gain, gain);
    bounds->gaining += gain > 1 && bounds->gaining < SPG_MAX_ITEM_TRACKS;
    bounds->stretched |= across != down;
    bounds->overshoot = SPG_MAX(bounds->overshoot, motion->from_columns ? motion->overshoot : 0);
}

void spg_bounds_note_from_values(spg_bounds *bounds, uint32_t property, const uint32_t *words,
                                 uint32_t count) {
    if (is_size_or_scale(property)) {
        float *bound = property == PROPERTY_SIZE ? &bounds->size : &bounds->scale;
        for (uint32_t i = 0; i < count; i++) {
            const float reached = swing(fabsf(spg_bits_float(words[i])), bounds->overshoot);
            *bound = SPG_MAX(reached, *bound);
        }
    }
}

float spg_bounds_width(const spg_bounds *bounds, uint32_t depth) {
    float width = bounds->size * bounds->scale;
    for (uint32_t i = 0; i < SPG_MIN(depth, bounds->gaining); i++) {
        width *= bounds->gain;
    }
    return width;
}
