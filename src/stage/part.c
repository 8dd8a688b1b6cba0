#include "stage/part.h"

#include "stage/group.h"
#include "stage/origins.h"
#include "stage/slots.h"
#include "stage/table.h"
#include "stage/variable.h"

static void link_part(const spg_world *world, uint32_t index, uint32_t link, uint32_t *first) {
    spg_part_at(world, index)->links[link] = (spg_link){0, *first};
    spg_part_at(world, *first)->links[link].previous = index; // part 0 takes what has no part
    *first = index;
}

static void unlink_part(const spg_world *world, uint32_t index, uint32_t link, uint32_t *first) {
    const spg_link own = spg_part_at(world, index)->links[link];
    *(own.previous ? &spg_part_at(world, own.previous)->links[link].next : first) = own.next;
    spg_part_at(world, own.next)->links[link].previous = own.previous;
}

static void join_group(spg_world *world, uint32_t index) {
    const spg_part *part = spg_part_at(world, index);
    spg_group *group = spg_group_at(world, part->group);
    link_part(world, index, SPG_LINK_GROUP, &group->first_part);
    group->endless += part->endless;
}

static void leave_group(spg_world *world, uint32_t index) {
    const spg_part *part = spg_part_at(world, index);
    spg_group *group = spg_group_at(world, part->group);
    unlink_part(world, index, SPG_LINK_GROUP, &group->first_part);
    group->endless -= part->endless;
    group->extents_stale |= part->interval.cover >= group->cover ||
                            (part->endless ? !group->endless : part->interval.end >= group->end);
    world->extents_stale |= group->extents_stale && part->group;
}

uint32_t *spg_part_texels(spg_world *world, uint32_t index) {
    return spg_words_edit(&world->track_texels, world->memory, index * 8, 8);
}

void spg_part_publish(spg_world *world, uint32_t index) {
    const spg_part *part = spg_part_at(world, index);
    uint32_t *texels = spg_part_texels(world, index);
    texels[0] = part->motion;
    texels[3] = part->group << 8 | part->state;
    texels[4] = part->table * 4 - part->first;
    texels[5] = part->stride;
}

static bool holds_arrays(const spg_timing *timing, const spg_source *sources, uint32_t count) {
    bool found = timing->start.value.kind == SPG_VALUE_ARRAY ||
                 timing->delay.value.kind == SPG_VALUE_ARRAY ||
                 timing->speed.value.kind == SPG_VALUE_ARRAY;
    for (uint32_t i = 0; i < count; i++) {
        found |= sources[i].value.kind == SPG_VALUE_ARRAY;
    }
    return found;
}

static spg_source *recipe_source(spg_recipe *recipe, uint32_t i) {
    spg_source *timing[] = {&recipe->timing.start, &recipe->timing.delay, &recipe->timing.speed};
    return i < 3 ? timing[i] : &recipe->sources[i - 3];
}

void spg_part_drop_recipe(spg_world *world, spg_part *part) {
    for (uint32_t i = 0; part->recipe && i < 3 + part->source_count; i++) {
        spg_value_drop(&recipe_source(part->recipe, i)->value, world->memory);
    }
    spg_memory_free(world->memory, part->recipe);
    part->recipe = NULL;
}

// Every source is kept or cleared, even after a failure, so that none points at the caller's data.
static spg_status keep_recipe(spg_world *world, spg_part *part, const spg_timing *timing) {
    const size_t bytes = part->source_count * sizeof(spg_source);
    part->recipe = spg_memory_take(world->memory, 1, sizeof *part->recipe + bytes);
    if (!part->recipe) {
        return SPG_ERROR_MEMORY;
    }
    part->recipe->timing = *timing;
    spg_status status = SPG_OK;
    for (uint32_t i = 0; i < 3 + part->source_count; i++) {
        spg_source *source = recipe_source(part->recipe, i);
        *source = i < 3 ? *source : world->compiler.sources[i - 3];
        status =
            spg_value_keep(&source->value, world->memory) == SPG_OK ? status : SPG_ERROR_MEMORY;
    }
    return status;
}

static void describe_part(spg_world *world, spg_part *part, const spg_plan *plan,
                          const spg_motion *motion) {
    const spg_track_desc *desc = plan->desc;
    part->group = desc->composition.id.generation ? desc->composition.id.index : 0;
    part->motion = motion->address;
    part->overshoot = motion->overshoot;
    part->properties = (uint16_t)motion->properties;
    part->timing_columns = (uint8_t)motion->timing_columns;
    part->origin_columns = (uint8_t)motion->origin_columns;
    part->source_count = motion->source_count;
    part->endless = plan->timing.loops == INFINITY;
    part->live = desc->start.kind == SPG_VALUE_UNSET;
    part->transient = desc->transient;
    part->frees_items =
        desc->transient && !world->is_draft && !spg_group_at(world, part->group)->repeats;
    part->replaces = desc->mode == SPG_MODE_REPLACE && !desc->transient && !plan->launches;
    part->ends_neutral = motion->ends_neutral && !desc->transient;
    part->state = part->origin_columns ? TRACK_TO | part->live * TRACK_TAKES_OVER : 0;
    part->interval = (spg_interval){INFINITY, 0, -INFINITY, -INFINITY};
    part->last_start = -INFINITY;
}

spg_status spg_part_prepare(spg_world *world, const spg_selection *selection, spg_plan *plan,
                            uint32_t *index) {
    spg_set *set = selection->set;
    spg_row row = spg_selection_begin(selection);
    const bool single = !selection->whole && selection->total == 1;
    plan->only_row = single && spg_selection_step(selection, selection->first, &row) ? &row : NULL;
    spg_motion motion;
    SPG_TRY(spg_words_grow(&world->track_texels, world->memory, (world->parts.count + 2) * 8));
    SPG_TRY(spg_pool_reserve(&world->parts, world->memory));
    const spg_status compiled = spg_motion_compile(&world->compiler, plan, &motion);
    plan->only_row = NULL;
    SPG_TRY(compiled);
    *index = spg_pool_take(&world->parts, world->memory).index;
    spg_part *part = spg_part_at(world, *index);
    describe_part(world, part, plan, &motion);
    part->head = *index;
    part->set = set;
    part->first = selection->first;
    part->count = selection->count;
    part->standing = selection->whole &&
                     !holds_arrays(&plan->timing, world->compiler.sources, motion.source_count);
    link_part(world, *index, SPG_LINK_SET, &set->first_part);
    join_group(world, *index);
    set->unsettled_parts += part->origin_columns > 0;
    set->pipeline.animated |= motion.properties;
    set->pipeline.features |= motion.features | (part->group ? FEATURE_CLOCKS : 0);
    SPG_TRY(spg_table_reserve(world, *index, part->count));
    if (part->standing) {
        SPG_TRY(keep_recipe(world, part, &plan->timing));
    }
    SPG_TRY(spg_slots_reserve(world, selection, part->standing));
    spg_bounds_note_track(&set->bounds, plan, &motion);
    spg_table_fill(world, *index, selection, &plan->timing, world->compiler.sources);
    return SPG_OK;
}

void spg_part_commit(spg_world *world, uint32_t index, const spg_selection *selection) {
    spg_part *part = spg_part_at(world, index);
    spg_part_publish(world, index);
    if (part->state & TRACK_TAKES_OVER) {
        spg_origins_settle(world, part->set);
    }
    spg_slots_attach(world, selection, index);
    if (part->state & TRACK_TAKES_OVER) {
        spg_origins_find(world, index, part->first, part->count);
    } else {
        spg_origins_invalidate(part->set, part->first, part->count);
    }
    if (!spg_origins_take_over(world, index)) {
        spg_slots_prune(world, index);
    }
}

void spg_part_end(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    spg_set *set = part->set;
    spg_slots_detach(world, index);
    set->unsettled_parts -= part->origin_columns && !(part->state & TRACK_HAS_TAKEN);
    unlink_part(world, index, SPG_LINK_SET, &set->first_part);
    leave_group(world, index);
    spg_motion_release(&world->records, part->motion);
    spg_table_free(world, part);
    spg_part_drop_recipe(world, part);
    part->set = NULL;
    spg_variable_sweep(world, set);

    uint32_t next = part->head;
    for (uint32_t other = next; other;
         other = spg_part_at(world, other)->links[SPG_LINK_TRACK].next) {
        if (spg_part_at(world, other)->set) {
            return;
        }
    }
    world->has_news |= spg_part_at(world, next)->watcher != 0;
    while (next) {
        const uint32_t ended = next;
        next = spg_part_at(world, ended)->links[SPG_LINK_TRACK].next;
        spg_pool_give(&world->parts, ended);
    }
}

void spg_part_lose_users(spg_world *world, uint32_t index, uint32_t count) {
    spg_part *part = spg_part_at(world, index);
    part->users -= count;
    if (part->users == 0 && !part->standing) {
        spg_part_end(world, index);
    }
}

void spg_parts_end_all(spg_world *world, spg_set *set) {
    set->shared.count = set->standing.count = 0;
    while (set->first_part) {
        spg_part_at(world, set->first_part)->users = 0; // the slots go with the set
        spg_part_end(world, set->first_part);
    }
}

// The kernel gets the last moment at which a cycle may begin.
void spg_part_stop(spg_world *world, uint32_t index, double time) {
    spg_part *part = spg_part_at(world, index);
    const uint32_t *texels = world->track_texels.data + (size_t)index * 8;
    if (part->state & TRACK_STOPPED &&
        (double)(int64_t)(texels[6] | (uint64_t)texels[7] << 32) < time * SPG_TICKS_PER_MS) {
        return;
    }
    leave_group(world, index);
    spg_interval *run = &part->interval;
    double end = time + run->period;
    if (!part->timing_columns && run->period > 0) {
        end = run->start + SPG_MAX(ceil((time - run->start) / run->period), 0) * run->period;
    }
    run->cover = run->end = SPG_MIN(run->end, end);
    part->endless = false;
    part->state |= TRACK_STOPPED;
    part->set->pipeline.features |= FEATURE_STOP;
    join_group(world, index);
    spg_group_cover(world, spg_group_at(world, part->group), run);
    spg_store_ticks(spg_part_texels(world, index) + 6, 1, time - 1 / SPG_TICKS_PER_MS);
    spg_part_publish(world, index);
}

void spg_part_retire(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    leave_group(world, index);
    part->group = 0;
    part->endless = false;
    part->interval = (spg_interval){INFINITY, 0, -INFINITY, -INFINITY};
    join_group(world, index);
    spg_part_publish(world, index);
}
