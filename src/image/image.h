// An image as the stage keeps it: its frames and their mipmaps on one sheet, which both renderers
// sample.
#pragma once

#include <spangle/image.h>

#include "anim/records.h"
#include "eval/scope.h"

// The box outside which a level leaves no ink. The level itself runs from -1 to 1.
typedef struct spg_outline {
    float x, y, half_width, half_height;
} spg_outline;

typedef struct spg_image_data {
    spg_handle id;
    char *name;
    bool replaced; // by a newer image of its name
    spg_sheet sheet;
    spg_outline *outlines;  // by each level's texel among the image's
    uint32_t address, size; // of its frames and levels among the records
    uint32_t frame_count, animation_count;
    // Over its untrimmed frames, in stage pixels: their widths, and how far from its middle or its
    // pivot any reaches, across and down together.
    float narrowest, widest, reach;
    float shortest;          // of the stored sides of its frames, in texels
    float sparsest, densest; // texels a pixel
    bool bordered;           // the outermost texels of every frame are clear
    bool soft;               // it has faint areas, and not only faint edges
    char **frame_names;
    spg_map frames_by_name;
    spg_animation *animations;
} spg_image_data;

// Checks the descriptor, and packs its frames. Their places go among the records.
spg_status spg_image_data_create(spg_records *records, const spg_image_desc *desc,
                                 spg_image_data **made);
void spg_image_data_free(spg_records *records, spg_image_data *data);

// The index of the first frame of that name, or -1.
int32_t spg_image_data_find_frame(const spg_image_data *data, const char *name);
spg_frame_view spg_image_data_view_frame(const spg_image_data *data, const spg_records *records,
                                         uint32_t index);

// Untrimmed, in stage pixels.
spg_point spg_image_data_frame_size(const spg_image_data *data, const spg_records *records,
                                    uint32_t frame);
