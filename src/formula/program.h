// A formula once it is checked: a list of operations, each on the results of earlier ones. The CPU
// runs the list and GL prints it. It holds no number and no name of the user's, so formulas that
// differ only in those are one program.
#pragma once

#include <spangle/base.h>

#include "kernel/inputs.h"
#include "kernel/layout.h"

// X(constant, the kernel's function, its operands), for the operations that are just that call.
#define SPG_PLAIN_OPERATIONS(X)                                                                    \
    X(ADD, op_add, 2)                                                                              \
    X(SUBTRACT, op_subtract, 2)                                                                    \
    X(MULTIPLY, op_multiply, 2)                                                                    \
    X(DIVIDE, op_divide, 2)                                                                        \
    X(MODULO, op_modulo, 2)                                                                        \
    X(POWER, op_power, 2)                                                                          \
    X(LESS, op_less, 2)                                                                            \
    X(AT_MOST, op_at_most, 2)                                                                      \
    X(EQUAL, op_equal, 2)                                                                          \
    X(SELECT, op_select, 3)                                                                        \
    X(MIN, lesser, 2)                                                                              \
    X(MAX, greater, 2)                                                                             \
    X(FLOOR, round_down, 1)                                                                        \
    X(ABS, magnitude, 1)                                                                           \
    X(ROOT, op_root, 1)                                                                            \
    X(MIX, op_mix, 3)                                                                              \
    X(SINE, op_sine, 1)                                                                            \
    X(COSINE, op_cosine, 1)                                                                        \
    X(ANGLE, angle_of, 2)                                                                          \
    X(EXP2, op_exp2, 1)                                                                            \
    X(LOG2, op_log2, 1)                                                                            \
    X(RANDOM, op_random, 2)

#define SPG_OPERATION_CONSTANT(name, function, operands) SPG_OP_##name,
typedef enum spg_operation_code {
    // These three take a number where the others take the indices of operations.
    SPG_OP_CONSTANT, // the index of one of the formula's constants
    SPG_OP_VALUE,    // the same, of the two words that say where a Value lies
    SPG_OP_INPUT,    // an INPUT_ of kernel/layout.h
    SPG_PLAIN_OPERATIONS(SPG_OPERATION_CONSTANT) //
    SPG_OP_NOISE,
    SPG_OP_LOOP_NOISE,
    SPG_OP_CURL, // gives x, and is always followed by SPG_OP_CURL_Y
    SPG_OP_LOOP_CURL,
    SPG_OP_CURL_Y,
} spg_operation_code;

// Operands that it has no use for repeat the first.
typedef struct spg_operation {
    uint16_t code;
    uint16_t operands[3];
} spg_operation;

enum {
    SPG_NO_OUTPUT = UINT16_MAX
};

// The operations follow the header, also among the records.
typedef struct spg_formula_program {
    uint64_t hash;   // of all that follows; its low word names the program in shaders
    uint32_t inputs; // a bit for each INPUT_ that it reads
    uint16_t count;
    uint16_t outputs[PROPERTY_COUNT]; // the operation that gives each property, or SPG_NO_OUTPUT
    spg_operation operations[SPG_MAX_FORMULA_OPERATIONS + 2]; // with room to pad it to a texel
} spg_formula_program;

static inline bool spg_operation_is_leaf(const spg_operation *operation) {
    return operation->code <= SPG_OP_INPUT;
}

// The bytes of it that are in use.
static inline size_t spg_formula_program_size(const spg_formula_program *program) {
    return offsetof(spg_formula_program, operations) + program->count * sizeof(spg_operation);
}
