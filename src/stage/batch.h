// Reading the present values of a set's items.
#pragma once

#include "stage/world.h"

// A scope with no view, for values alone. It holds until the next edit.
void spg_scope_of_set(spg_scope *scope, const spg_world *world, const spg_set *set);

// Evaluates the next items. The values hold until the world's next batch.
bool spg_batch_next(spg_batch *batch, spg_world *world, const spg_scope *scope);

// The present values of a set of one item.
void spg_set_sample_single(spg_world *world, spg_set *set, float *values);
