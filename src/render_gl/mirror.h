// Textures that mirror the stage's data. Each is an array of pages 2048 wide, so that it holds any
// amount on any GPU, and is brought up to date block by block.
#pragma once

#include "image/image.h"
#include "render_gl/api.h"
#include "render_gl/bindings.h"

typedef struct spg_mirror {
    uint32_t texture, unit;
    uint32_t owner;  // the generation of what it mirrors; 0 before the first upload
    uint32_t layout; // of that, when the texture was made
    uint32_t seen;   // the epoch up to which it has every edit
    size_t bytes;
} spg_mirror;

typedef struct spg_uploader {
    const spg_gl_api *api;
    spg_memory *memory;
    uint32_t largest_side;
    size_t uploaded, held;
    uint32_t bound[UNIT_COUNT]; // 0 where that is not known
} spg_uploader;

// Each of these leaves the texture bound to its unit.
spg_status spg_mirror_texels(spg_uploader *uploader, spg_mirror *mirror, uint32_t unit,
                             uint32_t owner, const spg_words *texels, uint32_t used);

// The stored columns that the kernel reads, and then the slots, each `capacity` words long.
spg_status spg_mirror_set(spg_uploader *uploader, spg_mirror *mirror, uint32_t owner,
                          const spg_set *set);

// With NULL, it binds a sheet of one texel.
spg_status spg_mirror_sheet(spg_uploader *uploader, spg_mirror *mirror,
                            const spg_image_data *image);

void spg_mirror_free(spg_uploader *uploader, spg_mirror *mirror);
