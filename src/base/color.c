#include "base/color.h"

#include "base/memory.h"

static uint32_t swap_red_and_blue(uint32_t rgb) {
    return (rgb >> 16 & 0xff) | (rgb & 0xff00) | (rgb & 0xff) << 16;
}

spg_color spg_color_pack(uint32_t tint, double alpha) {
    return swap_red_and_blue(tint) | (uint32_t)(SPG_UNIT(alpha) * 255 + 0.5) << 24;
}

spg_tint spg_color_unpack(spg_color color) {
    return (spg_tint){swap_red_and_blue(color), (color >> 24) / 255.0};
}
