#include "frame/lasso.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_SIDE = 256,
    MOST_ENTRIES = 1 << 20, // were every edge to cross every row
};

typedef enum cell_state {
    UNTESTED,
    CROSSED,
    OUTSIDE,
    INSIDE,
} cell_state;

// The row or the column of a coordinate, which is `offset` from the box's corner.
static inline __attribute__((always_inline)) uint32_t cell_at(double offset, double cells_a_unit,
                                                              uint32_t side) {
    const uint32_t cell = (uint32_t)(int32_t)(offset * cells_a_unit);
    return SPG_MIN(cell, side - 1);
}

static spg_point corner_after(const spg_lasso *lasso, uint32_t edge) {
    return lasso->corners[edge + 1 < lasso->corner_count ? edge + 1 : 0];
}

// The first time it counts each row's edges into `ends`, and the second time it lists them.
static void deal_edges(const spg_lasso *lasso, uint32_t *ends, bool listing) {
    const spg_rect *box = &lasso->box;
    const spg_point scale = lasso->cells_a_unit;
    for (uint32_t edge = 0; edge < lasso->corner_count; edge++) {
        const spg_point a = lasso->corners[edge];
        const spg_point b = corner_after(lasso, edge);
        const uint32_t left = cell_at(SPG_MIN(a.x, b.x) - box->left, scale.x, lasso->side);
        const uint32_t right = cell_at(SPG_MAX(a.x, b.x) - box->left, scale.x, lasso->side);
        const uint32_t bottom = cell_at(SPG_MAX(a.y, b.y) - box->top, scale.y, lasso->side);
        for (size_t row = cell_at(SPG_MIN(a.y, b.y) - box->top, scale.y, lasso->side);
             row <= bottom; row++) {
            if (listing) {
                lasso->starts[ends[row]] = edge;
                memset(lasso->cells + row * lasso->side + left, CROSSED, right - left + 1);
            }
            ends[row]++;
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
    const uint32_t side = SPG_MIN(MOST_ENTRIES / (count + 1) + 1, LONGEST_SIDE);
    const size_t words = side + 2 + (size_t)side * count;
    uint32_t *starts = spg_memory_take(memory, words + (size_t)side * side / 4 + 1, sizeof *starts);
    if (!starts) {
        return SPG_ERROR_MEMORY;
    }
    *lasso = (spg_lasso){
        corners,
        count,
        side,
        box,
        {side / SPG_MAX(box.right - box.left, 1), side / SPG_MAX(box.bottom - box.top, 1)},
        starts,
        (uint8_t *)(starts + words)};
    deal_edges(lasso, starts + 2, false);
    starts[0] = starts[1] = side + 2;
    for (uint32_t row = 0; row < side; row++) {
        starts[row + 2] += starts[row + 1];
    }
    deal_edges(lasso, starts + 1, true);
    if (count == 2) {
        memset(lasso->cells, INSIDE, (size_t)side * side);
    }
    return SPG_OK;
}

static bool holds(const spg_lasso *lasso, uint32_t row, spg_point point) {
    bool inside = false;
    for (uint32_t at = lasso->starts[row]; at < lasso->starts[row + 1]; at++) {
        const spg_point a = lasso->corners[lasso->starts[at]];
        const spg_point b = corner_after(lasso, lasso->starts[at]);
        const bool left =
            ((point.x - a.x) * (b.y - a.y) < (b.x - a.x) * (point.y - a.y)) == (b.y > a.y);
        inside ^= ((a.y > point.y) != (b.y > point.y)) & left;
    }
    return inside;
}

void spg_lasso_mark(const spg_lasso *lasso, const spg_point *points, const uint32_t *indices,
                    uint32_t count, bool *marks) {
    const spg_lasso own = *lasso; // which the stores below cannot change
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = cell_at(points[i].y - own.box.top, own.cells_a_unit.y, own.side);
        uint8_t *cell = own.cells + (size_t)row * own.side +
                        cell_at(points[i].x - own.box.left, own.cells_a_unit.x, own.side);
        uint8_t state = *cell;
        if (state < OUTSIDE) {
            state = holds(lasso, row, points[i]) ? INSIDE : OUTSIDE;
            *cell = *cell == CROSSED ? CROSSED : state;
        }
        marks[indices[i]] = state == INSIDE;
    }
}
