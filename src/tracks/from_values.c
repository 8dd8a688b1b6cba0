#include "tracks/from_values.h"

#include "tracks/columns.h"
#include "tracks/composition.h"
#include "tracks/sample.h"
#include "tracks/slots.h"

// A live track in a composition starts when the clock, as it plays now, gets there. Any other
// starts when it was declared to, in the first cycle.
static spg_moment moment_of_start(const spg_timeline *timeline, const spg_instance *instance) {
    const spg_clock *clock = &spg_composition_at(timeline, instance->composition)->clock;
    const double start = instance->start;
    const double now = spg_composition_now(timeline, 0);
    const double nested_time = instance->live ? now + (start - clock->local) / clock->pace
                                              : clock->first_zero + start / clock->pace;
    return (spg_moment){instance->composition ? nested_time : start, start, instance->composition};
}

// A scope in which some of an instance's items are as the replace tracks have them at their starts.
static void look_at_start(spg_timeline *timeline, uint32_t index, uint32_t first, uint32_t end,
                          spg_scope *scope) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    const spg_moment start = moment_of_start(timeline, instance);
    spg_scope_of_set(scope, timeline, instance->set);
    if (scope->pipeline.features & FEATURE_CLOCKS) {
        spg_slot_walk walk = {instance->set, first, end};
        uint32_t last = 0;
        spg_composition_foresee(timeline, last, &start);
        for (uint32_t other = 0; (other = spg_slot_walk_next(&walk));) {
            const uint32_t composition = spg_instance_at(timeline, other)->composition;
            if (composition && composition != last) {
                spg_composition_foresee(timeline, last = composition, &start);
            }
        }
        scope->clocks = timeline->other_clocks.data;
    }
    spg_store_ticks(scope->now, 1, start.stage_time);
    scope->pipeline.features = (scope->pipeline.features & ~FEATURE_LAUNCH) | FEATURE_SEVERAL;
    scope->pipeline.style &= instance->precise ? UINT32_MAX : ~STYLE_PRECISE;
    scope->wanted = instance->properties;
    scope->replace_only = true;
    scope->subject = index;
    if (instance->timing_columns) {
        scope->starts = spg_instance_address(instance, TRACK_COLUMN_START, 0);
        scope->starts_stride = instance->stride;
        spg_store_ticks(scope->earliest, 1, instance->start);
    }
}

// The words are always stamped, since the GPU's copy of new columns may hold anything.
static bool store(spg_timeline *timeline, const spg_instance *instance, uint32_t column,
                  const spg_batch *batch, uint32_t row) {
    const size_t bytes = batch->count * sizeof(uint32_t);
    uint32_t *words = spg_columns_edit(timeline, instance, column, batch->first, batch->count);
    const bool changed = memcmp(words, batch->values[row], bytes) != 0;
    memcpy(words, batch->values[row], bytes);
    return changed;
}

bool spg_from_values_find(spg_timeline *timeline, uint32_t index, uint32_t first, uint32_t count) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_batch batch;
    spg_batch_begin(&batch, SPG_MAX(first, instance->first),
                    SPG_MIN(first + count, instance->first + instance->count));
    if (!instance->from_columns || instance->state & TRACK_CANCELLED || batch.next >= batch.end) {
        return false;
    }
    spg_scope scope;
    look_at_start(timeline, index, batch.next, batch.end, &scope);
    bool changed = false;
    while (spg_batch_next(&batch, timeline->evaluator, &scope)) {
        for (uint32_t left = instance->properties; left; left &= left - 1) {
            const uint32_t property = (uint32_t)__builtin_ctz(left);
            const uint32_t column = spg_columns_of_from(instance, property);
            changed |= store(timeline, instance, column, &batch, property);
            if (instance->precise >> property & 1) {
                changed |=
                    store(timeline, instance, column + 1, &batch, COLUMN_REMAINDER + property);
            }
            spg_bounds_note_from_values(&instance->set->bounds, property, batch.values[property],
                                        batch.count);
        }
    }
    return changed;
}

// Edits are listed, so that two at opposite ends do not make all items between them stale. The list
// is given up once it would cost more than the whole set, or if there is no memory for it.
void spg_from_values_invalidate(spg_timeline *timeline, spg_set *set, uint32_t first,
                                uint32_t count) {
    enum {
        COST_OF_AN_EDIT = 16 // besides that of its items
    };
    if (!set->following_edits || !count) {
        return;
    }
    const bool is_first = set->stale.first >= set->stale.end;
    set->stale.first = is_first ? first : SPG_MIN(set->stale.first, first);
    set->stale.end = SPG_MAX(set->stale.end, first + count);
    timeline->sets_stale = true;
    set->edit_cost = (is_first ? 0 : set->edit_cost) + count + COST_OF_AN_EDIT;
    if ((is_first || set->edit_count) && set->edit_cost < set->count &&
        spg_memory_reserve(timeline->memory, (void *)&set->edits, set->edit_count + 1,
                           sizeof *set->edits) == SPG_OK) {
        set->edits[set->edit_count++] = (spg_item_range){first, first + count};
    } else {
        set->edit_count = 0;
    }
}

// Finds the from-values of some items anew, each instance once and the oldest first. True if
// that must be done again, because one changed that an instance before it may depend on.
static bool sweep(spg_timeline *timeline, const spg_set *set, spg_item_range items) {
    const spg_slot_walk stale = {set, items.first, items.end};
    bool changed = false;
    bool in_order = !spg_set_slots_in_use(set);
    double latest = -INFINITY;
    spg_slot_walk walk = stale;
    for (uint32_t index = 0; (index = spg_slot_walk_next(&walk));) {
        spg_instance *instance = spg_instance_at(timeline, index);
        if (spg_instance_follows_edits(instance) && !instance->visited) {
            instance->visited = true;
            in_order &= instance->start >= latest && !instance->composition;
            latest = instance->last_start;
            changed |= spg_from_values_find(timeline, index, stale.item, stale.end - stale.item);
        }
    }
    walk = stale;
    for (uint32_t index = 0; (index = spg_slot_walk_next(&walk));) {
        spg_instance_at(timeline, index)->visited = false;
    }
    return changed && !in_order;
}

// Each from-value depends on the tracks that start before it. A sweep settles at least one more
// link of such a chain, so the depth of the slots bounds their number.
void spg_from_values_update(spg_timeline *timeline, spg_set *set) {
    const uint32_t count = set->stale.first < set->stale.end ? SPG_MAX(set->edit_count, 1) : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t left = set->shared.count + spg_set_slots_in_use(set);
        while (sweep(timeline, set, set->edit_count ? set->edits[i] : set->stale) && left) {
            left--;
        }
    }
    set->stale = (spg_item_range){0};
    set->edit_count = 0;
}
