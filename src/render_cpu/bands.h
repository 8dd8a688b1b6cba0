// The frame as bands of rows. Each is painted in a strip of memory, which is cleared before and
// written to the host's buffer after, only where something was or is painted.
#pragma once

#include "render_cpu/painter.h"

typedef struct spg_bands {
    const spg_painter *painter;
    spg_pixels target;
    uint32_t shift, count;
    spg_band all[SPG_MAX_BANDS];
    uint32_t *strips;             // one for each band
    uint64_t used[SPG_MAX_BANDS]; // the cells of each strip that are not clear
    uint32_t clear_color;
    // Premultiplied pixels of the target's size, to clear to in place of that colour; may be NULL.
    const uint32_t *clear_image;
} spg_bands;

// Begins a frame by fitting them to the target. If that changes them, they are cleared to their
// colour again.
spg_status spg_bands_lay_out(spg_bands *bands, spg_memory *memory, const spg_pixels *target);

// Has the next frame clear and write everything.
void spg_bands_invalidate(spg_bands *bands);

// A band may borrow another's strip from its opening to its closing.
void spg_bands_open(spg_bands *bands, uint32_t index, uint32_t strip);
void spg_bands_close(spg_bands *bands, uint32_t index, uint32_t strip);

// The words that hold so many strips, and one of the strips there. Each begins on a cache line.
size_t spg_bands_strips_size(const spg_bands *bands, uint32_t count);
uint32_t *spg_bands_strip(const spg_bands *bands, uint32_t *strips, uint32_t index);

// A band's rows in other memory, for painting by this method: a mask takes half a strip, as does a
// density layer's count. Nothing is painted on it yet, and its pixels are as they were.
spg_band spg_bands_scratch(const spg_bands *bands, uint32_t index, uint32_t *pixels,
                           spg_method method);
void spg_band_clear(const spg_band *scratch);

// A mask is painted in `color`.
void spg_band_lay_over(spg_band *band, const spg_band *scratch, const spg_painter *painter,
                       spg_color color);

bool spg_bands_next_region(const spg_bands *bands, uint32_t *cursor, spg_region *region);
