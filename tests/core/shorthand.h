// Descriptors in a line.
#pragma once

#include <spangle/spangle.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define LENGTH(type, ...) (sizeof((type[]){__VA_ARGS__}) / sizeof(type))

#define N(number) spg_value_constant(number)
#define RANDOM(a, b) spg_value_random(a, b)
#define SPREAD(a, b) spg_value_spread(a, b)
#define EACH(...) spg_value_doubles((double[]){__VA_ARGS__}, LENGTH(double, __VA_ARGS__))
#define PICK(...) spg_value_pick((double[]){__VA_ARGS__}, LENGTH(double, __VA_ARGS__))

#define KEY_LIST(...) .keys = (spg_key[]){__VA_ARGS__}, .key_count = LENGTH(spg_key, __VA_ARGS__)
#define KEYS(property, ...) {property, KEY_LIST(__VA_ARGS__)}
#define CHANNELS(...)                                                                              \
    .channels = (spg_channel[]){__VA_ARGS__}, .channel_count = LENGTH(spg_channel, __VA_ARGS__)

#define FORMULA_VALUE(...) spg_value_formula(&(spg_formula){__VA_ARGS__})
#define LETS(...) .lets = (spg_let[]){__VA_ARGS__}, .let_count = LENGTH(spg_let, __VA_ARGS__)
#define FORMULA(property, ...)                                                                     \
    {                                                                                              \
        property, .formula = { __VA_ARGS__ }                                                       \
    }

// A track's only channel.
#define RAMP(property, from, to, length) CHANNELS(KEYS(property, {0, N(from)}, {length, N(to)}))
#define HOLD(property, number) CHANNELS(KEYS(property, {0, N(number)}))
#define TO(property, number) CHANNELS({property, .to = N(number)})

#define STAGE ((spg_composition){{0}})
#define DAY 86400000.0
#define PI 3.14159265358979323846
