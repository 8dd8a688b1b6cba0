// The passes that draw a layer's lines. They come before its own, and have its scope: a pass of
// links has a turn for each link, and one of trails a turn for each knot.
#pragma once

#include "frame/neighbours.h"
#include "frame/pass.h"

// What a renderer keeps for the links of a frame.
typedef struct spg_link_store {
    spg_link_arrays arrays;
    size_t end_count;
    spg_grid grid;
} spg_link_store;

void spg_link_store_free(spg_link_store *store, spg_memory *memory);

// Steps through a frame's passes, those of lines among them. Set the first four members.
typedef struct spg_pass_walk {
    const spg_canvas *canvas;
    spg_link_store *links;
    bool needs_ends; // the renderer reads the ends of links from the store, instead of finding them
    uint32_t index;  // of the next of the canvas's passes
    uint32_t part;   // of the last one, that comes next
    spg_pass items;
} spg_pass_walk;

static inline bool spg_pass_walk_has_more(const spg_pass_walk *walk) {
    return walk->part || walk->index < spg_canvas_pass_count(walk->canvas);
}

spg_status spg_pass_walk_next(spg_pass_walk *walk, spg_pass *pass);

static inline bool spg_pass_is_lines(const spg_pass *pass) {
    return pass->scope.pipeline.style & (STYLE_LINKS | STYLE_TRAIL);
}

// How many turns must stay together: the knots of one trail, or else 1.
static inline uint32_t spg_pass_group(const spg_pass *pass) {
    return pass->scope.pipeline.style & STYLE_TRAIL ? (uint32_t)pass->scope.view[VIEW_TRAIL_KNOTS]
                                                    : 1;
}
