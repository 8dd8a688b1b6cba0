// Compositions inside a world. Group 0 is the stage, and parents come before their children.
#pragma once

#include "stage/world.h"

typedef struct spg_group {
    uint32_t generation;
    uint32_t index, parent, depth, child_count;
    uint32_t previous, next; // in the order of creation
    uint32_t first_part;
    uint32_t watcher; // its index + 1
    char *name;
    spg_label *labels;
    uint32_t label_count;
    bool repeats; // it or one above it loops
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

// Whether it is `top` or lies below it.
bool spg_group_is_within(const spg_world *world, const spg_group *group, const spg_group *top);

// Steps through a group and all below it, parents first. Begin with `top` alone set.
typedef struct spg_family {
    uint32_t top;
    uint32_t left; // children that are known of and yet to come
    spg_group *group;
} spg_family;

bool spg_family_next(const spg_world *world, spg_family *family);

// A group's clock and those below it, which are also copied to where the kernel reads them.
void spg_group_follow(spg_world *world, const spg_group *top);

// As following, after measuring the compositions that have lost tracks. Only refreshing measures
// the stage's own length, on which no clock depends.
void spg_groups_update(spg_world *world);
void spg_groups_refresh(spg_world *world);

// A time of the stage's, at which one group's clock shows exactly `local`.
typedef struct spg_moment {
    double stage_time, local;
    uint32_t group;
} spg_moment;

// Shows the kernel a clock as it would be at a moment, or with NULL as it is.
void spg_group_suppose(spg_world *world, uint32_t index, const spg_moment *moment);

double spg_groups_idle_time(const spg_world *world);
