// Formulas, one a line: the last is the output, and those before it are the `let` a, b, c and d.
#include "fuzz.h"

#include "base/simd.h"
#include "formula/builder.h"
#include "formula/run.h"
#include "render_gl/print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

SPG_SIMD_DECLARE(spg_formula_runner, spg_formula_runner);

static bool load(void *user, const spg_operation *leaf, uint32_t first, uint32_t count,
                 float *numbers) {
    static const float awkward[] = {0, -0.0F, 1, -1, 0.5F, 3, -7.25F, 1e-38F, 1e-9F, 1e9F, -9e29F};
    (void)user;
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = awkward[(first + i) / (leaf->operands[0] % 4 + 1) % SPG_COUNT_OF(awkward)];
    }
    numbers[0] = leaf->operands[0] == INPUT_STAGE ? 1280 : numbers[0];
    return leaf->operands[0] != INPUT_STAGE;
}

// Every result is finite, and the narrowest and the widest instruction set give the same bits.
static void check_program(const spg_formula_builder *builder) {
    static spg_formula_job jobs[2];
    for (int i = 0; i < 2; i++) {
        jobs[i] = (spg_formula_job){&builder->program, builder->constants, load,
                                    .count = SPG_FORMULA_BLOCK};
        SPG_SIMD_SELECT(i ? spg_simd_best() : SPG_SIMD_BASE, spg_formula_runner)->run(&jobs[i]);
    }
    for (int i = 0; i < SPG_FORMULA_BLOCK; i++) {
        const float result = jobs[0].results[PROPERTY_X][i];
        if (!isfinite(result) || result != jobs[1].results[PROPERTY_X][i]) {
            abort();
        }
    }
    spg_memory memory = {0};
    const spg_formula_program *program = &builder->program;
    spg_memory_free(&memory, spg_print_formulas(&memory, &program, 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const spg_vocabulary vocabulary = {{{"x", PROPERTY_X}, {"y", PROPERTY_Y}}, 2, true};
    static const char *const names[] = {"a", "b", "c", "d"};
    static spg_formula_builder builder;
    char *text = calloc(size + 1, 1);
    if (!text) {
        return 0;
    }
    char *line = memcpy(text, data, size);
    spg_formula formulas[SPG_COUNT_OF(names)];
    spg_let lets[SPG_COUNT_OF(names)];
    uint32_t count = 0;
    for (char *end = NULL; count < SPG_COUNT_OF(names) && (end = strchr(line, '\n')); count++) {
        *end = '\0';
        formulas[count] = (spg_formula){line};
        lets[count] = (spg_let){names[count], spg_value_formula(&formulas[count])};
        line = end + 1;
    }
    spg_error error = {0};
    spg_formula_begin(&builder, &vocabulary, &error);
    spg_formula_add_output(&builder, &(spg_formula){line, lets, count}, PROPERTY_X, true);
    if (spg_formula_finish(&builder) == SPG_OK) {
        check_program(&builder);
    } else if (!strstr(error.text, ": ")) {
        abort();
    }
    free(text);
    return 0;
}
