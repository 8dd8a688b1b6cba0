// A wave is the chunks that are placed together, and then painted band by band.
#pragma once

#include "render_cpu/bands.h"
#include "render_cpu/chunk.h"

typedef struct spg_wave {
    spg_chunk *chunks;
    uint32_t count;
    bool first, last; // of its frame
} spg_wave;

// Paints its part of band number `index` on `band`, which is that band or a density layer's counts
// for it. `scratch` has room for a strip, unless all passes are painted directly.
void spg_wave_paint(const spg_wave *wave, const spg_bands *bands, uint32_t index, spg_band *band,
                    uint32_t *scratch);
