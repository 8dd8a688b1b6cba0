// Keeping feeds past the call that brought their values.
#pragma once

#include "anim/feed.h"

// Points feeds that hold no arrays at copies of their values, with all that those point to. The
// copies lie in one `block` for the caller to free, which is NULL if all feeds are constants.
spg_status spg_feeds_keep(spg_feed *feeds, uint32_t count, spg_memory *memory, void **block);
