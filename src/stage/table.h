// A part's table: a column for each thing that differs between its items.
#pragma once

#include "stage/part.h"

// Makes room for `count` items, counted from the part's first.
spg_status spg_table_reserve(spg_world *world, uint32_t index, uint32_t count);
void spg_table_free(spg_world *world, spg_part *part);

// Stamps a stretch of a column as edited, and gives the word of item `first`.
uint32_t *spg_table_edit(spg_world *world, const spg_part *part, uint32_t column, uint32_t first,
                         uint32_t count);

// Works out the timing and key values of some of its items, and widens its interval to match.
void spg_table_fill(spg_world *world, uint32_t index, const spg_selection *selection,
                    const spg_timing *timing, const spg_source *sources);

// Follows a compaction that has begun in the part's set.
void spg_table_compact(spg_world *world, uint32_t index);
