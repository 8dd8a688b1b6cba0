// What the rest of the stage needs of layers.
#pragma once

#include "stage/world.h"

// Begins a public call on a layer.
spg_status spg_layer_open(spg_stage *stage, spg_layer layer, spg_layer_data **data);

// Ends its tracks and frees it. The caller takes it off the stack.
void spg_layer_free(spg_world *world, spg_layer_data *layer);

// Makes a layer that is not on the stack, and that has no effect yet. `within` is the layer whose
// effect it is a part of, or NULL.
spg_status spg_layer_make(spg_stage *stage, const spg_layer_desc *desc, spg_layer_data *within,
                          uint32_t variant_shift, spg_layer_data **layer);
