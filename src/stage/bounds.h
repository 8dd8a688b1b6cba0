// How large a set's items can ever be. Renderers use it to skip items that are out of sight, and to
// draw small ones as points. Bounds only grow.
#pragma once

#include "anim/motion.h"

typedef struct spg_bounds {
    float size, scale; // of base values and of replace tracks
    float gain;        // by which other tracks can multiply those two together; may be infinite
    float base_scale;  // of base values alone
    bool stretched;    // scaleX and scaleY may differ
} spg_bounds;

// `values` may be NULL.
void spg_bounds_note_values(spg_bounds *bounds, const spg_values *values);
void spg_bounds_note_track(spg_bounds *bounds, const spg_plan *plan, const spg_motion *motion);

// On an item's size times either of its scales.
static inline float spg_bounds_width(const spg_bounds *bounds) {
    return bounds->size * bounds->scale * bounds->gain;
}
