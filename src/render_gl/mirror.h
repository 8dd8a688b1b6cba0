// Textures that mirror the stage's data. Each is an array of pages 2048 wide, so that it holds any
// amount on any GPU, and is brought up to date block by block.
#pragma once

#include "items/set.h"
#include "render_gl/device.h"

typedef struct spg_mirror {
    spg_storage texture;
    uint32_t unit;
    uint32_t owner;  // the generation of what it mirrors; 0 before the first upload
    uint32_t layout; // of that, when the texture was made
    uint32_t seen;   // the epoch up to which it has every edit
} spg_mirror;

// Each of these leaves the texture bound to its unit.
spg_status spg_mirror_texels(spg_device *device, spg_mirror *mirror, uint32_t unit, uint32_t owner,
                             const spg_words *texels, uint32_t used);

// The stored columns that the kernel reads, and then the slots, each `capacity` words long.
spg_status spg_mirror_set(spg_device *device, spg_mirror *mirror, uint32_t owner,
                          const spg_set *set);

void spg_mirror_free(spg_device *device, spg_mirror *mirror);
