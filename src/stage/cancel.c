#include "stage/cancel.h"

#include "stage/data_view.h"
#include "stage/items.h"
#include "tracks/columns.h"
#include "tracks/from_values.h"
#include "tracks/lifecycle.h"
#include "tracks/sample.h"
#include "tracks/watcher.h"

// A take-over that has begun leaves the values shown as its items' base.
static bool leaves_values(const spg_timeline *timeline, const spg_instance *instance) {
    return (instance->state & (TRACK_TAKES_OVER | TRACK_CANCELLED)) == TRACK_TAKES_OVER &&
           !instance->set->is_variable && !instance->transient &&
           (instance->state & TRACK_HAS_TAKEN ||
            spg_composition_now(timeline, instance->composition) >= instance->start);
}

// A bit for each column of base values that goes with these properties.
static uint32_t columns_of(const spg_set *set, uint32_t properties) {
    const uint32_t positions = properties & (1U << PROPERTY_X | 1U << PROPERTY_Y);
    return properties | (set->has_remainders ? positions << COLUMN_REMAINDER : 0);
}

spg_status spg_cancel_reserve(spg_world *world, uint32_t index) {
    const spg_instance *instance = spg_instance_at(&world->timeline, index);
    spg_set *set = instance->set;
    if (set && instance->transient) {
        return spg_set_store(set, world->memory, COLUMN_DEAD);
    }
    if (!set || !leaves_values(&world->timeline, instance)) {
        return SPG_OK;
    }
    for (uint32_t left = columns_of(set, instance->properties); left; left &= left - 1) {
        SPG_TRY(spg_set_store(set, world->memory, (uint32_t)__builtin_ctz(left)));
    }
    return spg_columns_add_released(&world->timeline, index);
}

// Those of an instance's properties that it has on an item, and that no later one has taken over.
static uint32_t properties_left(const spg_timeline *timeline, uint32_t index, uint32_t item) {
    const spg_set *set = spg_instance_at(timeline, index)->set;
    uint32_t left = 0;
    for (uint32_t position = 0, other = 0; (other = spg_set_track(set, item, position));
         position++) {
        const spg_instance *instance = spg_instance_at(timeline, other);
        if (other == index) {
            left = instance->properties;
        } else if (instance->state & TRACK_HAS_TAKEN) {
            left &= ~(uint32_t)instance->properties;
        }
    }
    return left;
}

static void keep_values_shown(spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_set *set = instance->set;
    spg_scope scope;
    spg_batch batch;
    spg_from_values_update(timeline, set);
    spg_scope_of_set(&scope, timeline, set);
    scope.pipeline.features &= ~FEATURE_LAUNCH;
    scope.replace_only = true;
    spg_batch_begin(&batch, instance->first, instance->first + instance->count);
    while (spg_batch_next(&batch, timeline->evaluator, &scope)) {
        for (uint32_t i = 0; i < batch.count; i++) {
            const uint32_t item = batch.first + i;
            for (uint32_t left = columns_of(set, properties_left(timeline, index, item)); left;
                 left &= left - 1) {
                const int column = __builtin_ctz(left);
                *spg_words_edit(&set->columns[column].words, timeline->memory, item, 1) =
                    batch.values[column][i];
            }
        }
    }
}

static void cancel_instance(spg_world *world, uint32_t index) {
    spg_timeline *timeline = &world->timeline;
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_set *set = instance->set;
    const bool retires = leaves_values(timeline, instance);
    if (retires) {
        keep_values_shown(timeline, index);
    }
    spg_from_values_invalidate(timeline, set, instance->first, instance->count);
    if (instance->properties & (1U << PROPERTY_X | 1U << PROPERTY_Y)) {
        spg_data_view_invalidate(timeline, set);
        // The items stop, so a view that was keeping pace with them fits them where they are.
        if (set->glide_tween == instance->head) {
            spg_layer_of_items(set)->glide = (spg_glide){0};
        }
    }
    if (instance->transient) {
        spg_items_end_transient(world, index);
    } else if (retires) {
        spg_instance_retire(timeline, index);
    } else {
        spg_instance_end(timeline, index);
    }
    // A variable that has other tracks shows them at once, and one that has none is let go.
    if (set->is_variable && !spg_variable_sweep(&world->variables, timeline, set)) {
        spg_variable_write(timeline, set);
    }
}

void spg_cancel_track(spg_world *world, uint32_t head) {
    spg_timeline *timeline = &world->timeline;
    spg_watcher_end(timeline, spg_instance_at(timeline, head)->watcher, SPG_PENDING_REMOVE);
    // Retired instances outlast the track, so its handle is made stale here.
    spg_instance_at(timeline, head)->generation = spg_memory_next_generation(world->memory);
    for (uint32_t index = head, next = 0; index; index = next) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        next = instance->next_in_track;
        if (instance->set && !(instance->state & TRACK_CANCELLED)) {
            cancel_instance(world, index);
        }
    }
}

// A cancel may end any other instance too, so the list cannot simply be walked. Retired instances
// join the stage's own list; the search goes on after the last of those that it has passed, or
// begins anew if that one has ended meanwhile.
void spg_cancel_tracks_in(spg_world *world, uint32_t composition) {
    const spg_timeline *timeline = &world->timeline;
    const uint32_t *first = &spg_composition_at(timeline, composition)->first_instance;
    for (uint32_t index = *first, passed = 0; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        if (instance->state & TRACK_CANCELLED) {
            passed = index;
        } else {
            spg_cancel_track(world, instance->head);
            passed = spg_instance_at(timeline, passed)->set ? passed : 0;
        }
        index =
            passed ? spg_instance_at(timeline, passed)->chains[SPG_CHAIN_COMPOSITION].next : *first;
    }
}
