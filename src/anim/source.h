// A value where it is used: checked against what that use allows, read for each item, and
// turned into the word that the kernel reads.
#pragma once

#include <spangle/value.h>

#include "anim/salt.h"
#include "base/memory.h"

typedef enum spg_rule {
    SPG_RULE_NUMBER,
    SPG_RULE_POSITION, // may be missing
    SPG_RULE_NOT_NEGATIVE,
    SPG_RULE_UNIT, // clamped to 0..1
    SPG_RULE_COLOR,
    SPG_RULE_TIME,
    SPG_RULE_SPEED,
    SPG_RULE_DURATION,
    SPG_RULE_REMAINDER, // only what a float of it leaves out is stored: see anim/remainder.h
} spg_rule;

typedef struct spg_source {
    spg_value value;
    spg_rule rule;
    uint32_t salt;
} spg_source;

// An item, as a value sees it.
typedef struct spg_row {
    uint32_t index, total; // among the items that the value is given for
    uint32_t number;       // stable, and cut to 32 bits
    float measured; // a formula's result, or the distance from a point as a share of the farthest
} spg_row;

// For `total` items. The message begins with ": " or an index, for the caller to put a name before.
spg_status spg_source_check(const spg_source *source, uint32_t total, spg_error *error);

// Whether it differs between items.
static inline bool spg_value_varies(const spg_value *value) {
    return value->kind > SPG_VALUE_CONSTANT;
}

// Whether it gives items any numbers between `a` and `b`.
static inline bool spg_value_is_range(const spg_value *value) {
    return value->kind == SPG_VALUE_RANDOM || value->kind == SPG_VALUE_SPREAD;
}

// The numbers that a value is made of: its elements, or `a` and `b`.
uint32_t spg_value_part_count(const spg_value *value);
double spg_value_part(const spg_value *value, uint32_t index);

// The least and the greatest of those that are numbers, or of all that a formula can give.
void spg_value_bounds(const spg_value *value, double *least, double *greatest);

// Whether any of them is missing.
bool spg_value_lacks_numbers(const spg_value *value);

// 0 if it is unset.
double spg_source_number(const spg_source *source, const spg_row *row);
uint32_t spg_source_word(const spg_source *source, const spg_row *row);
uint32_t spg_source_encode(const spg_source *source, double number);

// Gives a pick or a formula its own copy of what it points to, for use after the call that brought
// it.
spg_status spg_value_keep(spg_value *value, spg_memory *memory);
void spg_value_drop(spg_value *value, spg_memory *memory);
