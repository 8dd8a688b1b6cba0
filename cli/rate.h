// Frame rates, as exact fractions so that 30000/1001 does not drift.
#pragma once

#include <stdint.h>

typedef struct rate {
    uint32_t frames, seconds;
} rate;

double rate_value(rate fps);

// The time of a frame, in milliseconds.
double rate_time(rate fps, uint32_t frame);

// How many frames begin before `duration`, and at least one. The frame at `duration` itself is
// left out because it is a loop's first frame again.
double rate_count(rate fps, double duration);
