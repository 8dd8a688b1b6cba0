// The fields that say how a layer is drawn.
#pragma once

#include "scene/form.h"

// Changes those that are given.
void spg_style_read(spg_reader *reader, const spg_target_fields *fields, spg_layer_style *style);
