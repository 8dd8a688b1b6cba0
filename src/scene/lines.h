// A layer's `trail`, `links` and `stroke`.
#pragma once

#include "scene/form.h"

// Reads those that are part of its style. Links by index turn those by distance off.
void spg_lines_read_style(spg_reader *reader, const spg_target_fields *fields,
                          spg_layer_style *style);

// The links by index that a `links` field gives, in scratch memory; NULL if it gives none.
const spg_links_desc *spg_links_read(spg_reader *reader, const spg_node *node);
