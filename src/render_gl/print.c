#include "render_gl/print.h"

#include "base/assert.h"

#include <string.h>

enum {
    LONGEST_LINE = 80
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

static char *print_operation(char *end, const spg_operation *operation, uint32_t index) {
    static const struct {
        const char *function;
        uint32_t operands;
    } calls[] = {{"CONSTANT"},
                 {"VALUE"},
                 {"INPUT"},
                 SPG_PLAIN_OPERATIONS(PLAIN_CALL) //
                 {"NOISE", 3},
                 {"LOOP_NOISE", 3},
                 {"CURL", 3},
                 {"LOOP_CURL", 3},
                 {"CURL_Y", 1}};
    spg_error line;
    PRINT("float v%u=%s(", index, calls[operation->code].function);
    if (spg_operation_is_leaf(operation)) {
        PRINT("%u", operation->operands[0]);
    }
    for (uint32_t i = 0; i < calls[operation->code].operands; i++) {
        PRINT(i ? ",v%u" : "v%u", operation->operands[i]);
    }
    return PRINT(");\n");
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
        for (uint32_t k = 0; k < program->count; k++) {
            end = print_operation(end, &program->operations[k], k);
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
