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

// Gives the track a column that is filled from a source, and tells its number.
spg_status spg_build_column(spg_build *b, const spg_source *source, uint32_t *column);

// Checks a value and finds it a place. `use` tells its random values from the track's others.
spg_status spg_build_value(spg_build *b, const spg_binding *binding, const spg_value *value,
                           uint32_t use, spg_operand *result);
