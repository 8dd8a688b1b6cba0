// Which instances each item runs, in the order of their creation: first the set's shared list, then
// the item's own slots. While all items run the same ones, that takes no memory an item.
//
// Nothing here ends an instance. One that is left with no items and none to come goes on a list of
// the unused, linked by `next_unused`, for the caller to end.
#pragma once

#include "tracks/instance.h"

// After reserving, attaching one more instance to the selection cannot fail.
spg_status spg_slots_reserve(spg_timeline *timeline, const spg_selection *selection,
                             bool for_new_items);
void spg_slots_attach(spg_timeline *timeline, const spg_selection *selection, uint32_t index);
void spg_slots_detach(spg_timeline *timeline, uint32_t index);

// The same pair of steps for items that are about to be added, which get the set's `for_new_items`.
spg_status spg_slots_reserve_items(spg_timeline *timeline, spg_set *set);
void spg_slots_adopt(spg_timeline *timeline, const spg_selection *added);

// For items that are being removed: one's own slots, and then the shared list for `count` of them.
void spg_slots_vacate(spg_timeline *timeline, spg_set *set, uint32_t item, uint32_t *unused);
void spg_slots_lose_items(spg_timeline *timeline, spg_set *set, uint32_t count, uint32_t *unused);

// Takes some instances off one of a set's lists, or off an item's own slots: those for which
// `keeps`, asked from the newest to the oldest, gives false.
typedef bool spg_keeper(void *context, const spg_instance *instance);
void spg_slots_filter_list(spg_timeline *timeline, spg_set *set, spg_list *list, spg_keeper *keeps,
                           void *context, uint32_t *unused);
void spg_slots_filter_item(spg_timeline *timeline, spg_set *set, uint32_t item, spg_keeper *keeps,
                           void *context, uint32_t *unused);

// A quick way through the commonest case of a take-over, with at least two slots in use: where the
// same older instance is all else that items have in their slots, and is wholly hidden, it goes.
void spg_slots_succeed(spg_timeline *timeline, uint32_t index, uint32_t *unused);

bool spg_slots_hold(const spg_set *set, uint32_t item, uint32_t index);

// Steps through the instances on some items. It gives each that is shared once, and each that is in
// slots once for every item that has it. Begin with the first three members set.
typedef struct spg_slot_walk {
    const spg_set *set;
    uint32_t item, end;
    uint32_t position;
} spg_slot_walk;

// 0 after the last.
uint32_t spg_slot_walk_next(spg_slot_walk *walk);
