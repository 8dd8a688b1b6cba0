// What the rest of the folder needs of a stage's life.
#pragma once

#include "stage/world.h"

// After listeners have been called. If one has destroyed the stage, this frees it.
void spg_stage_end_dispatch(spg_stage *stage);
