// What the rest of the stage needs of layers.
#pragma once

#include "stage/world.h"

// Begins a public call on a layer.
spg_status spg_layer_open(spg_stage *stage, spg_layer layer, spg_layer_data **data);

// Ends its tracks and frees it. Its place in the stack and the pool is the caller's to clear.
void spg_layer_free(spg_world *world, spg_layer_data *layer);
