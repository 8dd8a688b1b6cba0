// Cancelling tracks, and what that leaves of their items.
#pragma once

#include "stage/world.h"

// After reserving for each of their instances, cancelling cannot fail.
spg_status spg_cancel_reserve(spg_world *world, uint32_t index);
void spg_cancel_track(spg_world *world, uint32_t head);

// Cancels the tracks that are directly in a composition.
void spg_cancel_tracks_in(spg_world *world, uint32_t composition);
