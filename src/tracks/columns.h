// An instance's columns: a word for each of its items, for each thing that differs between them.
// kernel/layout.h gives their order.
#pragma once

#include "tracks/instance.h"
#include "tracks/values.h"

// Makes room for `count` items, counted from the instance's first.
spg_status spg_columns_reserve(spg_timeline *timeline, uint32_t index, uint32_t count);

// Gives it the column TRACK_COLUMN_RELEASED, with nothing released, unless it has that already.
spg_status spg_columns_add_released(spg_timeline *timeline, uint32_t index);
void spg_columns_free(spg_timeline *timeline, const spg_instance *instance);

// A column's word for an item. Those of the items after it follow.
static inline const uint32_t *spg_columns_at(const spg_timeline *timeline,
                                             const spg_instance *instance, uint32_t column,
                                             uint32_t item) {
    return timeline->records.words.data + spg_instance_address(instance, column, item);
}

// The same, after stamping `count` words as edited.
uint32_t *spg_columns_edit(spg_timeline *timeline, const spg_instance *instance, uint32_t column,
                           uint32_t item, uint32_t count);

// The column of a property's from-values. A remainder's is the next.
uint32_t spg_columns_of_from(const spg_instance *instance, uint32_t property);

// Works out the timing and key values of some of its items, and widens its times to match.
void spg_columns_fill(spg_timeline *timeline, uint32_t index, const spg_selection *selection,
                      const spg_timing *timing, const spg_feed *feeds, spg_reading reading);

// When one of its items ends, on its composition's clock.
double spg_columns_item_end(const spg_timeline *timeline, uint32_t index, uint32_t item);

// Follows a compaction that has begun in the instance's set.
void spg_columns_compact(spg_timeline *timeline, uint32_t index);
