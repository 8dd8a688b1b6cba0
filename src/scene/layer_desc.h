// A layer's description as a descriptor, with the effect that it may have.
#pragma once

#include "scene/form.h"

// Reads `count` and `data` as well, since values depend on them. `values` must be zeroed.
void spg_values_read(spg_reader *reader, const spg_target_fields *fields, spg_values *values);

// Fills `fields` and the zeroed `layer`, and leaves the layer as the reader's subject.
void spg_layer_describe_from(spg_reader *reader, const spg_node *node, spg_target_fields *fields,
                             spg_effect_layer *layer);
