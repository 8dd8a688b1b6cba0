// Reduces a picture to a few colours, without dithering, which would crawl from frame to frame.
#pragma once

#include <spangle/image.h>

typedef struct palette {
    uint8_t colors[256][3];
    uint32_t count;
} palette;

// Chooses at most `limit` colours for the pixels that are at least half opaque, and writes each
// pixel's index, in tight rows. The other pixels get the index `result->count`. A picture with no
// more colours than that keeps them exactly. It reports a failure.
bool palette_reduce(const spg_page *page, uint32_t limit, palette *result, uint8_t *indices);
