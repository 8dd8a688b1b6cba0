#include "formula/builder.h"

#include "base/assert.h"
#include "base/map.h"
#include "base/words.h"
#include "formula/names.h"
#include "formula/parse.h"

#include <math.h>

void spg_formula_begin(spg_formula_builder *builder, const spg_vocabulary *vocabulary,
                       spg_error *error) {
    memset(builder, 0, offsetof(spg_formula_builder, program.operations[1]));
    memset(builder->program.outputs, 0xff, sizeof builder->program.outputs);
    builder->vocabulary = vocabulary;
    builder->error = error;
}

spg_error *spg_formula_fail(spg_formula_builder *builder, spg_status status) {
    if (builder->status != SPG_OK) {
        return NULL;
    }
    builder->status = status;
    return builder->error;
}

uint32_t spg_formula_locate(spg_formula_builder *builder, const char *place) {
    builder->status = SPG_ERROR_INVALID;
    spg_error_prefix(builder->error, ", column %u: ", (uint32_t)(place - builder->text) + 1);
    return 0;
}

// An operation that is in the list already is not added again.
uint32_t spg_formula_emit(spg_formula_builder *builder, uint32_t code, uint32_t a, uint32_t b,
                          uint32_t c) {
    spg_formula_program *program = &builder->program;
    const spg_operation operation = {(uint16_t)code, {(uint16_t)a, (uint16_t)b, (uint16_t)c}};
    if (builder->status != SPG_OK) {
        return 0;
    }
    for (uint32_t i = 0; i < program->count; i++) {
        if (memcmp(&program->operations[i], &operation, sizeof operation) == 0) {
            return i;
        }
    }
    if (program->count == SPG_MAX_FORMULA_OPERATIONS) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_LIMIT, ": is past the limit of %u operations",
                         SPG_MAX_FORMULA_OPERATIONS);
        return 0;
    }
    program->operations[program->count] = operation;
    return program->count++;
}

static uint32_t emit_leaf(spg_formula_builder *builder, uint32_t code, uint32_t index) {
    return spg_formula_emit(builder, code, index, index, index);
}

// Each constant comes with an operation, whose limit leaves room for it.
static uint32_t add_constant(spg_formula_builder *builder, uint32_t word, bool literal) {
    if (builder->status != SPG_OK) {
        return 0;
    }
    SPG_ASSERT(builder->constant_count < SPG_FORMULA_CONSTANTS);
    builder->constants[builder->constant_count] = word;
    builder->literal[builder->constant_count] = literal;
    return builder->constant_count++;
}

uint32_t spg_formula_emit_number(spg_formula_builder *builder, double number) {
    const uint32_t word = spg_float_bits((float)number);
    uint32_t index = 0;
    while (index < builder->constant_count &&
           !(builder->literal[index] && builder->constants[index] == word)) {
        index++;
    }
    return emit_leaf(builder, SPG_OP_CONSTANT,
                     index < builder->constant_count ? index : add_constant(builder, word, true));
}

uint32_t spg_formula_emit_input(spg_formula_builder *builder, uint32_t input) {
    return emit_leaf(builder, SPG_OP_INPUT, input);
}

static void check_number(spg_formula_builder *builder, double number, const char *place) {
    if (!(fabs(number) < 1e30)) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_INVALID, "%s: %.10g is not a number below 1e30", place,
                         number);
    }
}

// Each stretch of the range takes over from those before it as the share passes through it.
static uint32_t emit_range(spg_formula_builder *builder, const spg_formula *formula,
                           uint32_t share) {
    const uint32_t zero = spg_formula_emit_number(builder, 0);
    const uint32_t one = spg_formula_emit_number(builder, 1);
    const uint32_t stretches = spg_formula_emit_number(builder, formula->range_count - 1);
    uint32_t place = spg_formula_emit(builder, SPG_OP_MULTIPLY, share, stretches, share);
    uint32_t result = 0;
    for (uint32_t i = 0; builder->status == SPG_OK && i < formula->range_count; i++) {
        check_number(builder, formula->range[i], ".range");
        const uint32_t stop =
            spg_formula_emit_number(builder, builder->status == SPG_OK ? formula->range[i] : 0);
        if (i == 0) {
            result = stop;
            continue;
        }
        uint32_t held = spg_formula_emit(builder, SPG_OP_MAX, place, zero, place);
        held = spg_formula_emit(builder, SPG_OP_MIN, held, one, held);
        result = spg_formula_emit(builder, SPG_OP_MIX, result, stop, held);
        place = spg_formula_emit(builder, SPG_OP_SUBTRACT, place, one, place);
    }
    return result;
}

// NOLINTBEGIN(misc-no-recursion): bounded by SPG_MAX_FORMULA_DEPTH
static uint32_t emit_formula(spg_formula_builder *builder, const spg_formula *formula,
                             bool is_color) {
    const bool ranged = formula && (formula->range || formula->colors);
    if (!formula || !formula->text || ranged != (formula->range_count > 0)) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_INVALID, ": is not a valid formula");
        return 0;
    }
    if (is_color ? formula->range != NULL : formula->colors != NULL) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_INVALID, ".range: expected %s",
                         is_color ? "colours" : "numbers");
    }
    if (formula->range_count > SPG_MAX_FORMULA_RANGE) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_LIMIT, ".range: is past the limit of %u entries",
                         SPG_MAX_FORMULA_RANGE);
    }
    const uint32_t outer_names = builder->name_count;
    builder->depth++;
    uint32_t result = 0;
    if (spg_formula_add_lets(builder, formula->lets, formula->let_count) == SPG_OK) {
        result = spg_formula_parse(builder, formula->text);
    }
    builder->depth--;
    builder->name_count = outer_names;
    return formula->range ? emit_range(builder, formula, result) : result;
}

static uint32_t emit_let(spg_formula_builder *builder, const spg_let *let) {
    const spg_value *value = &let->value;
    if (value->kind == SPG_VALUE_FORMULA) {
        return emit_formula(builder, value->data, false);
    }
    if (value->kind == SPG_VALUE_UNSET) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_INVALID, ": has no value");
    }
    const bool varies = value->kind != SPG_VALUE_CONSTANT;
    check_number(builder, varies ? 0 : value->a, "");
    const float number = varies || builder->status != SPG_OK ? 0 : (float)value->a;
    const uint32_t index = add_constant(builder, spg_float_bits(number), false);
    if (varies) {
        add_constant(builder, 0, false);
    }
    builder->values[builder->value_count++] =
        (spg_formula_value){let, (uint16_t)index, builder->depth == 0};
    return emit_leaf(builder, varies ? SPG_OP_VALUE : SPG_OP_CONSTANT, index);
}

spg_status spg_formula_add_lets(spg_formula_builder *builder, const spg_let *lets, uint32_t count) {
    if (count > SPG_MAX_FORMULA_LETS - builder->let_count ||
        builder->depth >= SPG_MAX_FORMULA_DEPTH) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_LIMIT,
                         ".let: is past the limit of %u names, nested %u deep",
                         SPG_MAX_FORMULA_LETS, SPG_MAX_FORMULA_DEPTH);
    }
    builder->let_count += builder->status == SPG_OK ? count : 0;
    for (uint32_t i = 0; builder->status == SPG_OK && i < count; i++) {
        const char *name = lets && lets[i].name ? lets[i].name : "";
        if (!*name || name[spg_formula_name_length(name)]) {
            SPG_FORMULA_FAIL(builder, SPG_ERROR_INVALID,
                             ".let: \"%.*s\" is not a name: expected a letter, then letters, "
                             "digits or _",
                             100, name);
            break;
        }
        const uint32_t operation = emit_let(builder, &lets[i]);
        builder->names[builder->name_count++] = (spg_formula_name){name, (uint16_t)operation};
        if (builder->status != SPG_OK) {
            spg_error_prefix(builder->error, ".let.%.*s", 100, name);
        }
    }
    return builder->status;
}

// The rest of a sum that holds a property, as "x + 9 * sin(t)" does; else SPG_NO_OUTPUT.
static uint32_t drop_term(spg_formula_builder *builder, uint32_t sum, uint32_t property,
                          uint32_t depth) {
    const spg_operation operation = builder->program.operations[sum];
    if (operation.code == SPG_OP_INPUT && operation.operands[0] == property) {
        return spg_formula_emit_number(builder, 0);
    }
    const uint32_t sides = operation.code == SPG_OP_ADD ? 2 : operation.code == SPG_OP_SUBTRACT;
    for (uint32_t side = 0; depth && side < sides; side++) {
        uint32_t terms[] = {operation.operands[0], operation.operands[1]};
        terms[side] = drop_term(builder, terms[side], property, depth - 1);
        if (terms[side] != SPG_NO_OUTPUT) {
            return spg_formula_emit(builder, operation.code, terms[0], terms[1], terms[0]);
        }
    }
    return SPG_NO_OUTPUT;
}
// NOLINTEND(misc-no-recursion)

spg_status spg_formula_add_output(spg_formula_builder *builder, const spg_formula *formula,
                                  uint32_t property, bool may_shift) {
    uint32_t result = emit_formula(builder, formula, property == PROPERTY_COLOR);
    const uint32_t shift = may_shift ? drop_term(builder, result, property, 8) : SPG_NO_OUTPUT;
    if (shift != SPG_NO_OUTPUT) {
        builder->shifts |= 1U << property;
        result = shift;
    }
    builder->program.outputs[property] = (uint16_t)result;
    return builder->status;
}

static void mark_needed(const spg_formula_program *program, uint16_t *needed) {
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        if (program->outputs[property] != SPG_NO_OUTPUT) {
            needed[program->outputs[property]] = 1;
        }
    }
    for (uint32_t i = program->count; i-- > 0;) {
        const spg_operation *operation = &program->operations[i];
        if (operation->code == SPG_OP_CURL_Y) {
            needed[i] |= needed[i - 1];
        }
        for (uint32_t k = 0; needed[i] && !spg_operation_is_leaf(operation) && k < 3; k++) {
            needed[operation->operands[k]] = 1;
        }
    }
}

spg_status spg_formula_finish(spg_formula_builder *builder) {
    SPG_TRY(builder->status);
    spg_formula_program *program = &builder->program;
    uint16_t places[SPG_MAX_FORMULA_OPERATIONS]; // first whether each is needed, then where it goes
    memset(places, 0, program->count * sizeof *places);
    mark_needed(program, places);
    uint16_t count = 0;
    for (uint32_t i = 0; i < program->count; i++) {
        spg_operation operation = program->operations[i];
        if (!places[i]) {
            continue;
        }
        for (uint32_t k = 0; !spg_operation_is_leaf(&operation) && k < 3; k++) {
            operation.operands[k] = places[operation.operands[k]];
        }
        program->inputs |= operation.code == SPG_OP_INPUT ? 1U << operation.operands[0] : 0;
        program->operations[count] = operation;
        places[i] = count++;
        uint64_t bits = 0;
        memcpy(&bits, &operation, sizeof operation);
        program->hash = spg_map_hash(program->hash + 1, bits);
    }
    program->count = count;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        uint16_t *output = &program->outputs[property];
        *output = *output == SPG_NO_OUTPUT ? SPG_NO_OUTPUT : places[*output];
        program->hash = spg_map_hash(program->hash + 1, *output);
    }
    if (program->inputs >> SPG_OUT_OF_REACH) {
        SPG_FORMULA_FAIL(builder, SPG_ERROR_INVALID,
                         ": cannot read across a layer and its items, or two numbers of an object");
    }
    return builder->status;
}
