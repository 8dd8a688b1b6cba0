// Items as they are placed on the stage, for picking and selecting.
#pragma once

#include "frame/pass.h"

// Room for a batch of spots.
typedef struct spg_placed {
    uint32_t cores[SPG_BATCH_SIZE * 4], frames[SPG_BATCH_SIZE * 4], alphas[SPG_BATCH_SIZE],
        rows[SPG_BATCH_SIZE];
} spg_placed;

static inline spg_spots spg_placed_spots(spg_placed *room) {
    return (spg_spots){room->cores, room->frames, room->alphas, room->rows};
}

// The index in its set of the item that has a turn in the drawing order, or of the copy that it is
// a part of.
static inline uint32_t spg_pass_index(const spg_pass *pass, uint32_t turn) {
    if (pass->owner->part.of) {
        return pass->owner->part.copies[turn / spg_part_size(pass->owner)];
    }
    const uint32_t *order = pass->scope.columns[COLUMN_ORDER];
    return order ? order[turn] : turn;
}

// Steps from back to front through a layer's drawn items whose centres lie in a rectangle.
typedef struct spg_centres {
    uint32_t count; // in this step
    uint32_t indices[SPG_BATCH_SIZE];
    spg_point points[SPG_BATCH_SIZE]; // in stage pixels

    spg_canvas canvas;
    spg_pass pass;
    spg_point corner;
    uint32_t next;
} spg_centres;

// The rectangle's sides are in order, and it includes them.
void spg_centres_begin(spg_centres *centres, spg_stage *stage, const spg_layer_data *layer,
                       spg_rect rect);
bool spg_centres_next(spg_centres *centres);
