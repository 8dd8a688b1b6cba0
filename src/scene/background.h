// Backgrounds, sized and placed in the words of CSS.
#pragma once

#include "scene/reader.h"

// An absent background is transparent.
void spg_background_read(spg_reader *reader, const spg_node *node);
