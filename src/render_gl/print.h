// Prints formulas' programs as the GLSL function that formula.glsl declares. Only the names of the
// kernel's operations and indices are printed: nothing that a user wrote reaches a shader.
#pragma once

#include "base/memory.h"
#include "formula/program.h"

// NULL if memory runs out. The caller frees it.
char *spg_print_formulas(spg_memory *memory, const spg_formula_program *const *programs,
                         uint32_t count);
