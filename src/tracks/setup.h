// Setting up and freeing a timeline.
#pragma once

#include "tracks/timeline.h"

// For a zeroed timeline. It must be freed even if this fails.
spg_status spg_timeline_init(spg_timeline *timeline, spg_memory *memory);

// Its instances must have ended, since they point to sets that it does not own.
void spg_timeline_free(spg_timeline *timeline);
