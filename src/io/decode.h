// Image files and text as pixels in sRGB with straight alpha, each through its own library.
#pragma once

#include "io/picture.h"

typedef struct spg_bytes {
    const uint8_t *data;
    size_t size;
} spg_bytes;

// Whether it begins as XML does.
bool spg_is_markup(spg_bytes file);

// Tells the format from the bytes. `resolution` is for SVG, as in spg_drawing.
spg_status spg_decode_image(spg_memory *memory, spg_bytes file, double resolution,
                            spg_picture *picture);

spg_status spg_decode_png(spg_memory *memory, spg_bytes file, spg_picture *picture);
spg_status spg_decode_jpeg(spg_memory *memory, spg_bytes file, spg_picture *picture);
spg_status spg_decode_webp(spg_memory *memory, spg_bytes file, spg_picture *picture);
spg_status spg_decode_gif(spg_memory *memory, spg_bytes file, spg_picture *picture);
spg_status spg_decode_svg(spg_memory *memory, spg_bytes file, double resolution,
                          spg_picture *picture);

// `*missing` becomes the number of letters that no installed font has.
spg_status spg_draw_text(spg_memory *memory, const char *text, const spg_drawing *how,
                         spg_picture *picture, int *missing);

// Converts all frames from an ICC profile. Where `inks`, the pixels are Adobe's inverted CMYK, and
// their alpha is left for the caller to set. False, with the pixels unchanged, if the profile is
// absent or does not suit them, which browsers also pass over.
bool spg_picture_apply_profile(const spg_picture *picture, spg_bytes profile, bool inks);
