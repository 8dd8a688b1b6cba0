// Compositions, their children and labels.
#pragma once

#include "scene/form.h"

// `desc` holds the parent and the default start. On failure the stage is left without it.
spg_composition spg_composition_read(spg_reader *reader, const spg_node *node,
                                     spg_composition_desc desc);

// Sets the labels of a `labels` field, which may be absent.
void spg_labels_read(spg_reader *reader, const spg_node *labels, spg_composition composition);
