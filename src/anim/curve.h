// Easings as the kernel reads them: steps by their count, and all others fitted with a curve.
#pragma once

#include <spangle/track.h>

#include "anim/records.h"

// All zero is linear.
typedef struct spg_shaping {
    uint32_t curve;
    uint32_t steps;  // count << 1, and 1 for a jump at the start
    float height;    // of one jump
    float overshoot; // a bound on how far it leaves 0..1
} spg_shaping;

// The names used last, so that a name is not fitted anew for each track.
typedef struct spg_curve_cache {
    struct {
        uint64_t name_hash;
        spg_shaping shaping;
    } entries[64];
    uint32_t next;
} spg_curve_cache;

// The caller holds the curve, if there is one, until it releases it from the records.
spg_status spg_curve_acquire(spg_records *records, spg_curve_cache *cache, const spg_ease *ease,
                             spg_shaping *shaping);
