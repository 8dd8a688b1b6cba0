#include "stage/origins.h"

#include "stage/batch.h"
#include "stage/group.h"
#include "stage/slots.h"
#include "stage/table.h"

static spg_moment moment_of_start(const spg_world *world, const spg_part *part) {
    const spg_clock *clock = &spg_group_at(world, part->group)->clock;
    const double start = part->interval.start;
    const double now = spg_group_at(world, 0)->clock.local;
    const double nested_time = part->live ? now + (start - clock->local) / clock->pace
                                          : clock->first_origin + start / clock->pace;
    return (spg_moment){part->group ? nested_time : start, start, part->group};
}

// Supposes the clocks that some items follow: the shared parts' first, then each item's own.
static void suppose_clocks(spg_world *world, const spg_set *set, const spg_batch *items,
                           const spg_moment *moment) {
    uint32_t own[SPG_MAX_ITEM_TRACKS];
    const uint32_t *parts = set->shared.parts;
    uint32_t count = set->shared.count;
    uint32_t last = 0;
    for (uint32_t item = items->next; set->pipeline.features & FEATURE_CLOCKS; item++) {
        while (count--) {
            const uint32_t group = spg_part_at(world, parts[count])->group;
            if (group && group != last) {
                spg_group_suppose(world, last = group, moment);
            }
        }
        if (item == items->end || !set->slot_count) {
            break;
        }
        parts = own;
        count = spg_slots_read(set, item, own);
    }
}

static void look_at_start(spg_world *world, uint32_t index, double stage_time, spg_scope *scope) {
    const spg_part *part = spg_part_at(world, index);
    spg_scope_of_set(scope, world, part->set);
    spg_store_ticks(scope->now, 1, stage_time);
    scope->pipeline.animated = part->properties;
    scope->pipeline.features = (scope->pipeline.features & ~FEATURE_LAUNCH) | FEATURE_SEVERAL;
    scope->replace_only = true;
    scope->subject = index;
    if (part->timing_columns) {
        scope->starts = part->table * 4 - part->first;
        scope->starts_stride = part->stride;
        spg_store_ticks(scope->earliest, 1, part->interval.start);
    }
}

bool spg_origins_find(spg_world *world, uint32_t index, uint32_t first, uint32_t count) {
    const spg_part *part = spg_part_at(world, index);
    spg_batch batch = {SPG_MAX(first, part->first),
                       SPG_MIN(first + count, part->first + part->count)};
    if (!part->origin_columns || batch.next >= batch.end) {
        return false;
    }
    spg_groups_follow(world);
    const spg_moment start = moment_of_start(world, part);
    const spg_batch items = batch;
    suppose_clocks(world, part->set, &items, &start);
    spg_scope scope;
    look_at_start(world, index, start.stage_time, &scope);
    bool changed = false;
    while (spg_batch_next(&batch, world, &scope)) {
        for (uint32_t property = 0, column = part->timing_columns; property < PROPERTY_COUNT;
             property++) {
            if (!(part->properties >> property & 1)) {
                continue;
            }
            const size_t bytes = batch.count * sizeof(uint32_t);
            // A first value is always stamped, since the GPU's copy of a new table may differ.
            uint32_t *words = spg_table_edit(world, part, column++, batch.first, batch.count);
            changed = changed || memcmp(words, batch.values[property], bytes) != 0;
            memcpy(words, batch.values[property], bytes);
            spg_bounds_note_origins(&part->set->bounds, property, words, batch.count,
                                    part->overshoot);
        }
    }
    suppose_clocks(world, part->set, &items, NULL);
    return changed;
}

void spg_origins_invalidate(spg_set *set, uint32_t first, uint32_t count) {
    if (set->unsettled_parts && count) {
        set->stale_first =
            set->stale_first < set->stale_end ? SPG_MIN(set->stale_first, first) : first;
        set->stale_end = SPG_MAX(set->stale_end, first + count);
    }
}

typedef struct sweep {
    bool mark;
    bool changed, in_order;
} sweep;

static void visit(spg_world *world, const spg_set *set, const uint32_t *parts, uint32_t count,
                  double *latest, sweep *state) {
    for (uint32_t i = 0; i < count; i++) {
        spg_part *part = spg_part_at(world, parts[i]);
        if (!part->origin_columns || part->state & TRACK_HAS_TAKEN) {
            continue;
        }
        state->in_order &= part->interval.start >= *latest && !part->group;
        *latest = part->last_start;
        if (part->visited != state->mark) {
            part->visited = state->mark;
            state->changed |= state->mark && spg_origins_find(world, parts[i], set->stale_first,
                                                              set->stale_end - set->stale_first);
        }
    }
}

static void sweep_items(spg_world *world, const spg_set *set, sweep *state) {
    double shared_latest = -INFINITY;
    visit(world, set, set->shared.parts, set->shared.count, &shared_latest, state);
    uint32_t parts[SPG_MAX_ITEM_TRACKS];
    const uint32_t end = spg_slots_in_use(set) ? set->stale_end : 0;
    for (uint32_t item = set->stale_first; item < end; item++) {
        double latest = shared_latest;
        visit(world, set, parts, spg_slots_read(set, item, parts), &latest, state);
    }
}

// Each first value depends on the tracks that start before it. One sweep is enough where those were
// also made before it; otherwise sweeps go on until nothing changes.
void spg_origins_settle(spg_world *world, spg_set *set) {
    for (uint32_t round = 0; set->stale_first < set->stale_end && round < SPG_MAX_ITEM_TRACKS;
         round++) {
        sweep state = {.mark = true, .in_order = !spg_slots_in_use(set)};
        sweep_items(world, set, &state);
        sweep_items(world, set, &(sweep){.mark = false});
        if (!state.changed || state.in_order) {
            break;
        }
    }
    set->stale_first = set->stale_end = 0;
}

bool spg_origins_take_over(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    if (!spg_part_will_take_over(part) ||
        spg_group_at(world, part->group)->clock.local < part->last_start) {
        return false;
    }
    spg_origins_settle(world, part->set);
    part->state |= TRACK_HAS_TAKEN;
    part->set->unsettled_parts--;
    spg_part_publish(world, index);
    spg_slots_prune(world, index);
    return true;
}
