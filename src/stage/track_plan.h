// Binds a track's channels to the properties of its target, and prepares an instance for each set
// that they touch.
#pragma once

#include "stage/target.h"

// `now` is the time of its composition, and `resolved` is left alone for variables. The instances
// are linked from `head`. Commit them all, or if this fails, end those that there are.
spg_status spg_track_prepare(spg_stage *stage, spg_target target, const spg_track_desc *desc,
                             double now, spg_resolved *resolved, uint32_t *head);
