// The first values of `to` tracks, and their taking over. A first value is what the replace tracks
// give at the item's start. It follows edits until a take-over fixes it for good.
#pragma once

#include "stage/part.h"

// Finds them for some of a part's items, if it is a `to` part, and tells whether any changed.
bool spg_origins_find(spg_world *world, uint32_t index, uint32_t first, uint32_t count);

// Notes an edit to some items. Settling, before anything reads them, finds what it changed.
void spg_origins_invalidate(spg_set *set, uint32_t first, uint32_t count);
void spg_origins_settle(spg_world *world, spg_set *set);

// Takes over for good if the part is one that does, and all of its items have begun.
bool spg_origins_take_over(spg_world *world, uint32_t index);
