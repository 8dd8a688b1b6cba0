// Writes the words of a Value for some items. One that is a formula is run for a block at a time.
#pragma once

#include "tracks/timeline.h"

// What a formula reads as the items' properties.
typedef enum spg_reading {
    SPG_READ_BASE,
    SPG_READ_SHOWN, // under their tracks, which must be up to date
} spg_reading;

// As spg_selection_write(), for a feed of any kind that has been checked.
void spg_values_write(const spg_timeline *timeline, const spg_selection *selection,
                      const spg_feed *feed, spg_reading reading, uint32_t *words);
