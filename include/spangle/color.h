// Colours, packed as both renderers read them.
#pragma once

#include <spangle/base.h>

// The bytes in memory are R, G, B, A, in encoded sRGB and not premultiplied.
typedef uint32_t spg_color;

typedef struct spg_tint {
    uint32_t tint; // 0xRRGGBB
    double alpha;  // 0 to 1
} spg_tint;

// Alpha is clamped to 0..1 and rounded; bits of `tint` above 0xRRGGBB are ignored.
SPG_API spg_color spg_color_pack(uint32_t tint, double alpha);
SPG_API spg_tint spg_color_unpack(spg_color color);

// Interpolates between two colours, with premultiplied alpha as in CSS.
SPG_API spg_color spg_color_mix(spg_color from, spg_color to, double fraction);
