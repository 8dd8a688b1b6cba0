// One frame of an atlas, as each format spells it.
#pragma once

#include "scene/image.h"

// `frame` holds the page, the scale and the name, if that is known. These add it to the draft.
void spg_atlas_read_json_frame(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                               spg_frame frame);
void spg_atlas_read_xml_frame(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                              spg_frame frame);

// From the untrimmed frame's top left.
void spg_frame_set_pivot(spg_frame *frame, spg_point pixels);
