// The words of the formula language: its functions, operators, inputs and numbers.
#pragma once

#include "formula/builder.h"

// What a function or an operator does: one operation, or else a formula of `a`, `b` and `c`.
typedef struct spg_meaning {
    const char *name;
    const char *formula;
    uint8_t code;
    uint8_t least, most; // arguments; for an operator, `least` is how tightly it binds
} spg_meaning;

enum {
    SPG_MANY = UINT8_MAX // arguments, which are taken two at a time
};

// The length of the name with which a text begins; 0 if it begins with none.
uint32_t spg_formula_name_length(const char *text);

// These two read from the text that the builder is parsing.

// Reads a name of this length. Gives the function that it calls, having read the "(" too; or else
// NULL, and the operation for a number in `result`.
const spg_meaning *spg_formula_read_name(spg_formula_builder *b, uint32_t length, uint32_t *result);

// Reads the next operator if it binds at least this tightly.
const spg_meaning *spg_formula_read_operator(spg_formula_builder *b, uint32_t tightness);
