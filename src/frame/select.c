// Choosing some of a layer's items.
#include "frame/lasso.h"
#include "frame/placed.h"
#include "stage/layer.h"
#include "stage/target.h"

// Each of these sets `marks`, which has one for each index in the layer's set.

static spg_status mark_polygon(spg_stage *stage, const spg_layer_data *layer,
                               const spg_query *query, bool *marks) {
    for (uint32_t i = 0; i < query->corner_count; i++) {
        if (!(fabs(query->corners[i].x) + fabs(query->corners[i].y) < 1e100)) {
            return SPG_INVALID(&stage->memory->error, "corner %u is not two finite numbers", i);
        }
    }
    spg_lasso lasso;
    SPG_TRY(spg_lasso_init(&lasso, stage->memory, query->corners, query->corner_count));
    spg_centres centres;
    spg_centres_begin(&centres, stage, layer, lasso.box);
    while (query->corner_count > 1 && spg_centres_next(&centres)) {
        for (uint32_t i = 0; i < centres.count; i++) {
            marks[centres.indices[i]] =
                spg_lasso_holds(&lasso, centres.points[i].x, centres.points[i].y);
        }
    }
    spg_memory_free(stage->memory, lasso.starts);
    return SPG_OK;
}

// These marks go by the count of present items, and not by the set's indices.
static spg_status mark_indices(spg_error *error, const spg_set *set, const spg_query *query,
                               bool *marks) {
    for (uint32_t i = 0; i < query->index_count; i++) {
        if (query->indices[i] >= set->live) {
            return SPG_INVALID(error, "indices[%u]: %u is past the layer's %u items", i,
                               query->indices[i], set->live);
        }
        marks[query->indices[i]] = true;
    }
    return SPG_OK;
}

static spg_status mark_target(spg_world *world, const spg_layer_data *layer, spg_target target,
                              bool *marks) {
    spg_resolved resolved;
    const spg_status status = spg_target_resolve(world, target, &resolved);
    if (resolved.layer != layer) {
        return SPG_INVALID(&world->memory->error, "except: expected items of the same layer");
    }
    const spg_selection *items = &resolved.items;
    spg_row row = spg_selection_begin(items);
    for (uint32_t index = items->first; status == SPG_OK && index < items->first + items->count;
         index++) {
        marks[index] = spg_selection_step(items, index, &row);
    }
    return SPG_OK; // items that are all gone leave all others
}

spg_status spg_layer_select(spg_stage *stage, spg_layer layer, const spg_query *query,
                            spg_selected *selected) {
    static const spg_query all;
    spg_layer_data *data = NULL;
    query = query ? query : &all;
    SPG_REQUIRE(stage, selected && !!query->corners + !!query->indices + !!query->except <= 1);
    SPG_TRY(spg_layer_open(stage, layer, &data));
    const spg_set *set = &data->items;
    bool *marks = spg_memory_take(stage->memory, set->count, sizeof *marks);
    spg_status status = marks ? SPG_OK : SPG_ERROR_MEMORY;
    if (marks && query->corners) {
        status = mark_polygon(stage, data, query, marks);
    } else if (marks && query->indices) {
        status = mark_indices(&stage->memory->error, set, query, marks);
    } else if (marks && query->except) {
        status = mark_target(stage->world, data, *query->except, marks);
    }
    const bool wanted = query->corners || query->indices;
    uint32_t count = 0;
    for (uint32_t index = 0, rank = 0; status == SPG_OK && index < set->count; index++) {
        if (spg_set_has(set, index)) {
            // Writing each and counting only some has no branch to mispredict.
            if (selected->numbers) {
                selected->numbers[count] = spg_set_number(set, index);
            }
            if (selected->indices) {
                selected->indices[count] = rank;
            }
            count += marks[query->indices ? rank : index] == wanted;
            rank++;
        }
    }
    selected->count = count;
    spg_memory_free(stage->memory, marks);
    return status;
}
