// Which copies of effects play now, as tables from which the kernel draws the effects' layers.
#pragma once

#include "stage/world.h"

// Brings every table up to date, and numbers the passes of the layers. It writes only what has
// changed, so a frame in which no copy begins, ends or moves uploads nothing.
spg_status spg_plays_update(spg_world *world);
