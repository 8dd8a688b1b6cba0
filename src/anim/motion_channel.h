// Compiles the keys of one property into the segments of a motion.
#pragma once

#include "anim/motion_build.h"

// Its spg_channel_record lies at `offset`. A `to` channel sets out from the track's column `from`.
spg_status spg_build_channel(spg_build *b, uint32_t property, uint32_t offset, uint32_t from);

// Bends the channels of x and y, once both are compiled.
spg_status spg_build_arc(spg_build *b);
