// What formula tracks need beyond other tracks: a list of their set's programs, from which GL makes
// its shader, and the `i` and `n` of their items, which follow additions and removals.
#pragma once

#include "tracks/instance.h"

// Joining fails for a set that has SPG_MAX_LAYER_FORMULAS other programs.
spg_status spg_formulas_join(spg_timeline *timeline, spg_instance *instance);
void spg_formulas_leave(spg_timeline *timeline, const spg_instance *instance);

// Numbers the items of an instance that has just been attached to them.
void spg_formulas_number_items(spg_timeline *timeline, uint32_t index);

// Numbers them again for all of a set's instances, if it has gained or lost items.
void spg_formulas_update(spg_timeline *timeline, spg_set *set);

// Changes constants of a track's `let`: all of them, or none.
spg_status spg_formulas_set(spg_timeline *timeline, uint32_t head, const spg_let *constants,
                            uint32_t count);
