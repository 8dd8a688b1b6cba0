// The inner loops of the CPU renderer, which are built once for each instruction set.
#pragma once

#include "frame/pass.h"

enum {
    SPG_MAX_BANDS = 64,
    SPG_MAX_BAND_ROWS = SPG_MAX_OUTPUT_SIDE / SPG_MAX_BANDS,
    // Blocks of pixels may overhang a band by this many columns, and by one row.
    SPG_BAND_OVERHANG = 16,
};

// Rows of the frame, premultiplied RGBA, that one thread paints at a time. Its columns are divided
// into up to 64 cells, so that only what was painted is cleared and written out.
typedef struct spg_band {
    uint32_t *pixels;
    uint32_t stride; // in pixels
    uint32_t width, top, bottom;
    uint32_t cell_shift;
    uint64_t painted; // in this frame
    uint64_t written; // to the host's buffer
} spg_band;

typedef struct spg_painter {
    // Paints the listed spots in order. The list can be read up to a multiple of 16.
    void (*paint)(const spg_pass *pass, const spg_spots *spots, const uint16_t *list,
                  uint32_t count, spg_band *band);
    // From the host's format to a band's, and back. `own` can be read and written a vector further.
    void (*read)(uint32_t *own, const uint8_t *host, uint32_t count, const spg_pixels *format);
    void (*write)(uint8_t *host, const uint32_t *own, uint32_t count, const spg_pixels *format);
} spg_painter;
