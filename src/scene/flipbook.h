// Animations of an image: those of its atlas, and those that a description adds.
#pragma once

#include "scene/image.h"

#define SPG_FRAME_DURATION 100 // milliseconds, where nothing gives another

// These two add an atlas's own animations. They turn a mistake into a warning, one that reading
// has just failed on too.

// From a list of frames' names or numbers.
void spg_flipbook_from_list(spg_reader *reader, spg_image_draft *draft, const spg_node *list);

// From one of Aseprite's frameTags, which plays `count` frames from `first`.
void spg_flipbook_from_tag(spg_reader *reader, spg_image_draft *draft, const spg_node *tag,
                           uint32_t first, uint32_t count);

// Adds those of an `animations` field, which may be absent, and "all".
void spg_flipbooks_read(spg_reader *reader, spg_image_draft *draft, const spg_node *animations);
