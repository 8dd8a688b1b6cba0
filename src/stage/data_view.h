// A view that follows a layer's data. It fits the items as they were at the last edit of a
// position, and the positions that their tracks are to pass through. While a tween moves the whole
// layer, it fits where the items will arrive, and stage/glide.c moves it there.
#pragma once

#include "stage/world.h"

static inline bool spg_data_view_is_gliding(const spg_timeline *timeline,
                                            const spg_layer_data *layer) {
    return layer->glide.instance && spg_composition_now(timeline, 0) < layer->glide.arrival;
}

// Whether an extent has no width along an axis, or is empty.
static inline bool spg_data_view_is_point(double low, double high) {
    return !(high - low > 1e-29);
}

// Notes that any of a set's positions may have changed.
void spg_data_view_invalidate(spg_timeline *timeline, spg_set *set);

// An edit to a few items need not measure the others. Call the first before items move or go, and
// the second after they have moved or come.
void spg_data_view_forget(spg_timeline *timeline, spg_layer_data *layer,
                          const spg_selection *items);
void spg_data_view_include(spg_timeline *timeline, spg_layer_data *layer,
                           const spg_selection *items);

// Measures what is stale, and sets the style's view. The from-values must be up to date.
void spg_data_view_update(const spg_timeline *timeline, spg_layer_data *layer);
