// Testing many points against one polygon, by the even-odd rule.
#pragma once

#include "base/memory.h"

// The polygon's height is cut into bands, and each band lists the edges that cross it.
typedef struct spg_lasso {
    const spg_point *corners;
    uint32_t corner_count, band_count;
    spg_rect box;
    double bands_a_unit;
    uint32_t *starts; // where each band's edges begin in the same block, and where the last's end
} spg_lasso;

// Two corners stand for a rectangle. The corners must be finite, and outlast it. Free `starts`.
spg_status spg_lasso_init(spg_lasso *lasso, spg_memory *memory, const spg_point *corners,
                          uint32_t count);

bool spg_lasso_holds(const spg_lasso *lasso, double x, double y);
