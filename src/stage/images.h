// What the rest of the folder needs of the calls on images.
#pragma once

#include "stage/world.h"

// Frees an image, which may be NULL, if a newer one has replaced it and nothing uses it any more.
void spg_world_sweep_image(spg_world *world, spg_image_data *image);
