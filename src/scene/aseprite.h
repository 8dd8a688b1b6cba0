// Aseprite's tags and slices, which count frames as its timeline does.
#pragma once

#include "scene/image.h"

// Reads those in a file's `meta`. The file's frames are `count` of the draft's from `first`.
void spg_aseprite_read(spg_reader *reader, spg_image_draft *draft, const spg_node *meta,
                       uint32_t first, uint32_t count);
