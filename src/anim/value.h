// What can be told of a value by itself, wherever it is used.
#pragma once

#include <spangle/value.h>

// Whether it differs between items.
static inline bool spg_value_varies(const spg_value *value) {
    return value->kind > SPG_VALUE_CONSTANT;
}

// Whether it gives items any numbers between `a` and `b`.
static inline bool spg_value_is_range(const spg_value *value) {
    return value->kind == SPG_VALUE_RANDOM || value->kind == SPG_VALUE_SPREAD;
}

// Whether it gives items the elements of `data`.
static inline bool spg_value_is_list(const spg_value *value) {
    return value->kind == SPG_VALUE_ARRAY || value->kind == SPG_VALUE_PICK;
}

// The numbers that a value is made of: its elements, or `a` and `b`.
uint32_t spg_value_part_count(const spg_value *value);
double spg_value_part(const spg_value *value, uint32_t index);

// The least and the greatest of those that are numbers, or of all that a formula can give.
void spg_value_bounds(const spg_value *value, double *least, double *greatest);

// Whether any of them is missing.
bool spg_value_lacks_numbers(const spg_value *value);
