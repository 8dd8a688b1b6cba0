// Reading the values that a set's items have under their tracks. Nothing here writes to the stage.
#pragma once

#include "eval/batch.h"
#include "tracks/timeline.h"

// A scope for the present time, with no view. It holds until the next edit.
void spg_scope_of_set(spg_scope *scope, const spg_timeline *timeline, const spg_set *set);

// The present values of a set of one item, by property. Its from-values must be up to date.
void spg_set_sample_single(const spg_timeline *timeline, const spg_set *set, double *values);
