// The public calls on compositions.
#include "stage/cancel.h"
#include "stage/group.h"
#include "stage/part.h"
#include "stage/watch.h"

// Begins a call on a composition, whose clock is then up to date.
static spg_status open_group(spg_stage *stage, spg_composition composition, spg_group **group) {
    SPG_REQUIRE(stage, true);
    spg_groups_follow(stage->world);
    *group = spg_group_find(stage->world, composition);
    return *group ? SPG_OK : SPG_ERROR_STALE;
}

static spg_label *find_label(const spg_group *group, const char *name) {
    for (uint32_t i = 0; i < group->label_count; i++) {
        if (strcmp(group->labels[i].name, name) == 0) {
            return &group->labels[i];
        }
    }
    return NULL;
}

static spg_status set_label(spg_stage *stage, spg_group *group, spg_label label) {
    SPG_REQUIRE(stage, label.name);
    spg_memory *memory = stage->memory;
    if (spg_time_check(label.time, -SPG_MAX_TIME, label.name, &memory->error) != SPG_OK) {
        spg_error_prefix(&memory->error, "labels.");
        return SPG_ERROR_INVALID;
    }
    spg_label *known = find_label(group, label.name);
    if (known) {
        known->time = label.time;
        return SPG_OK;
    }
    SPG_TRY(
        spg_memory_reserve(memory, (void *)&group->labels, group->label_count + 1, sizeof label));
    label.name = spg_memory_copy_text(memory, label.name);
    group->labels[group->label_count] = label;
    group->label_count += label.name != NULL;
    return label.name ? SPG_OK : SPG_ERROR_MEMORY;
}

static spg_status read_group(spg_stage *stage, const spg_composition_desc *desc,
                             const spg_group *parent, spg_group *group) {
    spg_error *error = &stage->memory->error;
    spg_clock *clock = &group->clock;
    SPG_REQUIRE(stage, desc->labels || !desc->label_count);
    if (parent->depth >= SPG_MAX_NESTING) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "compositions nest past the limit of %u",
                        SPG_MAX_NESTING);
    }
    clock->start = parent->clock.local;
    clock->speed = clock->declared_speed = desc->speed == 0 ? 1 : desc->speed;
    SPG_TRY(spg_time_read_constant(&desc->start, -SPG_MAX_TIME, "start", &clock->start, error));
    SPG_TRY(spg_time_check(desc->duration, 0, "duration", error));
    SPG_TRY(spg_time_check(clock->speed, 1e-9, "speed", error));
    SPG_TRY(spg_loops_read(desc->loop, &clock->loops, error));
    clock->anchor = clock->begun = clock->start;
    clock->duration = desc->duration;
    clock->yoyo = desc->yoyo;
    clock->paused = desc->paused;
    if (desc->paused && clock->start > parent->clock.local) { // it keeps its wait for later
        clock->anchor_time = (parent->clock.local - clock->start) * clock->speed;
    }
    group->parent = parent->index;
    group->depth = parent->depth + 1;
    group->repeats = parent->repeats || clock->loops > 1;
    for (uint32_t i = 0; i < desc->label_count; i++) {
        SPG_TRY(set_label(stage, group, desc->labels[i]));
    }
    group->name = desc->name ? spg_memory_copy_text(stage->memory, desc->name) : NULL;
    if (desc->name && !group->name) {
        return SPG_ERROR_MEMORY;
    }
    spg_world *world = stage->world;
    if (world->groups.count >= 1U << 24 && !world->groups.first_free) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "past the limit of 16 million compositions");
    }
    SPG_TRY(spg_words_grow(&world->clock_texels, stage->memory, (world->groups.count + 1) * 8));
    return spg_pool_reserve(&world->groups, stage->memory);
}

spg_status spg_composition_create(spg_stage *stage, const spg_composition_desc *desc,
                                  spg_composition *composition) {
    static const spg_composition_desc defaults;
    desc = desc ? desc : &defaults;
    SPG_REQUIRE(stage, composition);
    spg_world *world = stage->world;
    spg_group *parent = NULL;
    SPG_TRY(open_group(stage, desc->parent, &parent));
    spg_group group = {0};
    spg_group_init(&group);
    const spg_status status = read_group(stage, desc, parent, &group);
    if (status != SPG_OK) {
        spg_group_free(world, &group);
        return status;
    }
    const spg_handle id = spg_pool_take(&world->groups, stage->memory);
    group.generation = id.generation;
    group.index = id.index;
    group.previous = world->last_group;
    *spg_group_at(world, id.index) = group;
    spg_group_at(world, group.previous)->next = id.index;
    spg_group_at(world, group.parent)->child_count++;
    world->last_group = id.index;
    spg_group_follow(world, spg_group_at(world, id.index));
    spg_group_cover(world, spg_group_at(world, id.index), &(spg_interval){INFINITY});
    composition->id = id;
    return SPG_OK;
}

static void remove_group(spg_world *world, uint32_t index) {
    spg_group *group = spg_group_at(world, index);
    spg_group_at(world, group->previous)->next = group->next;
    *(group->next ? &spg_group_at(world, group->next)->previous : &world->last_group) =
        group->previous;
    spg_group_at(world, group->parent)->child_count--;
    spg_watcher_end(world, group->watcher);
    spg_group_free(world, group);
    spg_pool_give(&world->groups, index);
}

spg_status spg_composition_cancel(spg_stage *stage, spg_composition composition) {
    spg_group *group = NULL;
    SPG_TRY(open_group(stage, composition, &group));
    spg_world *world = stage->world;
    spg_family all = {group->index};
    while (spg_family_next(world, &all)) {
        SPG_TRY(spg_parts_prepare_cancel(world, all.group->first_part, SPG_LINK_GROUP));
    }
    // From the last, so that children go before their parents.
    for (uint32_t index = all.group->index, previous = 0, done = 0; !done; index = previous) {
        previous = spg_group_at(world, index)->previous;
        done = index == all.top;
        if (spg_group_is_within(world, spg_group_at(world, index), group)) {
            spg_parts_cancel_group(world, index);
            if (index) {
                remove_group(world, index);
            }
        }
    }
    world->extents_stale = true;
    return spg_stage_report_ends(stage);
}

spg_composition spg_composition_find(const spg_stage *stage, const char *name) {
    for (uint32_t index = stage && name ? stage->world->last_group : 0; index;) {
        const spg_group *group = spg_group_at(stage->world, index);
        if (group->name && strcmp(group->name, name) == 0) {
            return (spg_composition){{index, group->generation}};
        }
        index = group->previous;
    }
    return (spg_composition){0};
}

static void set_clock(spg_world *world, spg_group *group, double time, double speed, bool paused) {
    group->clock.paused = paused;
    spg_clock_set(&group->clock, spg_group_parent_clock(world, group), time, speed);
    if (group->depth) {
        spg_group_follow(world, group);
    } else {
        world->clocks_stale = true;
        spg_groups_follow(world);
    }
}

static spg_status set_paused(spg_stage *stage, spg_composition composition, bool paused) {
    spg_group *group = NULL;
    SPG_TRY(open_group(stage, composition, &group));
    if (group->clock.paused != paused) {
        set_clock(stage->world, group, group->clock.time, group->clock.speed, paused);
    }
    return SPG_OK;
}

spg_status spg_composition_play(spg_stage *stage, spg_composition composition) {
    return set_paused(stage, composition, false);
}

spg_status spg_composition_pause(spg_stage *stage, spg_composition composition) {
    return set_paused(stage, composition, true);
}

spg_status spg_composition_seek(spg_stage *stage, spg_composition composition, double time) {
    spg_group *group = NULL;
    SPG_TRY(open_group(stage, composition, &group));
    SPG_TRY(spg_time_check(time, -SPG_MAX_TIME, "time", &stage->memory->error));
    spg_world *world = stage->world;
    const bool observed = world->watcher_count || world->variable_count;
    group->clock.jumped = observed;
    set_clock(world, group, time, group->clock.speed, group->clock.paused);
    if (!observed) {
        return SPG_OK;
    }
    return group->depth ? spg_stage_settle_seek(stage, group->index)
                        : spg_stage_settle(stage, false);
}

// Time that has run on past the end is not played back.
static spg_status change_speed(spg_stage *stage, spg_group *group, double speed, bool paused) {
    spg_clock *clock = &group->clock;
    double time = clock->time;
    if (speed < 0) {
        spg_groups_refresh(stage->world);
        const double end = spg_clock_end(clock);
        time = SPG_MAX(SPG_MIN(time, end), 0);
    }
    set_clock(stage->world, group, time, speed, paused);
    stage->world->has_news |= group->watcher != 0;
    return SPG_OK;
}

spg_status spg_composition_reverse(spg_stage *stage, spg_composition composition) {
    spg_group *group = NULL;
    SPG_TRY(open_group(stage, composition, &group));
    return change_speed(stage, group, -group->clock.speed, false);
}

spg_status spg_composition_set_speed(spg_stage *stage, spg_composition composition, double speed) {
    spg_group *group = NULL;
    SPG_TRY(open_group(stage, composition, &group));
    SPG_TRY(spg_time_check(speed, -SPG_MAX_TIME, "speed", &stage->memory->error));
    return change_speed(stage, group, speed, group->clock.paused);
}

spg_status spg_composition_set_label(spg_stage *stage, spg_composition composition,
                                     spg_label label) {
    spg_group *group = NULL;
    SPG_TRY(open_group(stage, composition, &group));
    return set_label(stage, group, label);
}

spg_status spg_composition_find_label(spg_stage *stage, spg_composition composition,
                                      const char *name, double *time) {
    spg_group *group = NULL;
    SPG_REQUIRE(stage, name && time);
    SPG_TRY(open_group(stage, composition, &group));
    const spg_label *label = find_label(group, name);
    if (!label) {
        return SPG_INVALID(&stage->memory->error, "no label is named \"%s\"", name);
    }
    *time = label->time;
    return SPG_OK;
}

spg_status spg_composition_describe(spg_stage *stage, spg_composition composition,
                                    spg_composition_info *info) {
    spg_group *group = NULL;
    SPG_REQUIRE(stage, info);
    SPG_TRY(open_group(stage, composition, &group));
    spg_world *world = stage->world;
    spg_groups_refresh(world);
    const spg_clock *clock = &group->clock;
    const double end = spg_clock_end(clock);
    *info = (spg_composition_info){
        spg_clock_is_bounded(clock) ? SPG_MIN(clock->time, end) : clock->time,
        !group->depth && world->duration > 0 ? world->duration : spg_clock_cycle_length(clock),
        clock->speed, clock->paused, clock->speed < 0 ? clock->time <= 0 : clock->time >= end};
    return SPG_OK;
}
