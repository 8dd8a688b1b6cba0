// What the layers above the stage may use of it, besides the public calls.
#pragma once

#include "base/memory.h"

// Its allocator and its error message. A draft shares them with its stage.
SPG_API spg_memory *spg_stage_memory(spg_stage *stage);
