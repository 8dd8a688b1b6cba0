#include "stage/data_view.h"

#include "anim/motion_keys.h"
#include "tracks/columns.h"
#include "tracks/sample.h"
#include "tracks/slots.h"

static const spg_rect no_extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static void widen(spg_rect *extent, uint32_t axis, double position) {
    double *low = axis == PROPERTY_X ? &extent->left : &extent->top;
    double *high = axis == PROPERTY_X ? &extent->right : &extent->bottom;
    if (isfinite(position)) {
        *low = SPG_MIN(position, *low);
        *high = SPG_MAX(position, *high);
    }
}

// A view that is on its way fits the items that will be there when it arrives.
static spg_rect measure_items(const spg_timeline *timeline, const spg_layer_data *layer,
                              const spg_selection *items, spg_rect extent) {
    const bool gliding = spg_data_view_is_gliding(timeline, layer);
    spg_scope scope;
    spg_batch batch;
    spg_scope_of_set(&scope, timeline, items->set);
    if (gliding) {
        spg_store_ticks(scope.now, 1, layer->glide.arrival);
    }
    scope.wanted = 1U << PROPERTY_X | 1U << PROPERTY_Y;
    spg_batch_begin(&batch, items->first, items->first + items->count);
    while (spg_batch_next(&batch, timeline->evaluator, &scope)) {
        for (uint32_t i = 0; i < batch.count; i++) {
            const double x = spg_batch_number(&batch, PROPERTY_X, i);
            const double y = spg_batch_number(&batch, PROPERTY_Y, i);
            if (isfinite(x + y) && spg_set_has(items->set, batch.first + i) &&
                (!gliding || batch.values[SPG_BATCH_PRESENT][i])) {
                widen(&extent, PROPERTY_X, x);
                widen(&extent, PROPERTY_Y, y);
            }
        }
    }
    return extent;
}

// Arrays are data, and so is a number that an edit sends items to. Random keys, and the numbers in
// a scene's keys, are not: they are how items fly in from outside the view, or scatter out of it.
static void measure_keys(const spg_timeline *timeline, uint32_t index, uint32_t axis,
                         spg_rect *extent) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_compiled_key key;
    for (uint32_t k = 0; spg_motion_key(&timeline->records, instance->motion, axis, k, &key); k++) {
        if (key.kind == KIND_CONSTANT && (instance->live || key.is_array)) {
            widen(extent, axis, spg_remainder_join(key.word, key.remainder));
        }
        if (key.kind != KIND_COLUMN || !key.is_array) {
            continue;
        }
        const uint32_t *words = spg_columns_at(timeline, instance, key.word, instance->first);
        const uint32_t *remainders =
            key.precise ? spg_columns_at(timeline, instance, key.remainder, instance->first) : NULL;
        for (uint32_t i = 0; i < instance->count; i++) {
            if (instance->users == instance->count ||
                spg_slots_hold(instance->set, instance->first + i, index)) {
                widen(extent, axis, spg_remainder_join(words[i], remainders ? remainders[i] : 0));
            }
        }
    }
}

// A live track that is over has brought its items where they are, and has nothing to add.
// Nor has a tween that will be over when the view arrives.
static void measure_tracks(const spg_timeline *timeline, spg_layer_data *layer) {
    for (uint32_t index = layer->items.first_instance; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        const bool foreseen = instance->state & TRACK_TO && !instance->composition &&
                              spg_data_view_is_gliding(timeline, layer);
        const double time =
            foreseen ? layer->glide.arrival : spg_composition_now(timeline, instance->composition);
        const bool over = instance->live && spg_instance_finish(instance) <= time;
        for (uint32_t axis = PROPERTY_X; axis <= PROPERTY_Y && !over; axis++) {
            if (instance->mode == SPG_MODE_REPLACE && instance->properties >> axis & 1) {
                measure_keys(timeline, index, axis, &layer->extent);
            }
        }
        index = instance->chains[SPG_CHAIN_SET].next;
    }
}

// Items that all lie at one coordinate, or none at all, have no scale of their own. They take that
// of the other end of the view's move. Without one, they get a view one unit wide, or as narrow as
// doubles can still tell apart.
static void pad(double *first, double *second, double padding, bool flip, spg_view_axis *from) {
    const double low = isfinite(*first) ? *first : from->middle;
    const double high = isfinite(*first) ? *second : from->middle;
    const double room =
        spg_data_view_is_point(low, high)
            ? SPG_MAX(from->width != 0 ? fabs(from->width) / 2 : 0.5, fabs(low) * 1e-13)
            : (high - low) * padding;
    *(flip ? second : first) = low - room;
    *(flip ? first : second) = high + room;
    from->width = from->width != 0 ? from->width : *second - *first;
}

void spg_data_view_update(const spg_timeline *timeline, spg_layer_data *layer) {
    spg_layer_style *style = &layer->style;
    if (!style->data_view.on) {
        return;
    }
    if (layer->items.extent_stale) {
        const spg_selection all = spg_select_all(&layer->items);
        layer->extent = measure_items(timeline, layer, &all, no_extent);
        measure_tracks(timeline, layer);
        layer->items.extent_stale = false;
    }
    spg_glide none = {0};
    spg_view_axis *from = (spg_data_view_is_gliding(timeline, layer) ? &layer->glide : &none)->from;
    style->view = layer->extent;
    pad(&style->view.left, &style->view.right, style->data_view.padding, style->data_view.flip_x,
        &from[PROPERTY_X]);
    pad(&style->view.top, &style->view.bottom, style->data_view.padding, style->data_view.flip_y,
        &from[PROPERTY_Y]);
}

void spg_data_view_invalidate(spg_timeline *timeline, spg_set *set) {
    set->extent_stale = true;
    timeline->sets_stale |= set->magnified;
}

// Where tracks move items, the extent belongs to the moment at which it was measured, and cannot
// be patched at another.
static bool can_patch(spg_timeline *timeline, spg_layer_data *layer, const spg_selection *items) {
    const spg_pipeline *pipeline = &layer->items.pipeline;
    if (!layer->style.data_view.on) {
        return false;
    }
    timeline->sets_stale = true;
    layer->items.extent_stale |=
        spg_pipeline_moves(pipeline) || items->count > layer->items.count / 2;
    return !layer->items.extent_stale;
}

void spg_data_view_forget(spg_timeline *timeline, spg_layer_data *layer,
                          const spg_selection *items) {
    if (can_patch(timeline, layer, items)) {
        const spg_rect own = measure_items(timeline, layer, items, no_extent);
        const spg_rect *all = &layer->extent;
        layer->items.extent_stale = own.left <= all->left || own.top <= all->top ||
                                    own.right >= all->right || own.bottom >= all->bottom;
    }
}

void spg_data_view_include(spg_timeline *timeline, spg_layer_data *layer,
                           const spg_selection *items) {
    if (can_patch(timeline, layer, items)) {
        layer->extent = measure_items(timeline, layer, items, layer->extent);
    }
}
