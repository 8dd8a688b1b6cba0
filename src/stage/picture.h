// An image inside a world: its frames and their mipmaps on one sheet, which both renderers sample.
#pragma once

#include "stage/world.h"

struct spg_picture {
    spg_handle id;
    char *name;
    spg_sheet sheet;
    uint32_t address, size; // of its frames and levels among the records
    uint32_t frame_count, animation_count;
    char **frame_names;
    spg_map frames_by_name;
    spg_animation *animations;
};

void spg_picture_free(spg_world *world, spg_picture *picture);

// Untrimmed, in stage pixels.
spg_point spg_picture_frame_size(const spg_picture *picture, const spg_records *records,
                                 uint32_t frame);

// Gives the channel keys, for the caller to free, that play an animation over `length`, or over its
// own length if that is 0. The picture may be NULL.
spg_status spg_picture_flipbook(const spg_picture *picture, spg_memory *memory, const char *name,
                                double length, spg_channel *channel);

// In sheet.c. The frames have been checked, and have their defaults filled in.
spg_status spg_picture_build_sheet(spg_world *world, spg_picture *picture, const spg_page *pages,
                                   const spg_frame *frames);

uint32_t spg_premultiply(spg_color color);
