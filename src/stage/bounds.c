#include "stage/bounds.h"

void spg_bounds_note_values(spg_bounds *bounds, const spg_values *values) {
    if (!values) {
        return;
    }
    const spg_value *given[] = {&values->size, &values->scale, &values->scale_x, &values->scale_y};
    for (uint32_t i = 0; i < SPG_COUNT_OF(given); i++) {
        if (given[i]->kind != SPG_VALUE_UNSET) {
            spg_value_widen(given[i], i ? &bounds->base_scale : &bounds->size);
            bounds->stretched |= i > 1;
        }
    }
    bounds->scale = SPG_MAX(bounds->scale, bounds->base_scale);
}

static void note_channel(spg_bounds *bounds, float *bound, float largest, spg_mode mode,
                         const spg_motion *motion) {
    // A `to` track may set out from any value so far, and two values lie at most twice apart.
    const float ends = motion->origin_columns ? SPG_MAX(*bound, largest) : largest;
    const float reached = ends * (1 + 2 * motion->overshoot);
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
    if (plan->bindings[PROPERTY_SIZE].channel) {
        note_channel(bounds, &bounds->size, motion->size, plan->desc->mode, motion);
    }
    if (across || down) {
        note_channel(bounds, &bounds->scale, motion->scale, plan->desc->mode, motion);
    }
    bounds->stretched |= across != down;
}
