// Picking: the stage is placed on a canvas just as large as what is asked about.
#include "frame/pass.h"
#include "stage/prepare.h"

typedef struct placed {
    uint32_t cores[SPG_BATCH_SIZE * 4], frames[SPG_BATCH_SIZE * 4], alphas[SPG_BATCH_SIZE],
        rows[SPG_BATCH_SIZE];
} placed;

static spg_items item_at(const spg_pass *pass, uint32_t turn) {
    const uint32_t *order = pass->scope.columns[COLUMN_ORDER];
    return (spg_items){{pass->layer}, spg_set_number(pass->set, order ? order[turn] : turn), 1};
}

static bool pick_in(const spg_world *world, const spg_pass *pass, spg_items *item) {
    placed room;
    const spg_spots spots = {room.cores, room.frames, room.alphas, room.rows};
    for (uint32_t end = pass->count; end > 0;) {
        const uint32_t count = SPG_MIN(end, SPG_BATCH_SIZE);
        end -= count;
        if (!world->timeline.evaluator->place(&pass->scope, end, count, &spots)) {
            continue;
        }
        for (uint32_t i = count; i-- > 0;) {
            if (room.rows[i] &&
                world->timeline.evaluator->inks(
                    &pass->scope, pass->image ? &pass->image->sheet : NULL, &spots, i)) {
                *item = item_at(pass, end + i);
                return true;
            }
        }
    }
    return false;
}

spg_status spg_stage_pick(spg_stage *stage, spg_point point, spg_items *item) {
    SPG_REQUIRE(stage, item && isfinite(point.x + point.y));
    const spg_world *world = spg_stage_prepare(stage);
    spg_canvas canvas;
    spg_canvas_begin(&canvas, stage, world->width, world->height);
    spg_canvas_crop(&canvas,
                    (spg_rect){point.x - 0.5, point.y - 0.5, point.x + 0.5, point.y + 0.5});
    *item = (spg_items){0};
    for (uint32_t index = world->layer_count; index-- > 0;) {
        spg_pass pass;
        spg_pass_of_layer(&pass, &canvas, world->stack[index]);
        if (pick_in(world, &pass, item)) {
            break;
        }
    }
    return SPG_OK;
}

spg_status spg_stage_pick_rect(spg_stage *stage, spg_rect rect, spg_items *items, uint32_t capacity,
                               uint32_t *count) {
    SPG_REQUIRE(stage, count && (items || !capacity) &&
                           isfinite(rect.left + rect.top + rect.right + rect.bottom));
    const spg_world *world = spg_stage_prepare(stage);
    // Beyond this a float could not tell pixels apart.
    const double far = 4e6;
    const double left = SPG_MAX(SPG_MIN(rect.left, rect.right), -far);
    const double top = SPG_MAX(SPG_MIN(rect.top, rect.bottom), -far);
    spg_canvas canvas;
    spg_canvas_begin(&canvas, stage, world->width, world->height);
    spg_canvas_crop(&canvas, (spg_rect){left, top, SPG_MAX(rect.left, rect.right),
                                        SPG_MAX(rect.top, rect.bottom)});
    placed room;
    const spg_spots spots = {room.cores, room.frames, room.alphas, room.rows};
    *count = 0;
    for (uint32_t index = 0; index < world->layer_count; index++) {
        spg_pass pass;
        spg_pass_of_layer(&pass, &canvas, world->stack[index]);
        pass.scope.untrimmed = true;
        for (uint32_t first = 0; first < pass.count; first += SPG_BATCH_SIZE) {
            uint32_t size = SPG_MIN(pass.count - first, SPG_BATCH_SIZE);
            size = world->timeline.evaluator->place(&pass.scope, first, size, &spots) ? size : 0;
            for (size_t i = 0; i < size; i++) {
                const float x = room.rows[i] ? spg_bits_float(room.cores[i * 4]) : -1;
                const float y = room.rows[i] ? spg_bits_float(room.cores[i * 4 + 1]) : -1;
                if (x >= 0 && y >= 0 && x <= canvas.width && y <= canvas.height &&
                    (*count)++ < capacity) {
                    items[*count - 1] = item_at(&pass, first + (uint32_t)i);
                }
            }
        }
    }
    return SPG_OK;
}
