// An image's animation as the keys of a track.
#pragma once

#include "image/image.h"

// Gives the channel keys, for the caller to free, that play an animation over `length`, or over its
// own length if that is 0. The image may be NULL.
spg_status spg_flipbook_make_keys(const spg_image_data *image, spg_memory *memory, const char *name,
                                  double length, spg_channel *channel);
