// What the rest of the folder needs of the calls on compositions.
#pragma once

#include "stage/world.h"

// Begins a public call on a composition, whose clock is then right.
spg_status spg_composition_open(spg_stage *stage, spg_composition composition,
                                spg_composition_data **data);
