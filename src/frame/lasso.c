#include "frame/lasso.h"

#include <math.h>

enum {
    MOST_BANDS = 1024,
    MOST_ENTRIES = 1 << 20, // were every edge to cross every band
};

static uint32_t band_at(const spg_lasso *lasso, double y) {
    return (uint32_t)SPG_MIN((y - lasso->box.top) * lasso->bands_a_unit, lasso->band_count - 1);
}

static spg_point corner_after(const spg_lasso *lasso, uint32_t edge) {
    return lasso->corners[edge + 1 < lasso->corner_count ? edge + 1 : 0];
}

// The first time it counts each band's edges into `ends`, and the second time it lists them.
static void deal_edges(const spg_lasso *lasso, uint32_t *ends, bool listing) {
    for (uint32_t edge = 0; edge < lasso->corner_count; edge++) {
        const uint32_t from = band_at(lasso, lasso->corners[edge].y);
        const uint32_t to = band_at(lasso, corner_after(lasso, edge).y);
        for (uint32_t band = SPG_MIN(from, to); band <= SPG_MAX(from, to); band++) {
            if (listing) {
                lasso->starts[ends[band]] = edge;
            }
            ends[band]++;
        }
    }
}

spg_status spg_lasso_init(spg_lasso *lasso, spg_memory *memory, const spg_point *corners,
                          uint32_t count) {
    spg_rect box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        box = (spg_rect){SPG_MIN(box.left, corners[i].x), SPG_MIN(box.top, corners[i].y),
                         SPG_MAX(box.right, corners[i].x), SPG_MAX(box.bottom, corners[i].y)};
    }
    const uint32_t bands = SPG_MIN(MOST_ENTRIES / (count + 1) + 1, MOST_BANDS);
    *lasso = (spg_lasso){corners, count, bands, box, bands / SPG_MAX(box.bottom - box.top, 1)};
    uint32_t *starts = lasso->starts =
        spg_memory_take(memory, bands + 2 + (size_t)bands * count, sizeof *starts);
    if (!starts) {
        return SPG_ERROR_MEMORY;
    }
    deal_edges(lasso, starts + 2, false);
    starts[0] = starts[1] = bands + 2;
    for (uint32_t band = 0; band < bands; band++) {
        starts[band + 2] += starts[band + 1];
    }
    deal_edges(lasso, starts + 1, true);
    return SPG_OK;
}

bool spg_lasso_holds(const spg_lasso *lasso, double x, double y) {
    const spg_rect *box = &lasso->box;
    const bool boxed = x >= box->left && x <= box->right && y >= box->top && y <= box->bottom;
    if (!boxed || lasso->corner_count == 2) {
        return boxed;
    }
    const uint32_t band = band_at(lasso, y);
    bool inside = false;
    for (uint32_t at = lasso->starts[band]; at < lasso->starts[band + 1]; at++) {
        const spg_point a = lasso->corners[lasso->starts[at]];
        const spg_point b = corner_after(lasso, lasso->starts[at]);
        const bool left = ((x - a.x) * (b.y - a.y) < (b.x - a.x) * (y - a.y)) == (b.y > a.y);
        inside ^= ((a.y > y) != (b.y > y)) & left;
    }
    return inside;
}
