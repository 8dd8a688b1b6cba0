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

// What is the same for all of the track's items is passed on as one number.
static bool load_leaf(void *user, const spg_operation *leaf, uint32_t first, uint32_t count,
                      float *numbers) {
    Share *share = user;
    const uint32_t which = leaf->operands[0];
    const bool is_input = leaf->code == SPG_OP_INPUT;
    const bool of_stage = is_input && which >= INPUT_TOTAL && which < INPUT_IDENTITY;
    Mask differs = mask(false);
    for (uint32_t i = 0; i < (of_stage ? 1 : count); i += LANES) {
        Evaluation *state = &share->states[(first + i) / LANES];
        const Mask acts = share->acts[(first + i) / LANES];
        Real value = real(0);
        if (is_input && (of_stage || any_lane(acts))) {
            value = formula_input(&share->context, state, word(share->address), acts, (int)which);
        } else if (any_lane(acts)) {
            value = formula_value(&share->context, state, acts, word(share->constants[which]),
                                  word(share->constants[which + 1]));
        }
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
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        for (size_t i = first; job.program->outputs[property] != SPG_NO_OUTPUT && i < end; i++) {
            if (any_lane(share->acts[i])) {
                apply_result(&share->context, &share->states[i], word(share->address),
                             share->acts[i], property,
                             real_of(load_words(&job.results[property][i * LANES])));
            }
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
