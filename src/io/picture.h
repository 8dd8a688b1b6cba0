// A decoded image file, with what its decoders share.
#pragma once

#include "base/memory.h"

#include <spangle/scene.h>

// Its blocks come from one spg_memory. Begin with it zeroed, and free it even after a failure.
typedef struct spg_picture {
    spg_page page;        // the first frame, in tight rows; the others follow it in the same block
    uint32_t frame_count; // of an animation; otherwise 0
    double *durations;
    double resolution; // pixels to a CSS pixel, for what was drawn from shapes; otherwise 0
} spg_picture;

void spg_picture_free(spg_memory *memory, spg_picture *picture);

// Gives the page clear pixels, unless it is past the limit.
spg_status spg_page_make(spg_memory *memory, double width, double height, spg_page *page);

// Appends a frame of the page's size, and points `*pixels` at it, to be filled.
spg_status spg_picture_add_frame(spg_memory *memory, spg_picture *picture, double duration,
                                 uint8_t **pixels);

// What becomes of the area of a patch once its frame has been shown.
typedef enum spg_disposal {
    SPG_DISPOSE_KEEP,
    SPG_DISPOSE_CLEAR,
    SPG_DISPOSE_RESTORE,
} spg_disposal;

// The part of a frame that a GIF or an APNG stores.
typedef struct spg_patch {
    spg_page page;
    uint32_t x, y;
    bool blends; // over what is there; otherwise it replaces that
    spg_disposal disposal;
    double duration;
} spg_patch;

// Appends the frame that a patch makes of `canvas`, and leaves there what the next one starts from.
spg_status spg_picture_add_patch(spg_memory *memory, spg_picture *picture, const spg_page *canvas,
                                 const spg_patch *patch);

// The picture as a description holds one. The first of the nodes is the object.
enum {
    SPG_PICTURE_NODES = 6
};
void spg_picture_describe(const spg_picture *picture, spg_node nodes[SPG_PICTURE_NODES]);
