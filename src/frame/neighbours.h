// Finds the pairs of items that are near each other, with a grid, in time that grows with the items
// and the pairs.
//
// So that a heap cannot make a line of every pair, an item is linked only to the neighbours that
// follow it most closely in the layer. That order does not change as they move, and the last of
// them fade, so links do not flicker.
#pragma once

#include "eval/scope.h"

typedef struct spg_search {
    const spg_end *ends; // the pointer's, then the items'
    uint32_t count;      // of the items
    float width, height; // of the target; pairs whose line cannot touch it may be left out
    float distance, pointer_distance, pointer_strength;
    float margin;        // around the target, within which a line touches it
    uint32_t link_width; // a float's bits
    uint32_t color;
} spg_search;

// Room that one search leaves for the next.
typedef struct spg_grid {
    struct spg_grid_member *members; // sorted by bucket, and in each by index
    struct spg_bucket *buckets;
} spg_grid;

// Appends a texel for each link to `links`, after the `count` that it holds.
spg_status spg_neighbours_find(spg_grid *grid, spg_memory *memory, const spg_search *search,
                               spg_words *links, uint32_t *count);
