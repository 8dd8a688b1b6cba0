// A view that follows a layer's data. It fits the items as they were at the last edit of a
// position, and the positions that their tracks are to pass through.
#pragma once

#include "stage/world.h"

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
