#include "stage/group.h"

#include "stage/part.h"

spg_group *spg_group_find(const spg_world *world, spg_composition composition) {
    return composition.id.generation
               ? spg_world_find(world, &world->groups, composition.id, "composition")
               : spg_group_at(world, 0);
}

const spg_clock *spg_group_parent_clock(const spg_world *world, const spg_group *group) {
    return group->depth ? &spg_group_at(world, group->parent)->clock : &world->host;
}

static void clear_extents(spg_group *group) {
    group->first = INFINITY;
    group->end = group->cover = 0;
    group->extents_stale = false;
}

void spg_group_init(spg_group *group) {
    group->clock.declared_speed = group->clock.speed = group->clock.loops = 1;
    clear_extents(group);
}

void spg_group_free(spg_world *world, spg_group *group) {
    for (uint32_t i = 0; i < group->label_count; i++) {
        spg_memory_free(world->memory, (void *)group->labels[i].name);
    }
    spg_memory_free(world->memory, group->labels);
    spg_memory_free(world->memory, group->name);
}

void spg_group_cover(spg_world *world, spg_group *group, const spg_interval *interval) {
    group->first = SPG_MIN(group->first, interval->start);
    group->cover = SPG_MAX(group->cover, interval->cover);
    if (interval->end < INFINITY) {
        group->end = SPG_MAX(group->end, interval->end);
    }
    world->extents_stale = true;
}

void spg_group_publish(spg_world *world, uint32_t index) {
    const spg_clock *clock = &spg_group_at(world, index)->clock;
    uint32_t texels[5];
    spg_store_ticks(texels, 1, index ? clock->local : 0);
    spg_store_ticks(texels + 2, 1, clock->origin);
    texels[4] = spg_float_bits((float)(1 / clock->pace));
    if (memcmp(world->clock_texels.data + (size_t)index * 8, texels, sizeof texels) != 0) {
        memcpy(spg_words_edit(&world->clock_texels, world->memory, index * 8, 8), texels,
               sizeof texels);
    }
}

static void follow_children(spg_world *world) {
    for (uint32_t index = spg_group_at(world, 0)->next; index;) {
        spg_group *group = spg_group_at(world, index);
        spg_clock_follow(&group->clock, spg_group_parent_clock(world, group));
        spg_group_publish(world, index);
        index = group->next;
    }
}

void spg_groups_follow(spg_world *world) {
    if (world->clocks_stale) {
        spg_clock *root = &spg_group_at(world, 0)->clock;
        root->begun = 0;
        spg_clock_follow(root, &world->host);
        spg_group_publish(world, 0);
        follow_children(world);
        world->clocks_stale = false;
    }
}

void spg_groups_suppose(spg_world *world, double stage_time, uint32_t index, double local) {
    spg_group_at(world, 0)->clock.local = stage_time;
    follow_children(world);
    spg_group_at(world, index)->clock.local = local;
    spg_group_publish(world, index);
    world->clocks_stale = true;
}

static void measure_tracks(spg_world *world, spg_group *group) {
    if (group->extents_stale) {
        clear_extents(group);
        for (uint32_t index = group->first_part; index;) {
            const spg_part *part = spg_part_at(world, index);
            spg_group_cover(world, group, &part->interval);
            index = part->links[SPG_LINK_GROUP].next;
        }
    }
    group->clock.end = group->endless ? INFINITY : group->end;
    group->clock.cover = group->cover;
}

// A child counts where it was placed, whatever has been done to its clock since.
static void add_to_parent(const spg_clock *child, spg_clock *parent) {
    const double end = spg_clock_end(child);
    const double length = end < INFINITY ? end : spg_clock_cycle_length(child) * (1 + child->yoyo);
    parent->end = SPG_MAX(parent->end, child->start + end / child->declared_speed);
    parent->cover = SPG_MAX(parent->cover, child->start + length / child->declared_speed);
}

void spg_groups_refresh(spg_world *world) {
    if (world->extents_stale) {
        uint32_t index = 0;
        do {
            measure_tracks(world, spg_group_at(world, index));
            index = spg_group_at(world, index)->next;
        } while (index);
        for (index = world->last_group; index; index = spg_group_at(world, index)->previous) {
            const spg_group *group = spg_group_at(world, index);
            add_to_parent(&group->clock, &spg_group_at(world, group->parent)->clock);
        }
        world->extents_stale = false;
        world->clocks_stale = true;
    }
    spg_groups_follow(world);
}

// Gaps between tracks are looked for only among the newest few, so a frame's cost stays bounded.
static double wait_for_tracks(const spg_world *world, const spg_group *group) {
    const spg_clock *clock = &group->clock;
    double wait = INFINITY;
    uint32_t index = group->first_part;
    for (uint32_t left = 256; index && left && wait > 0; left--) {
        const spg_part *part = spg_part_at(world, index);
        const double own =
            spg_clock_wait(clock->time, clock->rate, part->interval.start, part->interval.end);
        wait = SPG_MIN(wait, own);
        index = part->links[SPG_LINK_GROUP].next;
    }
    return index && wait > 0 ? spg_clock_wait(clock->time, clock->rate, group->first,
                                              group->endless ? INFINITY : group->end)
                             : wait;
}

double spg_groups_idle_time(const spg_world *world) {
    double idle = INFINITY;
    uint32_t index = 0;
    do {
        const spg_group *group = spg_group_at(world, index);
        const spg_clock *clock = &group->clock;
        double wait = INFINITY;
        if (spg_clock_is_bounded(clock)) {
            wait = spg_clock_wait(clock->time, clock->rate, 0, spg_clock_end(clock));
        } else if (group->first_part) {
            wait = wait_for_tracks(world, group);
        }
        if (group->watcher) { // it will report its start and its finish
            const double next = clock->time < 0 || clock->rate < 0 ? 0 : spg_clock_end(clock);
            const double until = spg_clock_wait(clock->time, clock->rate, next, next);
            wait = SPG_MIN(wait, until);
        }
        idle = SPG_MIN(idle, wait);
        index = group->next;
    } while (index);
    return idle;
}
