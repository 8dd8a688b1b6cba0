// All that the kernel reads for one set of items, and the calls that run it on the CPU.
#pragma once

#include "items/set.h"

// An item as its links see it, on the target. Its alpha is 0 if it is not drawn.
typedef struct spg_end {
    float x, y, alpha;
    uint32_t color;
} spg_end;

// A Knot of kernel/line.h.
typedef struct spg_knot {
    float x, y, age;
    uint32_t mark;
} spg_knot;

// What a frame's passes of links read. The arrays move as they grow, so passes hold only offsets.
typedef struct spg_link_arrays {
    spg_words found; // a texel for each link by distance
    uint32_t found_count;
    spg_end *ends; // for each pass the pointer, and then its items
} spg_link_arrays;

typedef struct spg_scope {
    const uint32_t *columns[COLUMN_COUNT]; // NULL where the constant holds
    uint32_t constants[COLUMN_COUNT];
    const uint32_t *records, *tracks, *clocks;
    const uint32_t *shared;
    const spg_slot *slots;
    uint32_t shared_count, slot_count;
    spg_pipeline pipeline;
    uint32_t image_address;
    uint32_t now[2]; // the time to evaluate at, on the stage's clock; `clocks` must be for it too
    bool untrimmed;  // sprites are placed as their whole frames, to find their centres
    // How far from its position an item can leave ink, in pixels; may be infinite. The CPU skips
    // items that lie further than that off the target.
    float reach;
    float view[VIEW_COUNT];

    const spg_link_arrays *link_arrays;
    uint32_t first_link; // among the records, or those found
    size_t first_end;

    uint32_t wanted; // a bit for each property that tracks are applied to

    // For finding the from-values of `to` tracks, which only the CPU does.
    bool replace_only;
    uint32_t subject; // the track whose start is looked at; it and later ones do not count yet
    uint32_t starts, starts_stride; // its items' starts among the records, if they differ
    uint32_t earliest[2];
} spg_scope;

// Rows of a batch after those of the base columns.
enum {
    SPG_BATCH_PRESENT = BASE_COLUMN_COUNT,
    SPG_BATCH_FRAME, // as drawn
    SPG_BATCH_ROWS,
};

enum {
    SPG_BATCH_SIZE = 256,
    SPG_FEWEST_KNOTS = 8, // of one trail, like the next
    SPG_MOST_KNOTS = 1024,
};

// Placed items, for a renderer or for picking. Each array has room for a multiple of 16. An item's
// grain, in the top byte of its colour, is how it rounds; any run of items has all grains evenly.
typedef struct spg_spots {
    uint32_t *cores;  // a texel each: centre (2), half width, colour with its grain
    uint32_t *frames; // a texel each: half height, axis (2), level; may be NULL if they are round
    uint32_t *alphas; // a float each
    uint32_t *rows;   // first row | (last row + 1) << 16, or 0 for one that is not drawn
} spg_spots;

typedef struct spg_sheet {
    uint32_t *pixels; // premultiplied
    uint32_t width, height;
} spg_sheet;

typedef struct spg_evaluator {
    // Up to SPG_BATCH_SIZE items by index.
    void (*evaluate)(const spg_scope *scope, uint32_t first, uint32_t count,
                     uint32_t (*values)[SPG_BATCH_SIZE]);
    // Items by their turn in the drawing order. Tells whether any is drawn.
    bool (*place)(const spg_scope *scope, uint32_t first, uint32_t count, const spg_spots *spots);
    // Whether a spot leaves ink at the middle of the first pixel.
    bool (*inks)(const spg_scope *scope, const spg_sheet *sheet, const spg_spots *spots,
                 uint32_t index);
    // As `place`, for a pass of links or trails. At most SPG_MOST_KNOTS turns, and whole trails.
    bool (*place_lines)(const spg_scope *scope, uint32_t first, uint32_t count,
                        const spg_spots *spots);
    // The pointer and then `count` items. It may write a vector past them.
    void (*find_ends)(const spg_scope *scope, uint32_t count, spg_end *ends);
    void (*find_knots)(const spg_scope *scope, uint32_t first, uint32_t count, spg_knot *knots,
                       spg_end *heads);
} spg_evaluator;
