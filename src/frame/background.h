// Where the stage's background image lies.
#pragma once

#include "stage/world.h"

// Where an image of this size lies, as background-size and background-position say.
spg_rect spg_background_place(const spg_world *world, spg_point natural);
