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
    const uint32_t *clear_strips; // to clear from in place of that colour; may be NULL
} spg_bands;

// Fits them to the target. If that changes them, they are cleared to their colour again.
spg_status spg_bands_lay_out(spg_bands *bands, spg_memory *memory, const spg_pixels *target);

// Has the next frame clear and write everything.
void spg_bands_invalidate(spg_bands *bands);

// A band may borrow another's strip from its opening to its closing, unless `clear_strips` is set.
void spg_bands_open(spg_bands *bands, uint32_t index, uint32_t strip);
void spg_bands_close(spg_bands *bands, uint32_t index, uint32_t strip);

// A band's rows as a plane of one float a pixel: number `plane` of those that lie at `planes`.
size_t spg_bands_plane_size(const spg_bands *bands);
spg_band spg_bands_plane(const spg_bands *bands, uint32_t index, uint32_t *planes, uint32_t plane);

void spg_plane_clear(const spg_band *plane);

// Paints a colour on a band through a mask.
void spg_bands_paint_mask(spg_bands *bands, uint32_t index, const spg_band *mask, spg_color color);

bool spg_bands_next_region(const spg_bands *bands, uint32_t *cursor, spg_region *region);
