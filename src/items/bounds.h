// How large, small or faint a set's items can ever be. Renderers use it to skip items that are out
// of sight, and to draw small ones as points. Bounds only widen.
#pragma once

#include "anim/motion.h"

typedef struct spg_bounds {
    float size, scale; // of base values and of replace tracks
    float gain;        // the most by which one other track multiplies those two together
    uint32_t gaining;  // such tracks so far
    float base_scale;  // of base values alone
    float overshoot;   // the greatest of the eases of `to` tracks on a size or a scale
    // Lower bounds on base values, by which GL knows where 8 bits a channel are enough.
    float least_size, least_scale, least_alpha, least_color_alpha;
    bool stretched; // scaleX and scaleY may differ
} spg_bounds;

// Takes in base values. A formula's are left out: note its results, as an array.
void spg_bounds_note_base(spg_bounds *bounds, uint32_t property, const spg_feed *feed);
void spg_bounds_note_track(spg_bounds *bounds, const spg_plan *plan, const spg_motion *motion);

// Takes in the values that a `to` track sets out from.
void spg_bounds_note_from_values(spg_bounds *bounds, uint32_t property, const uint32_t *words,
                                 uint32_t count);

// On an item's size times either of its scales, if no item runs more than `depth` tracks.
float spg_bounds_width(const spg_bounds *bounds, uint32_t depth);
