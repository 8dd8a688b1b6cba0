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
        spg_lasso_mark(&lasso, centres.points, centres.indices, centres.count, marks);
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

static uint32_t collect(const spg_set *set, const bool *marks, bool by_rank, bool wanted,
                        spg_selected to) {
    const uint32_t *dead = set->columns[COLUMN_DEAD].words.data;
    const spg_column offsets = set->columns[COLUMN_NUMBER_OFFSET];
    const bool huge = set->next_number >> 32;
    uint32_t count = 0;
    for (uint32_t index = 0, rank = 0, end = set->count; index < end; index++) {
        if (dead && dead[index]) {
            continue;
        }
        // Writing each and counting only some has no branch to mispredict.
        if (to.numbers) {
            to.numbers[count] =
                huge ? spg_set_number(set, index)
                     : index + (offsets.words.data ? offsets.words.data[index] : offsets.constant);
        }
        if (to.indices) {
            to.indices[count] = rank;
        }
        count += marks[by_rank ? rank : index] == wanted;
        rank++;
    }
    return count;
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
    selected->count = status == SPG_OK ? collect(set, marks, query->indices, wanted, *selected) : 0;
    spg_memory_free(stage->memory, marks);
    return status;
}
