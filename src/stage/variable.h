// The caller's own numbers as targets. Each is a set of one item, for as long as it has tracks.
#pragma once

#include "stage/world.h"

// The set of a channel's variable. If the caller has changed the number since it was last written,
// that becomes its base, and its finished tracks make way.
spg_status spg_variable_bind(spg_world *world, const spg_channel *channel, spg_set **set);

// Frees the set if it is a variable's and has no tracks left.
void spg_variable_sweep(spg_world *world, spg_set *set);

// These write only values that have changed.
void spg_variable_write(spg_world *world, spg_set *set);
void spg_variables_write(spg_world *world);

// Lets go of the variable of a live part that has run, once all of its tracks have.
void spg_variable_finish(spg_world *world, uint32_t index);
