// A drawn frame, as the encoders get it.
#pragma once

#include <spangle/cpu.h>
#include <spangle/image.h>

typedef struct frame {
    uint32_t index; // from 0 in this run
    uint32_t width, height;
    uint8_t *pixels;         // tight rows of RGBA with straight alpha
    const uint8_t *previous; // the same of the frame before, or NULL
} frame;

// The box around the pixels that differ from the previous frame's: all of the frame if there is no
// previous one, and one pixel if none differs.
spg_region frame_find_changes(const frame *picture);

// The box around the pixels that are at least half opaque, or one pixel if there is none.
spg_region frame_find_ink(const frame *picture);

spg_page frame_crop(const frame *picture, spg_region region);

// Gives clear pixels the colour of the ink around them. A codec that shares colour between
// neighbours would otherwise mix their black into the ink's edges. It reports a failure.
bool frame_bleed(const frame *picture);
