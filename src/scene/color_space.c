#include "scene/color_space.h"

#include <math.h>

// From each space's linear light to sRGB's, row by row, beginning with SPG_SPACE_DISPLAY_P3. They
// follow from the primaries in CSS Color 4, with Bradford's adaptation from D50.
static const float to_linear_srgb[][9] = {
    // Display P3
    {1.22494F, -0.22494F, 0, -0.04206F, 1.04206F, 0, -0.01964F, -0.07864F, 1.09827F},
    // Adobe RGB
    {1.39836F, -0.39836F, 0, 0, 1.00000F, 0, 0, -0.04293F, 1.04293F},
    // ProPhoto
    {2.03438F, -0.72764F, -0.30675F, -0.22883F, 1.23174F, -0.00292F, -0.00856F, -0.15327F,
     1.16183F},
    // Rec. 2020
    {1.66049F, -0.58764F, -0.07285F, -0.12455F, 1.13290F, -0.00835F, -0.01815F, -0.10058F,
     1.11873F},
    // XYZ, D50
    {3.13414F, -1.61739F, -0.49066F, -0.97880F, 1.91625F, 0.03344F, 0.07196F, -0.22898F, 1.40539F},
    // XYZ, D65
    {3.24097F, -1.53738F, -0.49861F, -0.96924F, 1.87597F, 0.04156F, 0.05563F, -0.20398F, 1.05697F},
    // XYZ as shares of D50's white
    {3.02223F, -1.61739F, -0.40485F, -0.94385F, 1.91625F, 0.02759F, 0.06939F, -0.22898F, 1.15959F},
    // Oklab's cone responses
    {4.07674F, -3.30771F, 0.23097F, -1.26844F, 2.60976F, -0.34132F, -0.00420F, -0.70342F, 1.70761F},
};

static const float oklab_to_cones[9] = {1,         0.39634F, 0.21580F,  1,        -0.10556F,
                                        -0.06385F, 1,        -0.08948F, -1.29149F};

static void multiply(const float matrix[9], double channels[3]) {
    const double before[3] = {channels[0], channels[1], channels[2]};
    for (int i = 0; i < 3; i++, matrix += 3) {
        channels[i] = matrix[0] * before[0] + matrix[1] * before[1] + matrix[2] * before[2];
    }
}

static double linearise(spg_color_space space, double channel) {
    const double size = fabs(channel);
    switch (space) {
    case SPG_SPACE_DISPLAY_P3:
        return size <= 0.04045 ? channel / 12.92
                               : copysign(pow((size + 0.055) / 1.055, 2.4), channel);
    case SPG_SPACE_A98:
        return copysign(pow(size, 563.0 / 256), channel);
    case SPG_SPACE_PROPHOTO:
        return size <= 1.0 / 32 ? channel / 16 : copysign(pow(size, 1.8), channel);
    case SPG_SPACE_REC2020:
        return size < 0.08125 ? channel / 4.5
                              : copysign(pow((size + 0.0993) / 1.0993, 1 / 0.45), channel);
    case SPG_SPACE_LAB:
        return channel > 6.0 / 29 ? channel * channel * channel : (116 * channel - 16) * 27 / 24389;
    case SPG_SPACE_OKLAB:
        return channel * channel * channel;
    default:
        return channel;
    }
}

void spg_color_space_to_srgb(spg_color_space space, double channels[3]) {
    if (space == SPG_SPACE_SRGB) {
        return;
    }
    if (space == SPG_SPACE_LAB) {
        const double y = (channels[0] + 16) / 116;
        channels[0] = y + channels[1] / 500;
        channels[1] = y;
        channels[2] = y - channels[2] / 200;
    } else if (space == SPG_SPACE_OKLAB) {
        multiply(oklab_to_cones, channels);
    }
    for (int i = 0; i < 3; i++) {
        channels[i] = linearise(space, channels[i]);
    }
    if (space >= SPG_SPACE_DISPLAY_P3) {
        multiply(to_linear_srgb[space - SPG_SPACE_DISPLAY_P3], channels);
    }
    for (int i = 0; i < 3; i++) {
        channels[i] = channels[i] <= 0.0031308 ? channels[i] * 12.92
                                               : 1.055 * pow(channels[i], 1 / 2.4) - 0.055;
    }
}
