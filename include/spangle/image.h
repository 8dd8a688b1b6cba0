// Images: pages of pixels, cut into frames, with named animations.
#pragma once

#include <spangle/base.h>

// RGBA, 8 bits a channel, top row first.
typedef struct spg_page {
    const uint8_t *pixels;
    uint32_t width, height;
    size_t stride;      // bytes from one row to the next; 0 for width * 4
    bool premultiplied; // default: straight alpha, as in PNG
} spg_page;

// One frame of an image, measured in pixels of its page.
typedef struct spg_frame {
    const char *name; // may be NULL
    uint32_t page;
    uint32_t x, y;                        // of the stored rectangle's top left
    uint32_t width, height;               // upright; a rotated frame is `height` wide on its page
    bool rotated;                         // stored turned 90 degrees clockwise
    uint32_t trim_x, trim_y;              // where the stored part lies in the untrimmed frame
    uint32_t source_width, source_height; // of the untrimmed frame; 0 if it is not trimmed
    bool has_pivot;
    spg_point pivot; // as fractions of the untrimmed frame
    double scale;    // page pixels per stage pixel; default 1
} spg_frame;

typedef struct spg_animation {
    const char *name;
    const uint32_t *frames;  // indices, in playing order
    const double *durations; // one for each of `frames`; NULL for 100 ms each
    uint32_t frame_count;
} spg_animation;

typedef struct spg_image_desc {
    const char *name; // may be NULL; spg_image_find() gives the newest image of a name
    const spg_page *pages;
    uint32_t page_count;
    const spg_frame *frames; // with none, each page is a frame
    uint32_t frame_count;
    const spg_animation *animations;
    uint32_t animation_count;
} spg_image_desc;

// Copies what it needs, and builds each frame's mipmaps.
SPG_API spg_status spg_image_create(spg_stage *stage, const spg_image_desc *desc, spg_image *image);

// Fails while a layer or the background uses it.
SPG_API spg_status spg_image_remove(spg_stage *stage, spg_image image);

// Returns the null handle if no image has that name.
SPG_API spg_image spg_image_find(const spg_stage *stage, const char *name);

// Returns 0 for a stale handle.
SPG_API uint32_t spg_image_frame_count(const spg_stage *stage, spg_image image);

// The index of the frame of that name, or -1.
SPG_API int32_t spg_image_find_frame(const spg_stage *stage, spg_image image, const char *name);

// These return NULL if the index is past the end. A frame with no name gives "".
SPG_API const char *spg_image_frame_name(const spg_stage *stage, spg_image image, uint32_t index);
SPG_API const char *spg_image_animation_name(const spg_stage *stage, spg_image image,
                                             uint32_t index);

// A frame's upright, premultiplied pixels, valid until the image is removed, and the rectangle
// that they cover in stage pixels from the untrimmed frame's top left.
typedef struct spg_frame_view {
    spg_page page;
    spg_rect rect;
    double width, height; // untrimmed, in stage pixels
} spg_frame_view;

SPG_API spg_status spg_image_view_frame(spg_stage *stage, spg_image image, uint32_t index,
                                        spg_frame_view *view);
