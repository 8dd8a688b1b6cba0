// Picking: the stage is placed on a canvas just as large as what is asked about.
#include "frame/placed.h"
#include "frame/rest.h"
#include "stage/prepare.h"

// The search for the item at the middle of a canvas, or else the one nearest to it.
typedef struct search {
    const spg_world *world;
    const spg_layer_data *layer;
    spg_pass pass;
    double radius;
    double gap; // from the point to `found`; negative once that has ink there
    spg_items found;
} search;

// From a point to a spot's disc or its box, which is 0 inside.
static double gap_to(const spg_pass *pass, const spg_spots *spots, size_t i, spg_point offset) {
    const float *lens = pass->scope.view + VIEW_LENS;
    offset = spg_matrix_undo(&(spg_matrix){lens[0], lens[1], lens[2], lens[3]}, offset);
    const double x = offset.x;
    const double y = offset.y;
    const double half_width = fabsf(spg_bits_float(spots->cores[i * 4 + 2]));
    if (spg_pass_is_round(pass)) {
        return SPG_MAX(sqrt(x * x + y * y) - half_width, 0);
    }
    const uint32_t *frame = spots->frames + i * 4;
    const double cosine = spg_bits_float(frame[1]);
    const double sine = spg_bits_float(frame[2]);
    const double across = SPG_MAX(fabs(x * cosine + y * sine) - half_width, 0);
    const double down = SPG_MAX(fabs(y * cosine - x * sine) - fabsf(spg_bits_float(frame[0])), 0);
    return sqrt(across * across + down * down);
}

// Looks at some turns from the last. Gives the one that has ink at the point, plus 1, or else 0.
static uint32_t look_at(search *s, uint32_t first, uint32_t count) {
    const spg_pass *pass = &s->pass;
    const spg_evaluator *evaluator = s->world->timeline.evaluator;
    spg_placed room;
    const spg_spots spots = spg_placed_spots(&room);
    for (size_t i = evaluator->place(&pass->scope, first, count, &spots) ? count : 0; i-- > 0;) {
        if (!room.rows[i]) {
            continue;
        }
        // Ink is tested at the middle of the canvas's first pixel.
        const float x = spg_bits_float(room.cores[i * 4]) - (float)s->radius;
        const float y = spg_bits_float(room.cores[i * 4 + 1]) - (float)s->radius;
        room.cores[i * 4] = spg_float_bits(x);
        room.cores[i * 4 + 1] = spg_float_bits(y);
        const double gap = gap_to(pass, &spots, i, (spg_point){x - 0.5, y - 0.5});
        const bool hit =
            gap < 2 && evaluator->inks(&pass->scope, pass->image ? &pass->image->sheet : NULL,
                                       &spots, (uint32_t)i);
        if (hit || (gap < s->gap && gap <= s->radius && s->radius > 0)) {
            s->gap = hit ? -1 : gap;
            s->found = (spg_items){
                {s->layer->id},
                spg_set_number(&s->layer->items, spg_pass_index(pass, first + (uint32_t)i)),
                1};
        }
        if (hit) {
            return first + (uint32_t)i + 1;
        }
    }
    return 0;
}

// The box of the layer's x and y from which an item can reach the canvas, and a float's step more.
static void find_box(const spg_pass *pass, double side, float box[4]) {
    const double reach = pass->scope.reach;
    spg_rect all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        const spg_point at =
            spg_matrix_undo(&pass->matrix, (spg_point){corner & 1 ? side + reach : -reach,
                                                       corner & 2 ? side + reach : -reach});
        all = (spg_rect){SPG_MIN(all.left, at.x), SPG_MIN(all.top, at.y), SPG_MAX(all.right, at.x),
                         SPG_MAX(all.bottom, at.y)};
    }
    const double sides[] = {all.left, all.top, all.right, all.bottom};
    for (int i = 0; i < 4; i++) {
        box[i] = (float)(sides[i] + fabs(sides[i]) * (i < 2 ? -0x1p-22 : 0x1p-22));
    }
}

static void look_in(search *s, spg_layer_data *layer, double side) {
    spg_rest rest;
    if (layer->effect || !spg_rest_find(s->world, layer, &s->pass, &rest)) {
        for (uint32_t end = s->pass.count; end > 0 && s->gap >= 0;) {
            const uint32_t count = SPG_MIN(end, SPG_BATCH_SIZE);
            look_at(s, end -= count, count);
        }
        return;
    }
    float box[4];
    find_box(&s->pass, side, box);
    // Unless some were brought to the front, the first hit from the end is the topmost.
    const uint32_t *turns = layer->items.columns[SPG_COLUMN_TURN].words.data;
    uint32_t covered = 0;
    for (uint32_t index = layer->items.count;
         (turns || !covered) && (index = spg_rest_search(rest, box, index)) != UINT32_MAX;) {
        const uint32_t turn = turns ? turns[index] : index;
        if (turn >= covered && spg_set_has(&layer->items, index)) {
            const uint32_t hit = look_at(s, turn, 1);
            covered = SPG_MAX(covered, hit);
        }
    }
}

spg_status spg_stage_pick_near(spg_stage *stage, spg_point point, double radius, spg_items *item) {
    SPG_REQUIRE(stage, item && isfinite(point.x + point.y));
    if (!(radius >= 0)) {
        return SPG_INVALID(&stage->memory->error, "radius: expected a number from 0");
    }
    SPG_TRY(spg_stage_prepare_frame(stage));
    const spg_world *world = stage->world;
    search s = {world, .radius = SPG_MIN(radius, SPG_MAX_OUTPUT_SIDE), .gap = INFINITY};
    const double half = s.radius + 0.5;
    spg_canvas canvas;
    spg_canvas_begin(&canvas, stage, world->width, world->height);
    spg_canvas_crop(&canvas,
                    (spg_rect){point.x - half, point.y - half, point.x + half, point.y + half});
    for (uint32_t index = world->layer_count; index-- > 0 && s.gap >= 0;) {
        s.layer = world->stack[index];
        for (uint32_t pass = spg_layer_pass_count(s.layer); pass-- > 0 && s.gap >= 0;) {
            spg_pass_to_draw(&s.pass, &canvas, s.layer, pass);
            look_in(&s, world->stack[index], 2 * half);
        }
    }
    *item = s.found;
    return SPG_OK;
}

spg_status spg_stage_pick(spg_stage *stage, spg_point point, spg_items *item) {
    return spg_stage_pick_near(stage, point, 0, item);
}

spg_status spg_stage_pick_rect(spg_stage *stage, spg_rect rect, spg_items *items, uint32_t capacity,
                               uint32_t *count) {
    SPG_REQUIRE(stage, count && (items || !capacity) &&
                           isfinite(rect.left + rect.top + rect.right + rect.bottom));
    const spg_rect ordered = {SPG_MIN(rect.left, rect.right), SPG_MIN(rect.top, rect.bottom),
                              SPG_MAX(rect.left, rect.right), SPG_MAX(rect.top, rect.bottom)};
    *count = 0;
    for (uint32_t index = 0; index < stage->world->layer_count; index++) {
        const spg_layer_data *layer = stage->world->stack[index];
        spg_centres centres;
        spg_centres_begin(&centres, stage, layer, ordered);
        while (spg_centres_next(&centres)) {
            for (uint32_t i = 0; i < centres.count; i++) {
                if ((*count)++ < capacity) {
                    items[*count - 1] = (spg_items){
                        {layer->id}, spg_set_number(&layer->items, centres.indices[i]), 1};
                }
            }
        }
    }
    return SPG_OK;
}
