#include "items/bounds.h"

// Gives the least magnitude that the value can have.
static float widen(float *bound, const spg_value *value) {
    double least = 0;
    double greatest = 0;
    spg_value_bounds(value, &least, &greatest);
    *bound = (float)SPG_MAX(*bound, SPG_MAX(-least, greatest));
    return (float)SPG_MAX(SPG_MAX(least, -greatest), 0);
}

// A formula's results are noted as an array, once they are there.
static bool is_known(const spg_value *value) {
    return value->kind != SPG_VALUE_UNSET && value->kind != SPG_VALUE_FORMULA;
}

static void note_alphas(spg_bounds *bounds, const spg_values *values) {
    double least = 0;
    double greatest = 0;
    if (is_known(&values->alpha)) {
        spg_value_bounds(&values->alpha, &least, &greatest);
        bounds->least_alpha = (float)SPG_MIN(SPG_MAX(least, 0), bounds->least_alpha);
    }
    if (is_known(&values->color) && values->color.packed) { // alpha is the top byte
        spg_value_bounds(&values->color, &least, &greatest);
        bounds->least_color_alpha =
            (float)SPG_MIN(SPG_MAX(least, 0) / 4294967296.0, bounds->least_color_alpha);
    }
}

void spg_bounds_note_values(spg_bounds *bounds, const spg_values *values) {
    if (!values) {
        return;
    }
    const spg_value *given[] = {&values->size, &values->scale, &values->scale_x, &values->scale_y};
    for (uint32_t i = 0; i < SPG_COUNT_OF(given); i++) {
        bounds->stretched |= i > 1 && given[i]->kind != SPG_VALUE_UNSET;
        if (is_known(given[i])) {
            const float least = widen(i ? &bounds->base_scale : &bounds->size, given[i]);
            float *lower = i ? &bounds->least_scale : &bounds->least_size;
            *lower = SPG_MIN(least, *lower);
        }
    }
    bounds->scale = SPG_MAX(bounds->scale, bounds->base_scale);
    note_alphas(bounds, values);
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
    const spg_channel *size = plan->bindings[PROPERTY_SIZE].channel;
    const spg_channel *across = plan->bindings[PROPERTY_SCALE_X].channel;
    const spg_channel *down = plan->bindings[PROPERTY_SCALE_Y].channel;
    const spg_mode mode = plan->desc->mode;
    const float wider = note_channel(&bounds->scale, across, mode, motion->overshoot);
    const float taller = note_channel(&bounds->scale, down, mode, motion->overshoot);
    const float gain =
        note_channel(&bounds->size, size, mode, motion->overshoot) * SPG_MAX(wider, taller);
    bounds->gain = SPG_MAX(bounds->gain, gain);
    bounds->gaining += gain > 1 && bounds->gaining < SPG_MAX_ITEM_TRACKS;
    bounds->stretched |= across != down;
}

void spg_bounds_note_from_values(spg_bounds *bounds, uint32_t property, const uint32_t *words,
                                 uint32_t count, float overshoot) {
    if (property >= PROPERTY_SIZE && property <= PROPERTY_SCALE_Y) {
        float *bound = property == PROPERTY_SIZE ? &bounds->size : &bounds->scale;
        for (uint32_t i = 0; i < count; i++) {
            const float reached = swing(fabsf(spg_bits_float(words[i])), overshoot);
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
