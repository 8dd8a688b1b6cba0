#include "stage/bounds.h"

static void widen(float *bound, const spg_value *value) {
    double least = 0;
    double greatest = 0;
    spg_value_bounds(value, &least, &greatest);
    *bound = (float)SPG_MAX(*bound, SPG_MAX(-least, greatest));
}

void spg_bounds_note_values(spg_bounds *bounds, const spg_values *values) {
    if (!values) {
        return;
    }
    const spg_value *given[] = {&values->size, &values->scale, &values->scale_x, &values->scale_y};
    for (uint32_t i = 0; i < SPG_COUNT_OF(given); i++) {
        if (given[i]->kind != SPG_VALUE_UNSET) {
            widen(i ? &bounds->base_scale : &bounds->size, given[i]);
            bounds->stretched |= i > 1;
        }
    }
    bounds->scale = SPG_MAX(bounds->scale, bounds->base_scale);
}

static void note_channel(spg_bounds *bounds, float *bound, const spg_channel *channel,
                         spg_mode mode, float overshoot) {
    if (!channel) {
        return;
    }
    float largest = channel->key_count ? 0 : *bound; // a `to` track sets out from any value so far
    widen(&largest, &channel->to);
    for (uint32_t i = 0; i < channel->key_count; i++) {
        widen(&largest, &channel->keys[i].value);
    }
    const float reached = largest * (1 + 2 * overshoot); // two values lie at most twice that apart
    if (mode == SPG_MODE_REPLACE) {
        *bound = SPG_MAX(*bound, reached);
    } else {
        // Sizes and scales have bounds of at least 1, so adding r grows them at most 1 + r times.
        bounds->gain *= mode == SPG_MODE_ADD ? 1 + reached : SPG_MAX(reached, 1);
    }
}

void spg_bounds_note_track(spg_bounds *bounds, const spg_plan *plan, const spg_motion *motion) {
    const spg_channel *across = plan->bindings[PROPERTY_SCALE_X].channel;
    const spg_channel *down = plan->bindings[PROPERTY_SCALE_Y].channel;
    const spg_mode mode = plan->desc->mode;
    note_channel(bounds, &bounds->size, plan->bindings[PROPERTY_SIZE].channel, mode,
                 motion->overshoot);
    note_channel(bounds, &bounds->scale, across, mode, motion->overshoot);
    note_channel(bounds, &bounds->scale, down == across ? NULL : down, mode, motion->overshoot);
    bounds->stretched |= across != down;
}
