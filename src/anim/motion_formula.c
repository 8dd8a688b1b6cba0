// Compiles a track's formulas into its motion, and reads their names back.
#include "anim/motion_formula.h"

#include "anim/formula_value.h"
#include "base/guess.h"

static spg_status build_program(spg_formula_builder *builder, const spg_plan *plan,
                                spg_error *error) {
    const spg_track_desc *desc = plan->desc;
    spg_formula_begin(builder, plan->vocabulary, error);
    if (spg_formula_add_lets(builder, desc->lets, desc->let_count) != SPG_OK) {
        spg_error_set(error, "%s", error->text + 1); // its place begins with a dot
        return builder->status;
    }
    for (uint32_t left = plan->bound; left; left &= left - 1) {
        const uint32_t property = (uint32_t)__builtin_ctz(left);
        const spg_binding *binding = &plan->bindings[property];
        if (property && binding->channel == spg_plan_channel(plan, property - 1)) { // both scales
            builder->program.outputs[property] = builder->program.outputs[property - 1];
        } else if (spg_formula_add_output(builder, &binding->channel->formula, property,
                                          property <= PROPERTY_Y &&
                                              desc->mode == SPG_MODE_REPLACE) != SPG_OK) {
            spg_error_prefix(error, "formula.%s", binding->name);
            return builder->status;
        }
    }
    if (spg_formula_finish(builder) != SPG_OK) {
        spg_error_prefix(error, "formula");
    }
    return builder->status;
}

// An entry that no formula uses is left out, so that it takes no column.
static spg_status compile_values(spg_build *b, spg_formula_builder *builder) {
    const spg_formula_program *program = &builder->program;
    const spg_formula_value *value = builder->values;
    for (uint32_t i = 0; i < program->count; i++) {
        const uint32_t constant = program->operations[i].operands[0];
        if (program->operations[i].code != SPG_OP_VALUE) {
            continue;
        }
        while (value->constant != constant) {
            value++;
        }
        spg_operand operand;
        const spg_status status = spg_build_value(b, SPG_RULE_NUMBER, false, &value->let->value,
                                                  spg_let_salt(value) | SPG_SALT_FREE, &operand);
        if (status == SPG_ERROR_INVALID) {
            spg_error_prefix(&b->memory->error, "let.%s", value->let->name);
        }
        SPG_TRY(status);
        builder->constants[constant] = operand.word;
        builder->constants[constant + 1] = operand.kind;
    }
    return SPG_OK;
}

// Writes each name that can be set, with a zero byte and then the index of its constant, unless
// `names` is NULL. Gives their size, with that of the empty name that ends them.
static size_t list_names(const spg_formula_builder *builder, char *names) {
    size_t size = 0;
    for (const spg_formula_value *value = builder->values;
         value < builder->values + builder->value_count; value++) {
        const size_t length = strlen(value->let->name) + 1;
        if (!value->outermost || value->let->value.kind != SPG_VALUE_CONSTANT) {
            continue;
        }
        if (names) {
            memcpy(names + size, value->let->name, length);
            memcpy(names + size + length, &value->constant, sizeof value->constant);
        }
        size += length + sizeof value->constant;
    }
    return size + 1;
}

static spg_status share_program(spg_build *b, spg_formula_program *program, uint32_t *address) {
    const size_t size = spg_formula_program_size(program);
    memset((char *)program + size, 0, 15);
    SPG_TRY(spg_records_share(b->compiler->records, (const uint32_t *)program,
                              (uint32_t)(size + 15) / 16, false, address));
    return spg_build_hold(b, *address);
}

spg_status spg_build_formula(spg_build *b) {
    const spg_plan *plan = b->plan;
    spg_formula_builder builder;
    SPG_TRY(build_program(&builder, plan, &b->memory->error));
    const spg_channel *color = spg_plan_channel(plan, PROPERTY_COLOR);
    const uint32_t color_count = color ? color->formula.range_count : 0;
    const uint32_t colors = SPG_WORDS_OF(spg_formula_record) + builder.constant_count;
    uint32_t offset = 0;
    SPG_TRY(spg_build_append(
        b, (uint32_t)((size_t)(colors + color_count) * 4 + list_names(&builder, NULL) + 15) / 16,
        &offset));
    SPG_ASSERT(offset == MOTION_TEXELS);
    SPG_TRY(compile_values(b, &builder));

    spg_formula_record record = {.id = (uint32_t)builder.program.hash,
                                 .shifts = builder.shifts,
                                 .colors = colors << 16 | color_count,
                                 .duration = (float)plan->timing.duration,
                                 .total = plan->total,
                                 .index_column = NO_ITEM,
                                 .seed = plan->seed,
                                 .ease = {b->shaping.curve, b->shaping.steps, b->shaping.height},
                                 .serial = spg_memory_next_generation(b->memory)};
    if (builder.program.inputs >> INPUT_INDEX & 1 && !plan->only_row) {
        SPG_TRY(spg_build_column(b, &(spg_feed){0}, &record.index_column));
    }
    SPG_TRY(share_program(b, &builder.program, &record.program));
    uint32_t *words = spg_build_texel(b, offset);
    memcpy(words, &record, sizeof record);
    memcpy(words + SPG_WORDS_OF(record), builder.constants, builder.constant_count * sizeof *words);
    if (color_count) {
        memcpy(words + colors, color->formula.colors, color_count * sizeof *words);
    }
    list_names(&builder, (char *)(words + colors + color_count));
    return SPG_OK;
}

// If a name is given twice, the later one is meant.
spg_status spg_motion_find_constant(const spg_records *records, uint32_t motion, const char *name,
                                    uint32_t *address) {
    const spg_formula_record *record = spg_motion_formula(records, motion);
    const char *entry = (const char *)((const uint32_t *)record + (record->colors >> 16) +
                                       (record->colors & 0xffff));
    *address = 0;
    for (int offering = 0; offering < 2 && !*address; offering++) {
        spg_guess guess = {.word = name};
        for (const char *at = entry; *at; at += strlen(at) + 1 + sizeof(uint16_t)) {
            uint16_t constant = 0;
            memcpy(&constant, at + strlen(at) + 1, sizeof constant);
            if (offering) {
                spg_guess_offer(&guess, at);
            } else if (strcmp(at, name) == 0) {
                *address = (motion + MOTION_TEXELS) * 4 + SPG_WORDS_OF(*record) + constant;
            }
        }
        if (offering) {
            spg_guess_describe(&guess, "constant", &records->memory->error);
        }
    }
    return *address ? SPG_OK : SPG_ERROR_INVALID;
}
