// The inner loops of the CPU renderer, which are built once for each instruction set.
#pragma once

#include "render_cpu/method.h"

enum {
    SPG_MAX_BANDS = 64,
    SPG_LEAST_BAND_SHIFT = 5, // a band has 1 << shift rows
    SPG_MAX_BAND_ROWS = SPG_MAX_OUTPUT_SIDE / SPG_MAX_BANDS,
    // Blocks of pixels may overhang a band by this many columns and rows.
    SPG_BAND_OVERHANG = 16,
    SPG_BAND_OVERHANG_ROWS = 3,
    SPG_TONE_STEPS = 1024,
};

// Rows of the frame that one thread paints at a time. Pixels are premultiplied, with 16 bits a
// channel: the first half of a row has a word of red and blue for each, and the second half a word
// of green and alpha. Its columns are divided into up to 64 cells, so that only what was painted is
// cleared and written out.
typedef struct spg_band {
    uint32_t *pixels;
    uint32_t stride; // in words
    uint32_t width, top, bottom;
    uint32_t cell_shift;
    spg_method method; // that it is painted by; a mask holds a float for each pixel instead
    uint64_t painted;  // in this frame
    uint64_t written;  // to the host's buffer
} spg_band;

// The ink of a density layer, in bands that hold a float for each pixel.
typedef struct spg_counts {
    uint32_t *plane;
    spg_band bands[SPG_MAX_BANDS];
    float peaks[SPG_MAX_BANDS]; // the densest pixel of each
    float most;                 // the count that gets the last colour
    spg_color colors[SPG_TONE_STEPS];
} spg_counts;

typedef struct spg_span {
    uint32_t *even, *odd; // in the two halves of the row
    uint32_t count;
} spg_span;

typedef struct spg_painter {
    // Paints the listed spots in order. The list can be read up to a multiple of 16.
    void (*paint)(const spg_pass *pass, const spg_spots *spots, const uint16_t *list,
                  uint32_t count, spg_band *band);
    // These four work on part of a band's row, which they may read or write a vector further. They
    // fill it with a premultiplied colour, and convert from the host's format and back.
    void (*fill)(spg_span span, uint32_t color);
    void (*read)(spg_span span, const uint8_t *host, const spg_pixels *format);
    void (*write)(spg_span span, uint8_t *host, const spg_pixels *format);
    // Writes it and then fills it, in one go. The format does not draw over the host's pixels.
    void (*flush)(spg_span span, uint8_t *host, const spg_pixels *format, uint32_t color);
    void (*unpremultiply)(uint8_t *pixels, size_t count);
    float (*find_peak)(const spg_band *counts);
    void (*paint_counts)(const spg_pass *pass, const spg_counts *counts, uint32_t index,
                         spg_band *band);
    // Paints round spots on a plane. Each core has its alpha in place of its colour, and they can
    // be read up to a multiple of 16.
    void (*stamp)(const spg_pass *pass, const uint32_t *cores, uint32_t count, spg_band *plane);
    // Paints a colour through part of a mask's row.
    void (*paint_mask)(spg_span span, const uint32_t *mask, spg_color color);
    void (*paint_span)(spg_span span, spg_span above);
} spg_painter;
