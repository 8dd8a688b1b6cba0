// Layers, and the camera and the pointer, which take values and tracks as layers do.
#pragma once

#include "scene/form.h"

// On failure the stage is left without it.
spg_layer spg_layer_read(spg_reader *reader, const spg_node *node);

// Reads a scene's `camera` or `pointer`, which may be absent.
void spg_fixture_read(spg_reader *reader, const spg_node *node, spg_target target);
