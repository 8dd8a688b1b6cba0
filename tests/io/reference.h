// PNG through libpng, which the library itself does not use.
#pragma once

#include "scene/support.h"

// Straight RGBA, with no gamma applied. The caller frees the pixels.
spg_page read_reference_png(const char *path);
