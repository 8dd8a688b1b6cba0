// Reads the keys of one property back from a compiled motion.
#pragma once

#include "anim/record_fields.h"
#include "anim/records.h"

typedef struct spg_compiled_key {
    uint32_t kind;            // a KIND_ number, which says what these two words are
    uint32_t word, remainder; // the second only if `precise`
    bool precise;
    bool is_array; // it was given as a value for each item
} spg_compiled_key;

// False past the last key. The motion must animate the property.
bool spg_motion_key(const spg_records *records, uint32_t motion, uint32_t property, uint32_t index,
                    spg_compiled_key *key);
