// The kernel's dialect with one lane, for the parts of it that plain C needs too.
#pragma once

#include "base/words.h"

typedef float Real;
typedef uint32_t Word;

#define FUNCTION static inline __attribute__((unused))
#define LARGE_FUNCTION FUNCTION
#define real(value) (value)
#define to_real(value) ((float)(value))
#define round_to_word(value) (spg_float_bits((value) + 8388608.0F) & 0x7fffffU)
#define choose(condition, yes, no) ((condition) ? (yes) : (no))
#define lesser SPG_MIN
#define greater SPG_MAX

#include "kernel/color.h"
#include "kernel/random.h"
