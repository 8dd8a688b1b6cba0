// A watcher follows one track or composition that has a listener, or that the stage must act on
// when it begins or ends. Only watchers are looked at as time passes, so other tracks cost nothing.
#pragma once

#include "tracks/timeline.h"

typedef enum spg_progress {
    SPG_BEFORE,
    SPG_RUNNING,
    SPG_FINISHED,
    SPG_REWOUND, // a composition that has played back to 0
} spg_progress;

// Events that are yet to be reported, as bits in the order of reporting.
enum {
    SPG_PENDING_LAP_FINISH = 1, // at the end of its composition's last cycle
    SPG_PENDING_START = 2,
    SPG_PENDING_LOOP = 4,
    SPG_PENDING_FINISH = 8,
    SPG_PENDING_REMOVE = 16,
};

struct spg_watcher {
    uint32_t subject; // a track's head, or a composition
    spg_listener listener;
    // As it was last seen.
    double cycle, laps;
    spg_progress progress;
    uint8_t pending;
    bool on_composition;
    bool gone; // it has no subject any more, and is dropped once it has reported
};

// In these, `watcher` is an index + 1. Subjects keep it so, with 0 for none.
static inline spg_watcher *spg_watcher_at(const spg_timeline *timeline, uint32_t watcher) {
    SPG_ASSERT(watcher - 1 < timeline->watcher_count);
    return &timeline->watchers[watcher - 1];
}

// Gives the subject a watcher if it has none.
spg_status spg_watcher_add(spg_timeline *timeline, uint32_t subject, bool on_composition);

// A new listener hears of a finish that came before it.
void spg_watcher_listen(spg_timeline *timeline, uint32_t watcher, spg_listener listener);

// Compares its subject with how it was last seen, and notes the events between the two.
void spg_watcher_observe(spg_timeline *timeline, uint32_t watcher);

// Whether its track has been seen to finish, on a clock that is not paused.
bool spg_watcher_has_run(const spg_timeline *timeline, uint32_t watcher);
void spg_watcher_mark_due(spg_timeline *timeline, uint32_t watcher);

// Parts a watcher from its subject, with these last events. Nothing happens for 0.
void spg_watcher_end(spg_timeline *timeline, uint32_t watcher, uint8_t events);

// Takes those that are gone and have reported out of the array.
void spg_watchers_compact(spg_timeline *timeline);

// Takes over the watchers of a timeline that is being replaced, so that they report their removal.
spg_status spg_watchers_inherit(spg_timeline *timeline, const spg_timeline *old);
