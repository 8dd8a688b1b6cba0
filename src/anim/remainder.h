// A double as a float and a remainder, which together give it back exactly. kernel/number.h
// computes with such pairs.
#pragma once

#include "base/words.h"

#include <math.h>

// The remainder counts in units of 2^-53 of the float's power of two.
static inline double spg_remainder_unit(uint32_t bits) {
    return spg_bits_float(bits & 0x7f800000U) * 0x1p-53;
}

static inline uint32_t spg_remainder_of(double number) {
    const float nearest = (float)number;
    const double units = (number - nearest) / spg_remainder_unit(spg_float_bits(nearest));
    return fabs(units) < 0x1p31 ? (uint32_t)(int32_t)units : 0; // not for what a float cannot hold
}

static inline double spg_remainder_join(uint32_t bits, uint32_t remainder) {
    const double nearest = spg_bits_float(bits);
    return remainder ? nearest + (int32_t)remainder * spg_remainder_unit(bits) : nearest;
}
