// Drops the tracks that can no longer show, so that a stream of edits accumulates nothing.
#pragma once

#include "tracks/instance.h"

// Looks at the items of an instance that has just been attached or has just taken over, and gives
// the list of instances that it leaves unused.
uint32_t spg_prune(spg_timeline *timeline, uint32_t index);
