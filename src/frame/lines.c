#include "frame/lines.h"

#include "frame/trail.h"

enum {
    PART_GIVEN_LINKS,
    PART_FOUND_LINKS,
    PART_TRAILS,
    PART_ITEMS,
};

enum {
    END_SLACK = 16 // for the last vector
};

void spg_link_store_free(spg_link_store *store, spg_memory *memory) {
    spg_words_free(&store->arrays.found, memory);
    spg_memory_free(memory, store->arrays.ends);
    spg_memory_free(memory, store->grid.members);
    spg_memory_free(memory, store->grid.buckets);
}

// Lines go by the items' indices, and have no use for their shape or their heading. In a density
// layer they are drawn as they are, and not counted.
static void begin_lines(spg_pass *pass) {
    spg_pipeline *pipeline = &pass->scope.pipeline;
    pass->count = pass->scope.columns[COLUMN_ORDER] ? pass->set->count : pass->count;
    pass->image = NULL;
    pipeline->style &= ~(STYLE_ROUND | STYLE_ORIENT | STYLE_STRETCH | STYLE_LENS | STYLE_STROKE);
    pipeline->shape = 0;
    if (pass->tone) {
        pass->tone = NULL;
        pass->blend = SPG_BLEND_NORMAL;
        pass->scope.view[VIEW_OPACITY] = pass->tone_opacity;
    }
}

static spg_status find_ends(spg_link_store *store, const spg_world *world, spg_pass *pass) {
    SPG_TRY(spg_memory_reserve(world->memory, (void *)&store->arrays.ends,
                               store->end_count + pass->count + 1 + END_SLACK, sizeof(spg_end)));
    pass->scope.first_end = store->end_count;
    world->timeline.evaluator->find_ends(&pass->scope, pass->count,
                                         store->arrays.ends + store->end_count);
    store->end_count += pass->count + 1;
    return SPG_OK;
}

static spg_status give_links(const spg_pass_walk *walk, spg_pass *pass) {
    const spg_links *links = &pass->owner->links;
    pass->scope.pipeline.style |= STYLE_LINKS;
    pass->scope.link_arrays = &walk->links->arrays;
    pass->scope.first_link = links->address;
    pass->scope.view[VIEW_LINK_COLORED] = links->colored;
    if (walk->needs_ends) {
        SPG_TRY(find_ends(walk->links, walk->canvas->world, pass));
    }
    pass->count = links->count;
    return SPG_OK;
}

// Distances are magnified as sizes are, so that zooming keeps the same links.
static spg_status find_links(const spg_pass_walk *walk, spg_pass *pass) {
    const spg_canvas *canvas = walk->canvas;
    const spg_near_links *links = &pass->owner->style.links;
    spg_link_store *store = walk->links;
    spg_scope *scope = &pass->scope;
    const double scale = scope->view[VIEW_SCALE];
    const double width = links->width > 0 ? links->width : 1;
    const spg_point pointer = spg_matrix_apply(
        &canvas->fit, (spg_point){canvas->pointer[PROPERTY_X], canvas->pointer[PROPERTY_Y]});
    scope->view[VIEW_PUSH_X] = (float)pointer.x;
    scope->view[VIEW_PUSH_Y] = (float)pointer.y;
    scope->view[VIEW_LINK_COLORED] = links->has_color;
    scope->pipeline.style |= STYLE_LINKS | STYLE_FOUND_LINKS;
    scope->link_arrays = &store->arrays;
    scope->first_link = store->arrays.found_count;
    SPG_TRY(find_ends(store, canvas->world, pass));
    const spg_search search = {.ends = store->arrays.ends + scope->first_end,
                               .count = pass->count,
                               .width = (float)canvas->width,
                               .height = (float)canvas->height,
                               .distance = (float)SPG_MIN(links->distance * scale, 1e15),
                               .pointer_distance = (float)SPG_MIN(links->pointer * scale, 1e15),
                               .pointer_strength =
                                   (float)SPG_UNIT(canvas->pointer[PROPERTY_STRENGTH]),
                               .margin = (float)SPG_MIN(width * scale + 1, 1e15),
                               .link_width = spg_float_bits((float)width),
                               .color = links->has_color ? links->color : UINT32_MAX};
    SPG_TRY(spg_neighbours_find(&store->grid, canvas->world->memory, &search, &store->arrays.found,
                                &store->arrays.found_count));
    pass->count = store->arrays.found_count - scope->first_link;
    return SPG_OK;
}

static bool has_part(const spg_pass *items, uint32_t part) {
    const spg_layer_data *layer = items->count ? items->owner : NULL;
    switch (layer ? part : PART_ITEMS) {
    case PART_GIVEN_LINKS:
        return layer->links.count > 0;
    case PART_FOUND_LINKS:
        return layer->style.links.distance + layer->style.links.pointer > 0;
    case PART_TRAILS:
        return layer->style.trail.duration > 0 && spg_pipeline_moves(&items->scope.pipeline);
    default:
        return part == PART_ITEMS;
    }
}

spg_status spg_pass_walk_next(spg_pass_walk *walk, spg_pass *pass) {
    if (!walk->part) {
        if (walk->index <= SPG_BACKGROUND_IMAGE) {
            walk->links->arrays.found_count = walk->links->end_count = 0;
        }
        spg_pass_at(&walk->items, walk->canvas, walk->index++);
    }
    uint32_t part = walk->part;
    while (!has_part(&walk->items, part)) {
        part++;
    }
    walk->part = part == PART_ITEMS ? 0 : part + 1;
    *pass = walk->items;
    if (part == PART_ITEMS) {
        return SPG_OK;
    }
    begin_lines(pass);
    if (part == PART_TRAILS) {
        spg_trail_lay_out(pass, &walk->canvas->world->timeline);
        return SPG_OK;
    }
    return part == PART_GIVEN_LINKS ? give_links(walk, pass) : find_links(walk, pass);
}
