#include "render_gl/print.h"

#include "base/assert.h"

#include <string.h>

enum {
    LONGEST_LINE = 128 // and all that is printed for one operation
};

static char *put(char *end, const spg_error *line) {
    const size_t length = strlen(line->text);
    SPG_ASSERT(length < LONGEST_LINE);
    memcpy(end, line->text, length + 1);
    return end + length;
}

// An spg_error serves as a small text buffer.
#define PRINT(...) (spg_error_set(&line, __VA_ARGS__), end = put(end, &line))
#define PLAIN_CALL(name, function, operands) {#function, operands},

// Constants lie four to a texel, which is fetched when the first of them is needed. They come in
// order, so only `fetched`, the number of the last texel plus 1, has to be known.
static char *print_fetch(char *end, uint32_t constant, uint32_t *fetched) {
    spg_error line;
    if (*fetched <= constant / 4) {
        PRINT("uvec4 k%u=CONSTANTS(%u);\n", constant / 4, constant / 4);
    }
    *fetched = SPG_MAX(*fetched, constant / 4 + 1);
    return end;
}

static char *print_operation(char *end, const spg_operation *operation, uint32_t index,
                             uint32_t *fetched) {
    static const struct {
        const char *function;
        uint32_t operands;
    } calls[] = {SPG_PLAIN_OPERATIONS(PLAIN_CALL) //
                 {"NOISE", 3},
                 {"LOOP_NOISE", 3},
                 {"CURL", 3},
                 {"LOOP_CURL", 3},
                 {"CURL_Y", 1}};
    static const char *const inputs[] = {"GET_TIME", "GET_PROGRESS", "GET_CYCLE", "GET_INDEX",
                                         "GET_TOTAL"};
    const uint32_t code = operation->code;
    const uint32_t k = operation->operands[0];
    spg_error line;
    end = code < SPG_OP_INPUT ? print_fetch(end, k, fetched) : end;
    end = code == SPG_OP_VALUE ? print_fetch(end, k + 1, fetched) : end;
    PRINT("float v%u=", index);
    if (code == SPG_OP_CONSTANT) {
        PRINT("real_of(k%u[%u])", k / 4, k % 4);
    } else if (code == SPG_OP_VALUE) {
        PRINT("GET_VALUE(k%u[%u],k%u[%u])", k / 4, k % 4, (k + 1) / 4, (k + 1) % 4);
    } else if (code == SPG_OP_INPUT &&
               (k == INPUT_IDENTITY || (k >= INPUT_TIME && k < INPUT_STAGE))) {
        PRINT("%s", k == INPUT_IDENTITY ? "GET_IDENTITY" : inputs[k - INPUT_TIME]);
    } else if (code == SPG_OP_INPUT) {
        PRINT("%s(%u)", k < INPUT_TIME ? "GET_PROPERTY" : "GET_STAGE", k);
    } else {
        PRINT("%s(v%u", calls[code - SPG_OP_ADD].function, k);
        for (uint32_t i = 1; i < calls[code - SPG_OP_ADD].operands; i++) {
            PRINT(",v%u", operation->operands[i]);
        }
        PRINT(")");
    }
    return PRINT(";\n");
}

char *spg_print_formulas(spg_memory *memory, const spg_formula_program *const *programs,
                         uint32_t count) {
    size_t lines = 2;
    for (uint32_t i = 0; i < count; i++) {
        lines += programs[i]->count + PROPERTY_COUNT + 2U;
    }
    char *text = spg_memory_take(memory, lines, LONGEST_LINE);
    char *end = text;
    spg_error line;
    if (!text) {
        return NULL;
    }
    PRINT("BEGIN_FORMULAS\n");
    for (uint32_t i = 0; i < count; i++) {
        const spg_formula_program *program = programs[i];
        PRINT("if(RUNS(%uU)){\n", (uint32_t)program->hash);
        uint32_t fetched = 0;
        for (uint32_t k = 0; k < program->count; k++) {
            end = print_operation(end, &program->operations[k], k, &fetched);
        }
        for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
            if (program->outputs[property] != SPG_NO_OUTPUT) {
                PRINT("OUTPUT(%u,v%u);\n", property, program->outputs[property]);
            }
        }
        PRINT("}\n");
    }
    PRINT("END_FORMULAS\n");
    return text;
}
