#include <spangle/color.h>

static double unit(double value) {
    return value > 1 ? 1 : value > 0 ? value : 0;
}

static uint32_t swap_red_and_blue(uint32_t rgb) {
    return (rgb >> 16 & 0xff) | (rgb & 0xff00) | (rgb & 0xff) << 16;
}

spg_color spg_color_pack(uint32_t tint, double alpha) {
    return swap_red_and_blue(tint) | (uint32_t)(unit(alpha) * 255 + 0.5) << 24;
}

spg_tint spg_color_unpack(spg_color color) {
    return (spg_tint){swap_red_and_blue(color), (color >> 24) / 255.0};
}
