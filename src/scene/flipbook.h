// Animations of an image: those of its atlas, and those that a description adds.
#pragma once

#include "scene/image.h"

#define SPG_FRAME_DURATION 100 // milliseconds, where nothing gives another

// Adds an animation from a list of frames' names or numbers.
void spg_flipbook_from_list(spg_reader *reader, spg_image_draft *draft, const spg_node *list);

// Adds one of Aseprite's frameTags, whose numbers count from the frame `base`.
void spg_flipbook_from_tag(spg_reader *reader, spg_image_draft *draft, const spg_node *tag,
                           uint32_t base);

// Adds those of an `animations` field, which may be absent, and "all".
void spg_flipbooks_read(spg_reader *reader, spg_image_draft *draft, const spg_node *animations);
