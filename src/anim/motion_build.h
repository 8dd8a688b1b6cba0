// A motion while it is being laid out, for the files that compile its parts.
#pragma once

#include "anim/motion.h"
#include "base/assert.h"

typedef struct spg_build {
    spg_compiler *compiler;
    spg_memory *memory;
    const spg_plan *plan;
    spg_motion *motion;
    uint32_t size, held_count;
    uint32_t flags;
    spg_shaping shaping; // the track's own
    bool jumps;          // x or y ends a cycle elsewhere than it began
} spg_build;

// A key's value, as a segment holds it.
typedef struct spg_operand {
    uint32_t word, remainder, kind;
    bool is_array;
} spg_operand;

// It holds until more is appended.
static inline void *spg_build_texel(const spg_build *b, uint32_t offset) {
    return b->compiler->words + (size_t)offset * 4;
}

// Appends zeroed texels, and gives the offset of the first.
spg_status spg_build_append(spg_build *b, uint32_t count, uint32_t *offset);

// Gives the track a column that is filled from a feed, and tells its number.
spg_status spg_build_column(spg_build *b, const spg_feed *feed, uint32_t *column);

// Checks a value and finds it a place, and one for its remainder if it is `precise`. `use` tells
// its random values from the track's others.
spg_status spg_build_value(spg_build *b, spg_rule rule, bool precise, const spg_value *value,
                           uint32_t use, spg_operand *result);

// The KIND_ of place that a value gets.
uint32_t spg_plan_kind_of(const spg_plan *plan, const spg_value *value);

static inline bool spg_ease_is_set(const spg_ease *ease) {
    return ease->name || ease->function;
}

spg_status spg_build_ease(spg_build *b, const spg_ease *ease, spg_shaping *shaping);

// Hands the motion a shared block that the caller holds. If that fails, the block is released.
spg_status spg_build_hold(spg_build *b, uint32_t address);

// The phase at a time within a cycle.
uint32_t spg_build_phase(const spg_build *b, double time);
