#include "frame/canvas.h"

#include "base/color.h"
#include "stage/prepare.h"
#include "tracks/sample.h"

spg_status spg_canvas_check(spg_stage *stage, uint32_t width, uint32_t height) {
    if (width - 1 < SPG_MAX_OUTPUT_SIDE && height - 1 < SPG_MAX_OUTPUT_SIDE) {
        return spg_stage_prepare_frame(stage);
    }
    return SPG_FAIL(&stage->memory->error, width && height ? SPG_ERROR_LIMIT : SPG_ERROR_INVALID,
                    "size: %ux%u is outside the limit of 1 to %u pixels a side", width, height,
                    SPG_MAX_OUTPUT_SIDE);
}

void spg_canvas_begin(spg_canvas *canvas, spg_stage *stage, double width, double height) {
    const spg_world *world = spg_stage_prepare(stage);
    const spg_point stretch = {width / world->width, height / world->height};
    *canvas = (spg_canvas){world, width, height, {stretch.x, 0, 0, stretch.y}};
    if (stage->cover) {
        const double scale = SPG_MAX(stretch.x, stretch.y);
        canvas->fit = (spg_matrix){scale,
                                   0,
                                   0,
                                   scale,
                                   (width - scale * world->width) / 2,
                                   (height - scale * world->height) / 2};
    }
    memcpy(&canvas->host, stage->transform, sizeof canvas->host);
    spg_set_sample_single(&world->timeline, &world->camera, canvas->camera);
    spg_set_sample_single(&world->timeline, &world->pointer, canvas->pointer);
}

void spg_canvas_crop(spg_canvas *canvas, spg_rect rect) {
    canvas->width = rect.right - rect.left;
    canvas->height = rect.bottom - rect.top;
    canvas->fit.x = -rect.left;
    canvas->fit.y = -rect.top;
}

uint32_t spg_canvas_clear_color(const spg_canvas *canvas) {
    return canvas->layers.first ? 0 : spg_premultiply(canvas->world->background.color);
}
