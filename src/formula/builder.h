// Builds one program from a `let` and the formulas that use it. It allocates nothing, so a formula
// that has compiled once cannot fail to compile again.
//
// The first failure sticks. Its message begins with ", column N: " or ": ", or with a place below
// the formula such as ".let.r", for the caller to put a name before.
#pragma once

#include <spangle/value.h>

#include "base/error.h"
#include "formula/program.h"

// The names that a formula may read besides those of its `let`, of the stage and of the item.
typedef struct spg_vocabulary {
    // For each name of a property: the INPUT_ that gives it, or SPG_OUT_OF_REACH.
    struct {
        const char *name;
        uint32_t input;
    } properties[SPG_PROPERTY_COUNT];
    uint32_t property_count;
    bool timed; // t, u and cycle
} spg_vocabulary;

// Names past its room are left out.
static inline void spg_vocabulary_add(spg_vocabulary *vocabulary, const char *name,
                                      uint32_t input) {
    if (vocabulary->property_count < SPG_PROPERTY_COUNT) {
        vocabulary->properties[vocabulary->property_count].name = name;
        vocabulary->properties[vocabulary->property_count++].input = input;
    }
}

// A property that a track's `let` may name for the sake of other formulas than those being built.
enum {
    SPG_OUT_OF_REACH = INPUT_COUNT
};

// An entry of a `let`, or an argument of a built-in function.
typedef struct spg_formula_name {
    const char *name;
    uint16_t operation;
} spg_formula_name;

// An entry of a `let` that is not a formula.
typedef struct spg_formula_value {
    const spg_let *let;
    uint16_t constant; // the index of its number or, if it varies, of two words left for the caller
    bool outermost;    // not of a `let` within a formula
} spg_formula_value;

enum {
    SPG_FORMULA_CONSTANTS = SPG_MAX_FORMULA_OPERATIONS * 2,
};

typedef struct spg_formula_builder {
    const spg_vocabulary *vocabulary;
    spg_error *error;
    spg_status status;
    uint32_t constant_count, value_count, name_count;
    uint32_t let_count;     // met so far
    uint32_t visible_names; // the first name that can be seen
    uint32_t depth;
    uint32_t shifts;       // a bit for each property
    const char *text, *at; // being parsed
    spg_formula_program program;
    uint32_t constants[SPG_FORMULA_CONSTANTS];
    bool literal[SPG_FORMULA_CONSTANTS]; // never changes, so that equal ones can be one
    spg_formula_value values[SPG_MAX_FORMULA_LETS];
    spg_formula_name names[SPG_MAX_FORMULA_LETS + 16];
} spg_formula_builder;

void spg_formula_begin(spg_formula_builder *builder, const spg_vocabulary *vocabulary,
                       spg_error *error);

// Names that all later formulas may use.
spg_status spg_formula_add_lets(spg_formula_builder *builder, const spg_let *lets, uint32_t count);

// Makes a formula give a property; one with colours gives its place among them. With `may_shift`,
// one that adds to the property gives only what it adds, and is noted in `shifts`. That keeps a
// small move from being rounded away in a position that has more digits than a float.
spg_status spg_formula_add_output(spg_formula_builder *builder, const spg_formula *formula,
                                  uint32_t property, bool may_shift);

// Drops the operations that no output needs.
spg_status spg_formula_finish(spg_formula_builder *builder);

// What the parser builds with. Each gives the index of an operation, or 0 after a failure.
uint32_t spg_formula_emit(spg_formula_builder *builder, uint32_t code, uint32_t a, uint32_t b,
                          uint32_t c);
uint32_t spg_formula_emit_number(spg_formula_builder *builder, double number);
uint32_t spg_formula_emit_input(spg_formula_builder *builder, uint32_t input);

// Notes a failure, and gives where to write its message; NULL if there has been one before.
spg_error *spg_formula_fail(spg_formula_builder *builder, spg_status status);
#define SPG_FORMULA_FAIL(builder, status, ...)                                                     \
    (spg_formula_fail(builder, status) ? spg_error_set((builder)->error, __VA_ARGS__) : (void)0)

// Fails with the message that has been set, and puts before it the column of a place in the text
// being parsed. Gives 0.
uint32_t spg_formula_locate(spg_formula_builder *builder, const char *place);
#define SPG_FORMULA_REFUSE(builder, place, ...)                                                    \
    ((builder)->status == SPG_OK                                                                   \
         ? (spg_error_set((builder)->error, __VA_ARGS__), spg_formula_locate(builder, place))      \
         : 0)
