// Which parts each item runs. While all items run the same ones, that takes no memory an item.
#pragma once

#include "stage/part.h"

// After reserving, attaching one more part to the selection cannot fail.
spg_status spg_slots_reserve(spg_world *world, const spg_selection *selection, bool standing);
void spg_slots_attach(spg_world *world, const spg_selection *selection, uint32_t index);
void spg_slots_detach(spg_world *world, uint32_t index);
bool spg_slots_hold(const spg_set *set, uint32_t item, uint32_t index);

// Drops, from the items of this part, older parts that can no longer show.
void spg_slots_prune(spg_world *world, uint32_t index);

// The same pair of steps for items that are about to be added, and that get the standing parts.
spg_status spg_slots_reserve_items(spg_world *world, spg_set *set, uint32_t more);
void spg_slots_adopt(spg_world *world, const spg_selection *added);

// For items that are being removed: one's own slots, and then the shared parts of `count` of them.
void spg_slots_vacate(spg_world *world, spg_set *set, uint32_t item);
void spg_slots_lose_items(spg_world *world, spg_set *set, uint32_t count);

// How many slots any item uses.
uint32_t spg_slots_in_use(const spg_set *set);

// Copies an item's own parts to a list of SPG_MAX_ITEM_TRACKS, and gives their number.
uint32_t spg_slots_read(const spg_set *set, uint32_t item, uint32_t *parts);
