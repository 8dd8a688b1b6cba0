// Choosing some of a set's items, and giving them values.
#pragma once

#include "items/set.h"

// The one item of a set that never has another.
static inline spg_selection spg_select_single(spg_set *set) {
    return (spg_selection){set, 0, 1, 1};
}

// False if all of them have been removed, or never existed.
bool spg_select_items(spg_set *set, spg_items items, spg_selection *selection);
bool spg_select_numbers(spg_set *set, const uint64_t *numbers, uint32_t count,
                        spg_selection *selection);
spg_selection spg_select_all(spg_set *set);

// The index of the present item that has `skip` others of the selection before it. In a whole set
// the search goes on from where the last one ended, so that a loop over its items stays linear.
uint32_t spg_selection_skip(const spg_selection *selection, uint32_t skip);

// Steps `row` on to the item at `index`, unless that is removed or not selected. Begin with
// spg_selection_begin(), and go through the indices in order.
bool spg_selection_step(const spg_selection *selection, uint32_t index, spg_row *row);

static inline spg_row spg_selection_begin(const spg_selection *selection) {
    return (spg_row){.index = UINT32_MAX, .total = selection->total};
}

// Stores a feed's word for each selected item, the first in words[0]. It is not a formula, for
// which see tracks/values.h.
void spg_selection_write(const spg_selection *selection, const spg_feed *feed, uint32_t *words);

spg_status spg_selection_bring_to_front(const spg_selection *selection, spg_memory *memory);
