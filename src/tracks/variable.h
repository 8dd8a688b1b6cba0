// The caller's own numbers as targets. For as long as it has tracks, each is a set of one item
// whose x is the number. Positions keep their remainders, so a double's keys stay exact.
#pragma once

#include "tracks/timeline.h"

typedef struct spg_variable spg_variable;

typedef struct spg_variables {
    spg_variable **all;
    uint32_t count;
    uint32_t made; // so far, which seeds their random values
    uint32_t seed;
    spg_map by_address; // gives an index + 1
} spg_variables;

// The set of a channel's variable. If the caller has changed the number since it was last written,
// that becomes its base, and its finished tracks make way.
spg_status spg_variable_bind(spg_variables *variables, spg_timeline *timeline,
                             const spg_channel *channel, spg_set **set);

// Frees a variable's set if it has no tracks left, and tells whether it did.
bool spg_variable_sweep(spg_variables *variables, spg_timeline *timeline, spg_set *set);

// Lets go of a variable if all of its tracks are live, directly on the stage and over.
void spg_variable_finish(spg_variables *variables, spg_timeline *timeline, spg_set *set);

// These write only values that have changed.
void spg_variable_write(spg_timeline *timeline, spg_set *set);
void spg_variables_write(const spg_variables *variables, spg_timeline *timeline);

spg_set *spg_variables_set_at(const spg_variables *variables, uint32_t index);
void spg_variables_free(spg_variables *variables, spg_timeline *timeline);
