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

static void widen(spg_group *group, const spg_interval *interval) {
    group->first = SPG_MIN(group->first, interval->start);
    group->cover = SPG_MAX(group->cover, interval->cover);
    if (interval->end < INFINITY) {
        group->end = SPG_MAX(group->end, interval->end);
    }
}

static void publish(spg_world *world, uint32_t index, const spg_clock *clock) {
    uint32_t texels[5];
    spg_store_ticks(texels, 1, index ? clock->local : 0);
    spg_store_ticks(texels + 2, 1, clock->origin);
    texels[4] = spg_float_bits((float)(1 / clock->pace));
    if (memcmp(world->clock_texels.data + (size_t)index * 8, texels, sizeof texels) != 0) {
        memcpy(spg_words_edit(&world->clock_texels, world->memory, index * 8, 8), texels,
               sizeof texels);
    }
}

bool spg_group_is_within(const spg_world *world, const spg_group *group, const spg_group *top) {
    while (group->depth > top->depth) {
        group = spg_group_at(world, group->parent);
    }
    return group == top;
}

bool spg_family_next(const spg_world *world, spg_family *family) {
    spg_group *const top = spg_group_at(world, family->top);
    if (!family->group) {
        *family = (spg_family){family->top, top->child_count, top};
        return true;
    }
    while (family->left) {
        family->group = spg_group_at(world, family->group->next);
        if (spg_group_is_within(world, family->group, top)) {
            family->left += family->group->child_count - 1;
            return true;
        }
    }
    return false;
}

void spg_group_follow(spg_world *world, const spg_group *top) {
    for (spg_family all = {top->index}; spg_family_next(world, &all);) {
        spg_clock_follow(&all.group->clock, spg_group_parent_clock(world, all.group));
        publish(world, all.group->index, &all.group->clock);
    }
}

void spg_groups_follow(spg_world *world) {
    spg_group_at(world, 0)->clock.begun = 0;
    if (world->clocks_stale) {
        world->clocks_stale = false;
        spg_group_follow(world, spg_group_at(world, 0));
    }
}

void spg_group_suppose(spg_world *world, uint32_t index, const spg_moment *moment) {
    uint32_t chain[SPG_MAX_NESTING];
    uint32_t depth = 0;
    for (uint32_t at = index; moment && at; at = spg_group_at(world, at)->parent) {
        chain[depth++] = at;
    }
    spg_clock clock = spg_group_at(world, moment ? 0 : index)->clock;
    clock.local = moment ? moment->stage_time : clock.local;
    while (depth) {
        const spg_clock parent = clock;
        clock = spg_group_at(world, chain[--depth])->clock;
        spg_clock_follow(&clock, &parent);
    }
    clock.local = moment && moment->group == index ? moment->local : clock.local;
    publish(world, index, &clock);
}

static void measure_tracks(spg_world *world, spg_group *group) {
    if (group->extents_stale) {
        clear_extents(group);
        for (uint32_t index = group->first_part; index;) {
            const spg_part *part = spg_part_at(world, index);
            widen(group, &part->interval);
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

// Growth goes straight up, so that making many tracks and compositions never measures them all.
void spg_group_cover(spg_world *world, spg_group *group, const spg_interval *interval) {
    widen(group, interval);
    group->clock.end = group->endless ? INFINITY : SPG_MAX(group->clock.end, group->end);
    group->clock.cover = SPG_MAX(group->clock.cover, group->cover);
    for (; group->depth; group = spg_group_at(world, group->parent)) {
        add_to_parent(&group->clock, &spg_group_at(world, group->parent)->clock);
        if (group->clock.loops != 1 && group->clock.duration == 0) {
            spg_group_follow(world, group);
        }
    }
}

void spg_groups_refresh(spg_world *world) {
    world->extents_stale |= spg_group_at(world, 0)->extents_stale;
    spg_groups_update(world);
}

void spg_groups_update(spg_world *world) {
    if (world->extents_stale) {
        for (spg_family all = {0}; spg_family_next(world, &all);) {
            measure_tracks(world, all.group);
        }
        for (uint32_t index = world->last_group; index;
             index = spg_group_at(world, index)->previous) {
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
    for (spg_family all = {0}; spg_family_next(world, &all);) {
        const spg_group *group = all.group;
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
    }
    return idle;
}
