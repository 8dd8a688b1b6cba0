// Easing functions: read from their names, and evaluated exactly.
#pragma once

#include <spangle/track.h>

#include "base/error.h"

enum {
    SPG_MAX_STOPS = 512 // in linear()
};

typedef struct spg_easing spg_easing;
struct spg_easing {
    double (*at)(const spg_easing *easing, double fraction); // NULL for linear and for steps
    uint32_t steps, jumps;
    bool jumps_at_start;
    uint32_t family, direction;
    double numbers[4];
    const spg_ease *custom;
    uint32_t stop_count;
    spg_point stops[SPG_MAX_STOPS]; // input and output
};

// The message begins with ": ".
spg_status spg_easing_read(const spg_ease *ease, spg_easing *easing, spg_error *error);
