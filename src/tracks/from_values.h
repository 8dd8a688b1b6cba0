// The values that `to` tracks set out from. An item's from-value is what the replace tracks give it
// at its start. It follows edits until a take-over fixes it for good.
#pragma once

#include "tracks/instance.h"

// Finds them for some of an instance's items, if it is a `to` track. True if any changed.
bool spg_from_values_find(spg_timeline *timeline, uint32_t index, uint32_t first, uint32_t count);

// Notes an edit to some items. Updating, before anything reads them, finds what the edit changed.
void spg_from_values_invalidate(spg_timeline *timeline, spg_set *set, uint32_t first,
                                uint32_t count);
void spg_from_values_update(spg_timeline *timeline, spg_set *set);
