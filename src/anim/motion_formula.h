// The formulas of a compiled motion. Such a motion belongs to one track alone, so that its
// constants can be changed where they lie; the program that it names is shared.
#pragma once

#include "anim/motion_build.h"
#include "formula/program.h"

// Appends the spg_formula_record, which must come right after the motion's header.
spg_status spg_build_formula(spg_build *b);

static inline const spg_formula_record *spg_motion_formula(const spg_records *records,
                                                           uint32_t motion) {
    return (const void *)spg_records_at(records, motion + MOTION_TEXELS);
}

static inline const spg_formula_program *spg_program_at(const spg_records *records,
                                                        uint32_t address) {
    return (const void *)spg_records_at(records, address);
}

// Gives the word address of a constant of the track's `let`.
spg_status spg_motion_find_constant(const spg_records *records, uint32_t motion, const char *name,
                                    uint32_t *address);
