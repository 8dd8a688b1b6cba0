// The tree of compositions, and their clocks. Composition 0 is the stage.
#pragma once

#include <spangle/composition.h>

#include "tracks/timeline.h"

typedef struct spg_composition_data {
    uint32_t generation;
    uint32_t index, parent, depth;
    uint32_t first_child;    // the newest
    uint32_t previous, next; // among its siblings, from the newest
    uint32_t first_instance;
    uint32_t watcher; // its index + 1, or 0
    char *name;
    spg_label *labels;
    uint32_t label_count;
    bool repeats;    // it or one above it loops
    bool sets_cycle; // its length is, or is part of, the cycle of a loop
    spg_clock clock;
    // Of its own tracks: none starts before `first`, and `end` is that of the finite ones.
    double first, end, cover;
    uint32_t endless; // how many are
    bool length_stale;
} spg_composition_data;

static inline spg_composition_data *spg_composition_at(const spg_timeline *timeline,
                                                       uint32_t index) {
    return spg_pool_at(&timeline->compositions, index);
}

// The time that a composition's tracks see.
static inline double spg_composition_now(const spg_timeline *timeline, uint32_t index) {
    return spg_composition_at(timeline, index)->clock.local;
}

const spg_clock *spg_composition_parent_clock(const spg_timeline *timeline,
                                              const spg_composition_data *composition);

// Sets up a zeroed composition.
void spg_composition_init(spg_composition_data *composition);

// Frees its name and its labels.
void spg_composition_free(spg_timeline *timeline, spg_composition_data *composition);

// After reserving, attaching a copy of a composition under its `parent` cannot fail.
spg_status spg_composition_reserve(spg_timeline *timeline);
spg_composition_data *spg_composition_attach(spg_timeline *timeline,
                                             const spg_composition_data *copy);

// Frees one that has no tracks and no children.
void spg_composition_detach(spg_timeline *timeline, uint32_t index);

// Steps through a composition and all below it, parents first. Begin with `top` alone set.
typedef struct spg_family {
    uint32_t top;
    spg_composition_data *member;
} spg_family;

bool spg_family_next(const spg_timeline *timeline, spg_family *family);

// After a clock or its parent has been set, works out its time and the times of those below it.
void spg_composition_follow(spg_timeline *timeline, uint32_t top);

// Makes a clock show `time` now, and go on at `speed` unless it is paused.
void spg_composition_set_clock(spg_timeline *timeline, spg_composition_data *composition,
                               double time, double speed, bool paused);

// A time on the stage's clock. At it, one composition's clock shows exactly `local`, which working
// it out from `stage_time` might miss by a rounding.
typedef struct spg_moment {
    double stage_time, local;
    uint32_t composition;
} spg_moment;

// Writes what a composition's clock shows at a moment to the timeline's `other_clocks`.
void spg_composition_foresee(spg_timeline *timeline, uint32_t index, const spg_moment *moment);

// The time that a composition shows when the composition `leader` shows `time`, with both playing
// as they do now. It is also written to `other_clocks`. The clocks above the leader move with it,
// paused or not.
double spg_composition_recall(spg_timeline *timeline, uint32_t index, uint32_t leader, double time);
