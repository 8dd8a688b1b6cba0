// A layer's links by index. Each is a texel among the records, as kernel/link.h describes it, so
// that they reach a GPU once and their ends are found there.
#pragma once

#include "stage/world.h"

void spg_links_free(spg_world *world, spg_links *links);

// Between the two steps of a set's compaction, gives links the new indices of their items.
void spg_links_compact(spg_world *world, const spg_set *set, spg_links *links);
