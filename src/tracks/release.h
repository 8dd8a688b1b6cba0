// Letting base values show again where a live `to` track has finished. The track stays on its
// items, so that those which were not given a value can still be sought, and so that the tracks
// which it took over from stay hidden. A bit for each item and property says which show the base.
#pragma once

#include "tracks/instance.h"

// `properties` has a bit for each that the selection's items are being given. After reserving,
// releasing cannot fail. For items that are yet to be added, reserve with a `count` of 0.
spg_status spg_release_reserve(spg_timeline *timeline, const spg_selection *selection,
                               uint32_t properties);

// Call it once the base values are written. A whole selection also speaks for items added later.
void spg_release(spg_timeline *timeline, const spg_selection *selection, uint32_t properties);
