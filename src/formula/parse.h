// Reads a formula's text, with JavaScript's precedence, into its builder's list of operations.
#pragma once

#include "formula/builder.h"

// Gives the index of the operation that is its result.
uint32_t spg_formula_parse(spg_formula_builder *builder, const char *text);
