// Colours as both renderers blend them.
#pragma once

#include <spangle/color.h>

static inline uint32_t spg_premultiply(spg_color color) {
    const uint32_t alpha = color >> 24;
    const uint32_t red_blue = (color & 0xff00ff) * alpha + 0x800080;
    const uint32_t green = (color >> 8 & 0xff) * alpha + 0x80;
    return ((red_blue + (red_blue >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((green + (green >> 8)) & 0xff00) | alpha << 24;
}
