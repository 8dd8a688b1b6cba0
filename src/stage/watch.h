// What happens as clocks move: events for listeners, take-overs, and freeing what has run. Only
// tracks and compositions with something to report or to do are looked at.
#pragma once

#include "stage/world.h"

// Gives a track a watcher if it has none.
spg_status spg_watch_track(spg_world *world, uint32_t head);

// `watcher` is an index + 1.
void spg_watcher_listen(spg_world *world, uint32_t watcher, spg_listener listener);

// Moves the watchers of a world that is being replaced, so that they report their removal.
spg_status spg_watchers_inherit(spg_world *world, const spg_world *old);

// Brings everything up to date with the clocks, then calls listeners, which may destroy the stage.
// `running` tells that time has passed.
spg_status spg_stage_settle(spg_stage *stage, bool running);

// The same after a group was sought. Unless there is news, it looks at nothing outside that group.
spg_status spg_stage_settle_seek(spg_stage *stage, uint32_t top);

// A cancel notes the watchers that it ends, 0 for none, and then calls their listeners alone, so
// that its cost does not grow with the others.
void spg_watcher_end(spg_world *world, uint32_t watcher);
spg_status spg_stage_report_ends(spg_stage *stage);
