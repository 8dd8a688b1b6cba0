// Colours as both renderers blend them.
#pragma once

#include <spangle/color.h>

uint32_t spg_premultiply(spg_color color);
