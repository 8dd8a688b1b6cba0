// Reading items as they are now.
#include "frame/pass.h"
#include "stage/batch.h"
#include "stage/group.h"
#include "stage/layer.h"
#include "stage/target.h"

// The index of the present item that has `skip` others of the selection before it. In a whole layer
// the walk goes on from where the last one ended, so that a loop over its items stays linear.
static uint32_t skip_items(const spg_selection *items, uint32_t skip) {
    spg_set *set = items->set;
    if (set->live == set->count) {
        return items->first + SPG_MIN(skip, items->count);
    }
    const bool whole = items->count == set->count;
    uint32_t index = whole ? set->cursor : items->first;
    uint32_t rank = whole ? set->cursor_rank : 0;
    while (rank > skip) {
        rank -= spg_set_has(set, --index);
    }
    while (index < items->first + items->count && (rank < skip || !spg_set_has(set, index))) {
        rank += spg_set_has(set, index++);
    }
    if (whole) {
        set->cursor = index;
        set->cursor_rank = rank;
    }
    return index;
}

spg_status spg_layer_item(spg_stage *stage, spg_layer layer, uint32_t index, spg_items *item) {
    spg_layer_data *data = NULL;
    SPG_REQUIRE(stage, item);
    SPG_TRY(spg_layer_open(stage, layer, &data));
    if (index >= data->items.live) {
        return SPG_INVALID(&stage->memory->error, "index: %u is past the layer's %u items", index,
                           data->items.live);
    }
    const spg_selection all = spg_select_all(&data->items);
    *item = (spg_items){layer, spg_set_number(&data->items, skip_items(&all, index)), 1};
    return SPG_OK;
}

static spg_item_state state_of(const spg_set *set, const spg_batch *batch, uint32_t i) {
    float values[PROPERTY_COLOR];
    for (uint32_t property = 0; property < PROPERTY_COLOR; property++) {
        values[property] = spg_bits_float(batch->values[property][i]);
    }
    return (spg_item_state){spg_set_number(set, batch->first + i),
                            values[PROPERTY_X] + set->origin[0],
                            values[PROPERTY_Y] + set->origin[1],
                            SPG_MAX(values[PROPERTY_SIZE], 0),
                            values[PROPERTY_SCALE_X],
                            values[PROPERTY_SCALE_Y],
                            values[PROPERTY_ROTATION],
                            SPG_UNIT(values[PROPERTY_ALPHA]),
                            batch->values[SPG_BATCH_FRAME][i],
                            batch->values[PROPERTY_COLOR][i],
                            batch->values[SPG_BATCH_PRESENT][i] != 0};
}

spg_status spg_items_get(spg_stage *stage, spg_target target, uint32_t skip, spg_item_state *states,
                         uint32_t capacity, uint32_t *count) {
    SPG_REQUIRE(stage, (states || !capacity) &&
                           (target.kind == SPG_TARGET_ITEMS || target.kind == SPG_TARGET_LAYER));
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    const spg_selection *items = &resolved.items;
    spg_canvas canvas;
    spg_pass pass;
    spg_canvas_begin(&canvas, stage, stage->world->width, stage->world->height);
    spg_pass_of_layer(&pass, &canvas, resolved.layer);
    uint32_t read = 0;
    spg_batch batch = {skip_items(items, skip), items->first + items->count};
    while (read < capacity && spg_batch_next(&batch, stage->world, &pass.scope)) {
        for (uint32_t i = 0; i < batch.count && read < capacity; i++) {
            if (spg_set_has(items->set, batch.first + i)) {
                states[read++] = state_of(items->set, &batch, i);
            }
        }
    }
    if (count) {
        *count = read;
    }
    return SPG_OK;
}

static spg_status convert(spg_stage *stage, spg_layer layer, spg_point *point, bool to_stage) {
    spg_layer_data *data = NULL;
    SPG_REQUIRE(stage, point && isfinite(point->x + point->y));
    SPG_TRY(spg_layer_open(stage, layer, &data));
    spg_canvas canvas;
    spg_pass pass;
    spg_canvas_begin(&canvas, stage, stage->world->width, stage->world->height);
    spg_pass_of_layer(&pass, &canvas, data);
    const double *origin = data->items.origin;
    if (to_stage) {
        *point =
            spg_matrix_apply(&pass.matrix, (spg_point){point->x - origin[0], point->y - origin[1]});
    } else {
        *point = spg_matrix_undo(&pass.matrix, *point);
        *point = (spg_point){point->x + origin[0], point->y + origin[1]};
    }
    return SPG_OK;
}

spg_status spg_layer_from_stage(spg_stage *stage, spg_layer layer, spg_point *point) {
    return convert(stage, layer, point, false);
}

spg_status spg_layer_to_stage(spg_stage *stage, spg_layer layer, spg_point *point) {
    return convert(stage, layer, point, true);
}
