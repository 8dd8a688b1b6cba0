// Applies the formula tracks that a block of items has pending, each to all of its items at once.
// evaluator_lanes.c includes this after the kernel.
#pragma once

#include "anim/record_fields.h"
#include "formula/run.h"

SPG_SIMD_DECLARE(spg_formula_runner, spg_formula_runner);

enum {
    BLOCK_VECTORS = SPG_FORMULA_BLOCK / LANES
};

// One track's share of a block.
typedef struct Share {
    Context context;
    Evaluation *states;
    const uint32_t *constants;
    uint32_t address; // of its spg_formula_record
    Mask acts[BLOCK_VECTORS];
} Share;

FUNCTION Real read_leaf(Share *share, const spg_operation *leaf, uint32_t vector) {
    Scope scope = &share->context;
    Evaluation *state = &share->states[vector];
    const Run *run = &state->formula;
    const Mask acts = share->acts[vector];
    const uint32_t which = leaf->operands[0];
    if (leaf->code == SPG_OP_VALUE || which < PROPERTY_COUNT) {
        Mask whole = mask(true);
        const Real value = known(
            &whole, leaf->code == SPG_OP_VALUE
                        ? resolve_word(scope, *run, state->number, word(share->constants[which]),
                                       (Word)acts & share->constants[which + 1], false)
                        : state->item.values[which]);
        state->item.present = unless(state->item.present, unless(acts, whole));
        return value;
    }
    const Texel counts = spread_texel(scope->data->records, share->address + 1);
    switch (which) {
    case INPUT_TIME:
        return READ_TIME(*run, counts);
    case INPUT_PROGRESS:
        return READ_PROGRESS(*run, spread_texel(scope->data->records, share->address + 2));
    case INPUT_CYCLE:
        return READ_CYCLE(*run);
    case INPUT_INDEX:
        return READ_INDEX(*run, acts, counts);
    case INPUT_TOTAL:
        return READ_TOTAL(counts);
    case INPUT_IDENTITY:
        return READ_IDENTITY(state->number, counts);
    default:
        return view(scope, VIEW_STAGE + (int)which - INPUT_STAGE);
    }
}

// What is the same for all of the track's items is passed on as one number.
static bool load_leaf(void *user, const spg_operation *leaf, uint32_t first, uint32_t count,
                      float *numbers) {
    Share *share = user;
    const bool of_stage = leaf->code == SPG_OP_INPUT && leaf->operands[0] >= INPUT_TOTAL &&
                          leaf->operands[0] < INPUT_IDENTITY;
    Mask differs = mask(false);
    for (uint32_t i = 0; i < (of_stage ? 1 : count); i += LANES) {
        const uint32_t vector = (first + i) / LANES;
        const Real value =
            of_stage || any_lane(share->acts[vector]) ? read_leaf(share, leaf, vector) : real(0);
        store_words(numbers + i, bits_of(value));
        differs = either(differs, value != numbers[0]);
    }
    return any_lane(differs);
}

// Takes from the vectors, from `first` on, the lanes that have this motion pending.
static void apply_motion(Share *share, uint32_t motion, uint32_t first, uint32_t count) {
    const uint32_t *records = share->context.data->records;
    uint32_t end = first;
    for (uint32_t i = first; i < count; i++) {
        Evaluation *state = &share->states[i];
        share->acts[i] = state->has_formula;
        if (any_lane(state->has_formula)) {
            share->acts[i] = both(state->has_formula, state->formula.motion == motion);
            state->has_formula = unless(state->has_formula, share->acts[i]);
            end = any_lane(share->acts[i]) ? i + 1 : end;
        }
    }
    share->address = motion + MOTION_TEXELS;
    const spg_formula_record *formula = (const void *)(records + (size_t)share->address * 4);
    share->constants = (const uint32_t *)(formula + 1);
    spg_formula_job job;
    job.program = (const void *)(records + (size_t)formula->program * 4);
    job.constants = share->constants;
    job.load = load_leaf;
    job.user = share;
    job.first = first * LANES;
    job.count = (end - first) * LANES;
    LANES_NAME(spg_formula_runner).run(&job);
    Scope scope = &share->context;
    const Texel head = spread_texel(records, share->address);
    const Word flags = spread_texel(records, motion).z;
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        for (size_t i = first; job.program->outputs[property] != SPG_NO_OUTPUT && i < end; i++) {
            Item *item = &share->states[i].item;
            const Number old = value_of(scope, item, property);
            const Number value =
                result_value(scope, word(share->address), head, flags, property, old,
                             real_of(load_words(&job.results[property][i * LANES])));
            set_value(scope, item, property, choose_number(share->acts[i], value, old));
        }
    }
}

static __attribute__((noinline)) void apply_block_formulas(const spg_scope *data,
                                                           Evaluation *states, uint32_t count) {
    Share share;
    share.context = (Context){data, data->pipeline};
    share.states = states;
    for (uint32_t i = 0; i < count; i++) {
        for (int lane = 0; any_lane(states[i].has_formula); lane++) {
            if (states[i].has_formula[lane]) {
                apply_motion(&share, states[i].formula.motion[lane], i, count);
            }
        }
    }
}

FUNCTION void apply_formulas(Scope scope, Evaluation *state) {
    apply_block_formulas(scope->data, state, 1);
}
