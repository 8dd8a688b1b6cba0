// What the layers above the stage may use of it, besides the public calls.
#pragma once

#include "base/memory.h"

// Its allocator and its error message. A draft shares them with its stage.
SPG_API spg_memory *spg_stage_memory(spg_stage *stage);

// After this, setting the x and y of any of the layer's present items cannot run out of memory.
spg_status spg_layer_reserve_positions(spg_stage *stage, spg_layer layer);
