// The fields that say how a layer is drawn.
#pragma once

#include "scene/form.h"

// Changes those that are given. A view that fits the items is left for spg_style_fit().
void spg_style_read(spg_reader *reader, const spg_target_fields *fields, spg_layer_style *style);

// Whether a `view` field asks to fit the items.
bool spg_style_fits_items(const spg_node *view);

// Sets the style's view around `extent` and the layer's items as they are now.
void spg_style_fit(spg_reader *reader, const spg_node *view, spg_layer layer, spg_rect extent,
                   spg_layer_style *style);

#define SPG_NO_EXTENT ((spg_rect){INFINITY, INFINITY, -INFINITY, -INFINITY})
