// An image on the GPU: its sheet, and a table of where each level lies on it.
#pragma once

#include "image/image.h"
#include "render_gl/device.h"

typedef struct spg_sheet_mirror {
    uint32_t owner; // the generation of its image; 0 before the upload
    uint32_t width, height;
    spg_storage pixels, levels;
} spg_sheet_mirror;

// Whether the GPU can hold all of its levels. If not, coarser ones stand in for the finest.
static inline bool spg_sheet_fits(const spg_image_data *image, const spg_device *device) {
    return SPG_MAX(image->sheet.width, image->sheet.height) <= device->largest_side;
}

// Leaves both textures bound.
spg_status spg_sheet_mirror_bind(spg_sheet_mirror *mirror, spg_device *device,
                                 const spg_image_data *image, const uint32_t *records);
void spg_sheet_mirror_free(spg_sheet_mirror *mirror, spg_device *device);
