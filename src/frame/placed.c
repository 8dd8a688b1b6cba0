#include "frame/placed.h"

// Beyond this a float could not tell pixels apart.
#define FARTHEST 4e6

void spg_centres_begin(spg_centres *centres, spg_stage *stage, const spg_layer_data *layer,
                       spg_rect rect) {
    rect.left = SPG_MIN(SPG_MAX(rect.left, -FARTHEST), FARTHEST);
    rect.top = SPG_MIN(SPG_MAX(rect.top, -FARTHEST), FARTHEST);
    spg_canvas_begin(&centres->canvas, stage, stage->world->width, stage->world->height);
    spg_canvas_crop(&centres->canvas, rect);
    spg_pass_of_layer(&centres->pass, &centres->canvas, layer);
    centres->pass.scope.untrimmed = true;
    centres->corner = (spg_point){rect.left, rect.top};
    centres->next = 0;
}

bool spg_centres_next(spg_centres *centres) {
    const spg_pass *pass = &centres->pass;
    const spg_canvas *canvas = &centres->canvas;
    const uint32_t first = centres->next;
    if (first >= pass->count) {
        return false;
    }
    const uint32_t *order = pass->scope.columns[COLUMN_ORDER];
    spg_placed room;
    memset(room.cores, 0, sizeof room.cores);
    const spg_spots spots = spg_placed_spots(&room);
    uint32_t size = SPG_MIN(pass->count - first, SPG_BATCH_SIZE);
    centres->next += size;
    size = canvas->world->timeline.evaluator->place(&pass->scope, first, size, &spots) ? size : 0;
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        // It has no branch to mispredict, so it also reads the spots that were not written.
        const float x = spg_bits_float(room.cores[i * 4]);
        const float y = spg_bits_float(room.cores[i * 4 + 1]);
        centres->indices[count] = order ? order[first + i] : first + (uint32_t)i;
        centres->points[count] = (spg_point){centres->corner.x + x, centres->corner.y + y};
        count += (room.rows[i] != 0) & (x >= 0) & (y >= 0) & (x <= canvas->width) &
                 (y <= canvas->height);
    }
    centres->count = count;
    return true;
}
