// The colour spaces of CSS Color 4, each brought to sRGB.
#pragma once

// In the order of color()'s names in color.c, and then those that have functions of their own.
typedef enum spg_color_space {
    SPG_SPACE_SRGB_LINEAR,
    SPG_SPACE_SRGB,
    SPG_SPACE_DISPLAY_P3,
    SPG_SPACE_A98,
    SPG_SPACE_PROPHOTO,
    SPG_SPACE_REC2020,
    SPG_SPACE_XYZ_D50,
    SPG_SPACE_XYZ_D65,
    SPG_SPACE_LAB,   // lightness from 0 to 100
    SPG_SPACE_OKLAB, // from 0 to 1
} spg_color_space;

// Converts three channels in place. The results may lie outside 0 to 1.
void spg_color_space_to_srgb(spg_color_space space, double channels[3]);
