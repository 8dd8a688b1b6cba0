// Cancelling tracks, and what that leaves of their items.
#pragma once

#include "stage/world.h"

// Preparing follows one of the parts' links, and after it cancelling cannot fail.
spg_status spg_parts_prepare_cancel(spg_world *world, uint32_t first, uint32_t link);
void spg_parts_cancel_track(spg_world *world, uint32_t head);
void spg_parts_cancel_group(spg_world *world, uint32_t group);
