// Reading items, the camera, the pointer and layers as they are now.
#include "frame/pass.h"
#include "stage/layer.h"
#include "stage/prepare.h"
#include "stage/target.h"
#include "tracks/sample.h"

spg_status spg_target_get(spg_stage *stage, spg_target target, spg_property property,
                          double *value) {
    SPG_REQUIRE(stage, value);
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    SPG_TRY(spg_target_check(target.kind, property, &stage->memory->error));
    const spg_property_info *info = spg_property_describe(property);
    if (!spg_target_owns(target.kind, property)) {
        return SPG_INVALID(&stage->memory->error, "%s: is a property of items",
                           spg_property_name(property));
    }
    double values[PROPERTY_COUNT];
    spg_set_sample_single(&spg_stage_prepare(stage)->timeline, resolved.own.set, values);
    *value = values[info->first];
    if (info->rule == SPG_RULE_UNIT) {
        *value = SPG_UNIT(*value);
    }
    return SPG_OK;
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
    *item = (spg_items){layer, spg_set_number(&data->items, spg_selection_skip(&all, index)), 1};
    return SPG_OK;
}

static spg_item_state state_of(const spg_set *set, const spg_batch *batch, uint32_t i) {
    float values[PROPERTY_COLOR];
    for (uint32_t property = 0; property < PROPERTY_COLOR; property++) {
        values[property] = spg_bits_float(batch->values[property][i]);
    }
    const spg_color color = batch->values[PROPERTY_COLOR][i];
    return (spg_item_state){spg_set_number(set, batch->first + i),
                            spg_batch_number(batch, PROPERTY_X, i),
                            spg_batch_number(batch, PROPERTY_Y, i),
                            SPG_MAX(values[PROPERTY_SIZE], 0),
                            values[PROPERTY_SCALE_X],
                            values[PROPERTY_SCALE_Y],
                            values[PROPERTY_ROTATION],
                            SPG_UNIT(values[PROPERTY_ALPHA]),
                            batch->values[SPG_BATCH_FRAME][i],
                            color == MISSING_COLOR ? 0 : color,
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
    // The remainders of positions count here even where they are too small to show.
    pass.scope.pipeline.style |= items->set->has_remainders ? STYLE_PRECISE : 0;
    spg_batch batch;
    spg_batch_begin(&batch, spg_selection_skip(items, skip), items->first + items->count);
    spg_row row = spg_selection_begin(items);
    while (read < capacity &&
           spg_batch_next(&batch, canvas.world->timeline.evaluator, &pass.scope)) {
        for (uint32_t i = 0; i < batch.count && read < capacity; i++) {
            if (spg_selection_step(items, batch.first + i, &row)) {
                states[read++] = state_of(items->set, &batch, i);
            }
        }
    }
    if (count) {
        *count = read;
    }
    return SPG_OK;
}

spg_status spg_items_read(spg_stage *stage, spg_target target, spg_property property,
                          double *values) {
    spg_resolved resolved;
    SPG_TRY(spg_target_resolve(stage->world, target, &resolved));
    SPG_TRY(spg_target_check(target.kind, property, &stage->memory->error));
    const spg_property_info *info = spg_property_describe(property);
    const spg_timeline *timeline = &spg_stage_prepare(stage)->timeline;
    const spg_selection *items = &resolved.items;
    spg_scope scope;
    spg_scope_of_set(&scope, timeline, items->set);
    scope.pipeline.features = (scope.pipeline.features & ~FEATURE_LAUNCH) | FEATURE_SEVERAL;
    scope.wanted = 1U << info->first;
    scope.replace_only = true;
    spg_row row = spg_selection_begin(items);
    spg_batch batch;
    spg_batch_begin(&batch, items->first, items->first + items->count);
    while (spg_batch_next(&batch, timeline->evaluator, &scope)) {
        for (uint32_t i = 0; i < batch.count; i++) {
            if (spg_selection_step(items, batch.first + i, &row)) {
                const double number = spg_batch_number(&batch, info->first, i);
                const double held = info->rule == SPG_RULE_NOT_NEGATIVE && number < 0 ? 0 : number;
                values[row.index] = property == SPG_COLOR ? batch.values[PROPERTY_COLOR][i] : held;
            }
        }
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
    *point =
        to_stage ? spg_matrix_apply(&pass.matrix, *point) : spg_matrix_undo(&pass.matrix, *point);
    return SPG_OK;
}

spg_status spg_layer_from_stage(spg_stage *stage, spg_layer layer, spg_point *point) {
    return convert(stage, layer, point, false);
}

spg_status spg_layer_to_stage(spg_stage *stage, spg_layer layer, spg_point *point) {
    return convert(stage, layer, point, true);
}
