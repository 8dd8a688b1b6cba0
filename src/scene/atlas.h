// Atlases as tools export them. Members that say nothing about frames are ignored.
#pragma once

#include "scene/image.h"

// Adds the pages, frames and animations of an atlas and of those it links to. `picture`, if given,
// replaces its first page.
void spg_atlas_read(spg_reader *reader, spg_image_draft *draft, const spg_node *source,
                    const spg_node *picture);
