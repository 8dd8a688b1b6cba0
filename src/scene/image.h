// Images: pixels or files, cut by an atlas or a grid.
#pragma once

#include "scene/index.h"

// An image as it is gathered. Its arrays grow in the stage's memory.
typedef struct spg_image_draft {
    spg_page *pages;
    spg_frame *frames;
    double *durations; // one for each frame
    spg_animation *animations;
    uint32_t page_count, frame_count, animation_count;
    double resolution;              // of the last page
    const spg_node *page_durations; // if the last file was animated, and so gave a page a frame
    uint32_t step_count;            // of all animations together
    spg_index frame_names;          // to each one's index plus 1
} spg_image_draft;

// Reads a member of `images`, unless it is null. While a file is awaited it only asks for files.
void spg_image_read_member(spg_reader *reader, const spg_node *member);

// The image that a field names, made if that is a file's name. Null if the field is absent.
spg_image spg_image_read_name(spg_reader *reader, const spg_node *node);

// Adds a page from pixels or from a file's name.
void spg_draft_add_page(spg_reader *reader, spg_image_draft *draft, const spg_node *source);

// The 2 of "hero@2x.png"; 1 for any other name, and for NULL.
double spg_scale_in_name(const char *path);

// `node` is blamed for passing the limit.
void spg_draft_add_frame(spg_reader *reader, spg_image_draft *draft, const spg_node *node,
                         spg_frame frame, double duration);

// Makes room for one more in an array of `count`.
bool spg_draft_grow(spg_reader *reader, void *array, uint32_t count, size_t size);
