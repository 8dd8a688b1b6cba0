// Testing many points against one polygon, by the even-odd rule.
#pragma once

#include "base/memory.h"

// The polygon's box is cut into a grid. A cell that no edge comes near is all inside or all
// outside, so one test serves all its points. For the others, each row lists the edges that cross
// it.
typedef struct spg_lasso {
    const spg_point *corners;
    uint32_t corner_count;
    uint32_t side; // the grid's rows, and its columns
    spg_rect box;
    spg_point cells_a_unit;
    uint32_t *starts; // where each row's edges begin in the same block, and where the last's end
    uint8_t *cells;   // in that block too
} spg_lasso;

// Two corners stand for a rectangle. The corners must be finite, and outlast it. Free `starts`.
spg_status spg_lasso_init(spg_lasso *lasso, spg_memory *memory, const spg_point *corners,
                          uint32_t count);

// For points in its box, sets `marks[indices[i]]` to whether it holds `points[i]`.
void spg_lasso_mark(const spg_lasso *lasso, const spg_point *points, const uint32_t *indices,
                    uint32_t count, bool *marks);
