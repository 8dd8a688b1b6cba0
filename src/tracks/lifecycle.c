#include "tracks/lifecycle.h"

#include "anim/formula_value.h"
#include "anim/keep.h"
#include "tracks/columns.h"
#include "tracks/formulas.h"
#include "tracks/from_values.h"
#include "tracks/length.h"
#include "tracks/prune.h"
#include "tracks/slots.h"
#include "tracks/watcher.h"

static bool holds_arrays(const spg_feed *feeds, uint32_t count) {
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= feeds[i].value && spg_value_holds_array(feeds[i].value);
    }
    return found;
}

static void drop_recipe(spg_memory *memory, spg_recipe *recipe) {
    if (recipe) {
        spg_memory_free(memory, recipe->timing_values);
        spg_memory_free(memory, recipe->values);
        spg_memory_free(memory, recipe);
    }
}

static spg_status keep_recipe(spg_timeline *timeline, spg_instance *instance,
                              const spg_timing *timing) {
    spg_memory *memory = timeline->memory;
    const uint32_t count = instance->feed_count;
    spg_recipe *recipe = instance->recipe =
        spg_memory_take(memory, 1, sizeof *recipe + count * sizeof(spg_feed));
    if (!recipe) {
        return SPG_ERROR_MEMORY;
    }
    recipe->timing = *timing;
    for (uint32_t i = 0; i < count; i++) {
        recipe->feeds[i] = timeline->compiler.feeds[i];
    }
    SPG_TRY(spg_feeds_keep(recipe->timing.feeds, SPG_TIMING_FEEDS, memory, &recipe->timing_values));
    return spg_feeds_keep(recipe->feeds, count, memory, &recipe->values);
}

static void describe(spg_instance *instance, const spg_plan *plan, const spg_motion *motion) {
    const spg_track_desc *desc = plan->desc;
    instance->composition = desc->composition.id.generation ? desc->composition.id.index : 0;
    instance->motion = motion->address;
    instance->properties = (uint16_t)motion->properties;
    instance->precise = motion->precise & 3;
    instance->timing_columns = motion->timing_columns;
    instance->from_columns = motion->from_columns;
    instance->feed_count = motion->feed_count;
    instance->mode = plan->vocabulary ? SPG_MODE_FORMULA : desc->mode & 3;
    instance->endless = plan->timing.loops == INFINITY;
    instance->live = desc->start.kind == SPG_VALUE_UNSET;
    instance->launches = plan->launches;
    instance->transient = desc->transient;
    instance->ends_neutral = motion->ends_neutral && !desc->transient;
    instance->has_fresh_ids = motion->fresh_id_count > 0;
    instance->state = motion->from_columns ? TRACK_TO | instance->live * TRACK_TAKES_OVER : 0;
    instance->start = INFINITY;
    instance->last_start = instance->cover = -INFINITY;
}

// Replace tracks hide each other, so they never act at once. Others are counted if they will be
// running when the new one starts.
static spg_status check_crowding(const spg_timeline *timeline, const spg_instance *added,
                                 const spg_selection *selection) {
    const spg_set *set = selection->set;
    const uint32_t depth = spg_set_slots_in_use(set);
    if (set->shared.count + depth < SPG_MAX_ITEM_TRACKS) {
        return SPG_OK;
    }
    for (uint32_t i = 0; i < (depth ? selection->count : 1); i++) {
        uint32_t acting = 0;
        for (uint32_t position = 0, index = 0;
             (index = spg_set_track(set, selection->first + i, position)); position++) {
            const spg_instance *other = spg_instance_at(timeline, index);
            const double time = other->composition == added->composition
                                    ? added->start
                                    : spg_composition_now(timeline, other->composition);
            acting += !spg_instance_only_replaces(other) && other->last_start <= time &&
                      time < spg_instance_finish(other);
        }
        if (acting >= SPG_MAX_ITEM_TRACKS) {
            return SPG_FAIL(&timeline->memory->error, SPG_ERROR_LIMIT,
                            "past the limit of %u tracks that act on one item at once",
                            SPG_MAX_ITEM_TRACKS);
        }
    }
    return SPG_OK;
}

spg_status spg_instance_prepare(spg_timeline *timeline, const spg_selection *selection,
                                spg_plan *plan, uint32_t *index) {
    spg_memory *memory = timeline->memory;
    spg_set *set = selection->set;
    spg_row row = spg_selection_begin(selection);
    const bool single = !selection->whole && selection->total == 1;
    SPG_TRY(spg_words_grow(&timeline->track_records, memory,
                           (timeline->instances.count + 2) * SPG_WORDS_OF(spg_track_record)));
    SPG_TRY(spg_pool_reserve(&timeline->instances, memory));
    spg_motion motion;
    plan->only_row = single && spg_selection_step(selection, selection->first, &row) ? &row : NULL;
    const spg_status compiled = spg_motion_compile(&timeline->compiler, plan, &motion);
    plan->only_row = NULL;
    SPG_TRY(compiled);

    *index = spg_pool_take(&timeline->instances, memory).index;
    spg_instance *instance = spg_instance_at(timeline, *index);
    describe(instance, plan, &motion);
    instance->head = *index;
    instance->set = set;
    instance->first = selection->first;
    instance->count = selection->count;
    instance->applies_to_new_items = selection->whole &&
                                     !holds_arrays(plan->timing.feeds, SPG_TIMING_FEEDS) &&
                                     !holds_arrays(timeline->compiler.feeds, motion.feed_count);
    spg_instance_link(timeline, *index, SPG_CHAIN_SET, &set->first_instance);
    spg_length_join(timeline, *index);
    set->following_edits += spg_instance_follows_edits(instance);
    set->ids.fresh_tracks += instance->has_fresh_ids;
    set->pipeline.animated |= motion.properties;
    set->pipeline.driven |= motion.driven;
    set->pipeline.features |= motion.features | (instance->composition ? FEATURE_CLOCKS : 0);

    SPG_TRY(plan->vocabulary ? spg_formulas_join(timeline, instance) : SPG_OK);
    if (instance->has_fresh_ids) {
        SPG_TRY(spg_ids_note_fresh(&set->ids, memory, timeline->compiler.fresh_ids,
                                   motion.fresh_id_count));
    }
    SPG_TRY(spg_columns_reserve(timeline, *index, instance->count));
    if (instance->applies_to_new_items) {
        SPG_TRY(keep_recipe(timeline, instance, &plan->timing));
    }
    SPG_TRY(spg_slots_reserve(timeline, selection, instance->applies_to_new_items));
    spg_bounds_note_track(&set->bounds, plan, &motion);
    spg_columns_fill(timeline, *index, selection, &plan->timing, timeline->compiler.feeds,
                     SPG_READ_SHOWN);
    return check_crowding(timeline, instance, selection);
}

// Whether any item runs more than one track, or a new item would.
static bool has_several(const spg_set *set) {
    return SPG_MAX(set->shared.count + spg_set_slots_in_use(set), set->for_new_items.count) > 1;
}

static void prune(spg_timeline *timeline, uint32_t index) {
    spg_set *set = spg_instance_at(timeline, index)->set;
    if (has_several(set)) {
        spg_instances_end_unused(timeline, spg_prune(timeline, index));
        set->pipeline.features |= has_several(set) ? FEATURE_SEVERAL : 0;
    }
}

// A take-over sets out from what is shown, so its from-values are found at once. Those of other
// `to` tracks can wait until something reads them.
void spg_instance_commit(spg_timeline *timeline, uint32_t index, const spg_selection *selection) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_set *set = instance->set;
    set->has_remainders |= instance->precise != 0;
    spg_instance_publish(timeline, index);
    if (instance->state & TRACK_TAKES_OVER) {
        spg_from_values_update(timeline, set);
        spg_from_values_find(timeline, index, instance->first, instance->count);
        spg_slots_attach(timeline, selection, index);
    } else {
        spg_slots_attach(timeline, selection, index);
        spg_from_values_invalidate(timeline, set, instance->first, instance->count);
    }
    if (instance->has_formula) {
        spg_formulas_number_items(timeline, index);
    }
    if (!(instance->state & TRACK_TAKES_OVER) || !spg_instance_take_over(timeline, index)) {
        prune(timeline, index);
    }
}

bool spg_instance_take_over(spg_timeline *timeline, uint32_t index) {
    spg_instance *instance = spg_instance_at(timeline, index);
    const double age = spg_composition_now(timeline, instance->composition) - instance->last_start;
    if (instance->trailing && age >= instance->set->hindsight) {
        instance->trailing = false;
        prune(timeline, index);
    }
    if (!spg_instance_will_take_over(instance) || age < 0) {
        return false;
    }
    spg_from_values_update(timeline, instance->set);
    instance->state |= TRACK_HAS_TAKEN;
    instance->trailing = instance->properties & 3 && age < instance->set->hindsight;
    instance->set->following_edits--;
    spg_instance_publish(timeline, index);
    prune(timeline, index);
    return true;
}

// The kernel gets the last moment at which a cycle may begin.
void spg_instance_stop(spg_timeline *timeline, uint32_t index, double time) {
    spg_instance *instance = spg_instance_at(timeline, index);
    if (instance->state & TRACK_STOPPED &&
        spg_load_ticks(spg_instance_record(timeline, index)->stop, 1) < time) {
        return;
    }
    spg_length_leave(timeline, index);
    double end = time + instance->period;
    if (!instance->timing_columns && instance->period > 0) {
        end = instance->start +
              SPG_MAX(ceil((time - instance->start) / instance->period), 0) * instance->period;
    }
    instance->cover =
        instance->start < INFINITY ? SPG_MIN(spg_instance_finish(instance), end) : -INFINITY;
    instance->endless = false;
    instance->state |= TRACK_STOPPED;
    instance->set->pipeline.features |= FEATURE_STOP;
    spg_length_join(timeline, index);
    spg_length_cover(timeline, instance);
    spg_store_ticks(spg_instance_edit_record(timeline, index)->stop, 1,
                    time - 1 / SPG_TICKS_PER_MS);
    spg_instance_publish(timeline, index);
}

void spg_instance_retire(spg_timeline *timeline, uint32_t index) {
    spg_instance *instance = spg_instance_at(timeline, index);
    instance->set->following_edits -= spg_instance_follows_edits(instance);
    instance->set->pipeline.features |= FEATURE_RELEASE;
    instance->state |= TRACK_HAS_TAKEN | TRACK_CANCELLED;
    if (instance->launches) {
        ((spg_motion_record *)spg_records_edit(&timeline->records, instance->motion, MOTION_TEXELS))
            ->launch = 0;
    }
    instance->trailing = instance->launches = instance->has_source = false;
    instance->released = instance->properties;
    spg_fill_words(spg_columns_edit(timeline, instance, TRACK_COLUMN_RELEASED, instance->first,
                                    instance->count),
                   instance->count, instance->released, 0);
    spg_length_leave(timeline, index);
    instance->composition = 0;
    instance->endless = false;
    instance->start = INFINITY;
    instance->cover = -INFINITY;
    instance->period = 0;
    spg_length_join(timeline, index);
    spg_instance_publish(timeline, index);
    prune(timeline, index);
}

static void free_track_if_ended(spg_timeline *timeline, uint32_t head) {
    for (uint32_t index = head; index; index = spg_instance_at(timeline, index)->next_in_track) {
        if (spg_instance_at(timeline, index)->set) {
            return;
        }
    }
    spg_watcher_end(timeline, spg_instance_at(timeline, head)->watcher, SPG_PENDING_REMOVE);
    for (uint32_t index = head, next = 0; index; index = next) {
        next = spg_instance_at(timeline, index)->next_in_track;
        spg_pool_give(&timeline->instances, index);
    }
}

void spg_instance_end(spg_timeline *timeline, uint32_t index) {
    spg_instance *instance = spg_instance_at(timeline, index);
    spg_set *set = instance->set;
    SPG_ASSERT(instance->generation && set);
    spg_slots_detach(timeline, index);
    set->following_edits -= spg_instance_follows_edits(instance);
    set->ids.fresh_tracks -= instance->has_fresh_ids;
    spg_instance_unlink(timeline, index, SPG_CHAIN_SET, &set->first_instance);
    spg_length_leave(timeline, index);
    if (instance->has_formula) {
        spg_formulas_leave(timeline, instance);
    }
    spg_records_release(&timeline->records, instance->motion);
    spg_columns_free(timeline, instance);
    drop_recipe(timeline->memory, instance->recipe);
    instance->set = NULL;
    // Looking at the next one first keeps the ending of a track of many instances linear.
    if (!instance->next_in_track || !spg_instance_at(timeline, instance->next_in_track)->set) {
        free_track_if_ended(timeline, instance->head);
    }
}

void spg_instances_end_unused(spg_timeline *timeline, uint32_t unused) {
    while (unused) {
        const uint32_t index = unused;
        spg_instance *instance = spg_instance_at(timeline, index);
        unused = instance->next_unused;
        instance->users = 0;
        spg_instance_end(timeline, index);
    }
}

void spg_instances_end_all(spg_timeline *timeline, spg_set *set) {
    set->shared.count = set->for_new_items.count = 0;
    while (set->first_instance) {
        spg_instance_at(timeline, set->first_instance)->users = 0; // the slots go with the set
        spg_instance_end(timeline, set->first_instance);
    }
}

spg_status spg_instances_reserve_items(spg_timeline *timeline, spg_set *set, uint32_t more) {
    for (uint32_t i = 0; i < set->for_new_items.count; i++) {
        SPG_TRY(spg_columns_reserve(timeline, set->for_new_items.tracks[i], set->count + more));
    }
    return set->shared.count || set->for_new_items.count ? spg_slots_reserve_items(timeline, set)
                                                         : SPG_OK;
}

void spg_instances_adopt(spg_timeline *timeline, const spg_selection *added) {
    const spg_list *list = &added->set->for_new_items;
    if (!list->count) {
        return;
    }
    spg_slots_adopt(timeline, added);
    for (uint32_t i = 0; i < list->count; i++) {
        const spg_recipe *recipe = spg_instance_at(timeline, list->tracks[i])->recipe;
        spg_columns_fill(timeline, list->tracks[i], added, &recipe->timing, recipe->feeds,
                         SPG_READ_BASE);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        spg_from_values_find(timeline, list->tracks[i], added->first, added->count);
    }
}
