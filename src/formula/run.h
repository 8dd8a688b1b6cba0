// Runs a program on the CPU for a block of items. Each operation is done for the whole block before
// the next is looked at, and just once if its operands are the same for all.
#pragma once

#include "formula/program.h"

enum {
    SPG_FORMULA_BLOCK = 64 // items; a multiple of every instruction set's lanes
};

typedef struct spg_formula_job {
    const spg_formula_program *program;
    const uint32_t *constants;
    // Writes what an SPG_OP_INPUT or SPG_OP_VALUE gives for `count` items from `first`, both
    // multiples of the lanes. If all get the same, it may write one number and return false.
    bool (*load)(void *user, const spg_operation *leaf, uint32_t first, uint32_t count,
                 float *numbers);
    void *user;
    uint32_t first, count; // the items, among those of a block; `first` is a multiple of the lanes
    // For each property that the program gives. Results are finite.
    float results[PROPERTY_COUNT][SPG_FORMULA_BLOCK];
} spg_formula_job;

typedef struct spg_formula_runner {
    void (*run)(spg_formula_job *job);
} spg_formula_runner;
