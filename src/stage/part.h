// A part is a track on one set of items. A track on a layer may have two, and one on variables has
// one for each; the first stands for the track, and lasts until all have ended.
#pragma once

#include "stage/world.h"

enum {
    SPG_LINK_SET,
    SPG_LINK_GROUP,
    SPG_LINK_TRACK, // only `next`
};

typedef struct spg_link {
    uint32_t previous, next;
} spg_link;

// What a standing part needs to fill its table for items added later.
typedef struct spg_recipe {
    spg_timing timing;
    spg_source sources[];
} spg_recipe;

typedef struct spg_part {
    uint32_t generation;
    uint32_t head;
    spg_link links[3];
    spg_set *set; // NULL once it has ended
    spg_recipe *recipe;
    uint32_t group;
    uint32_t watcher;      // its index + 1
    uint32_t first, count; // its items lie among these
    uint32_t users;        // present items that run it
    uint32_t table, stride;
    uint32_t source_count;
    uint32_t motion;
    float overshoot;       // of its easings
    spg_interval interval; // over all its items; `period` is the longest
    double last_start;
    uint16_t properties;
    uint8_t timing_columns, origin_columns;
    uint8_t state; // TRACK_ flags
    bool standing : 1;
    bool endless : 1;
    bool live : 1;
    bool replaces : 1; // and does nothing else, so a take-over can end it
    bool ends_neutral : 1;
    bool transient : 1;
    bool frees_items : 1; // when it has run
    bool visited : 1;
} spg_part;

static inline spg_part *spg_part_at(const spg_world *world, uint32_t index) {
    return spg_pool_at(&world->parts, index);
}

static inline bool spg_part_will_take_over(const spg_part *part) {
    return (part->state & (TRACK_TAKES_OVER | TRACK_HAS_TAKEN)) == TRACK_TAKES_OVER;
}

// Making a part has a step that can fail, which abandoning undoes, and one that cannot.
spg_status spg_part_prepare(spg_world *world, const spg_selection *selection, spg_plan *plan,
                            uint32_t *index);
void spg_part_commit(spg_world *world, uint32_t index, const spg_selection *selection);

// Takes it off its items and frees what it holds.
void spg_part_end(spg_world *world, uint32_t index);

// Ends it if that leaves it with no items and none to come.
void spg_part_lose_users(spg_world *world, uint32_t index, uint32_t count);
void spg_parts_end_all(spg_world *world, spg_set *set);
void spg_part_drop_recipe(spg_world *world, spg_part *part);

// Copies its place and state to where the kernel reads them.
void spg_part_publish(spg_world *world, uint32_t index);
uint32_t *spg_part_texels(spg_world *world, uint32_t index);
void spg_part_stop(spg_world *world, uint32_t index, double time);

// Moves a part to the stage's own composition, where it has no length.
void spg_part_retire(spg_world *world, uint32_t index);
