// Cuts frames out of their pages, upright and premultiplied, and packs them with their mipmaps.
// Each frame has mipmaps of its own, so none ever mixes with its neighbours.
#pragma once

#include "image/image.h"

// A level's texel among the records: where it lies on the sheet.
typedef struct spg_level {
    float x, y, width, height;
} spg_level;

// The frames have been checked, and have their defaults filled in.
spg_status spg_sheet_pack(spg_records *records, spg_image_data *image, const spg_page *pages,
                          const spg_frame *frames);

// Makes a sheet with sides of at most `side` by leaving out the finest levels. `levels` is a copy
// of the image's records, in which the first level that is kept then stands in for each of those.
spg_status spg_sheet_shrink(spg_memory *memory, const spg_image_data *image, uint32_t side,
                            spg_level *levels, spg_sheet *shrunk);
