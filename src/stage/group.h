// Compositions inside a world. Group 0 is the stage, and parents come before their children.
#pragma once

#include "stage/world.h"

typedef struct spg_group {
    uint32_t generation;
    uint32_t parent, depth, child_count;
    uint32_t previous, next; // in the order of creation
    uint32_t first_part;
    uint32_t watcher; // its index + 1
    char *name;
    spg_label *labels;
    uint32_t label_count;
    bool repeats; // it or one above it loops
    bool doomed;
    spg_clock clock;
    // Of its own tracks. `end` is that of the finite ones.
    double first, end, cover;
    uint32_t endless;
    bool extents_stale;
} spg_group;

static inline spg_group *spg_group_at(const spg_world *world, uint32_t index) {
    return spg_pool_at(&world->groups, index);
}

// NULL, with a message, for a stale handle.
spg_group *spg_group_find(const spg_world *world, spg_composition composition);
const spg_clock *spg_group_parent_clock(const spg_world *world, const spg_group *group);

// Sets up a zeroed group.
void spg_group_init(spg_group *group);
void spg_group_free(spg_world *world, spg_group *group);

// Widens its extents to take in an item's run.
void spg_group_cover(spg_world *world, spg_group *group, const spg_interval *interval);

// Brings the clocks up to date after one has been set.
void spg_groups_follow(spg_world *world);

// The same, after also bringing the lengths of compositions up to date with their tracks.
void spg_groups_refresh(spg_world *world);

// Shows the kernel every clock as it would be at a time of the stage's, with one group's at
// exactly `local`, until the next spg_groups_follow().
void spg_groups_suppose(spg_world *world, double stage_time, uint32_t index, double local);

// Copies a clock to where the kernel reads it.
void spg_group_publish(spg_world *world, uint32_t index);

double spg_groups_idle_time(const spg_world *world);
