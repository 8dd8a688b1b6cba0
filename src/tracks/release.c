#include "tracks/release.h"

#include "tracks/columns.h"
#include "tracks/composition.h"
#include "tracks/slots.h"

typedef enum playback {
    PLAYING, // each item has finished once the clock is past its end
    LOOPING, // none ever has, since a loop brings it back
    ENDED,   // all have, since its composition or one above it has
    REWOUND, // its composition has played back to 0, and stands there
} playback;

static playback playback_of(const spg_timeline *timeline, const spg_instance *instance) {
    const spg_composition_data *own = spg_composition_at(timeline, instance->composition);
    for (const spg_composition_data *at = own; at->depth;
         at = spg_composition_at(timeline, at->parent)) {
        const spg_clock *clock = &at->clock;
        if (clock->speed < 0 && clock->time <= 0) {
            return REWOUND;
        }
        if (spg_clock_is_bounded(clock) && clock->time >= spg_clock_end(clock)) {
            return ENDED;
        }
    }
    return own->repeats ? LOOPING : PLAYING;
}

// Whether some of its items may have finished, in one of these properties.
static bool may_release(const spg_timeline *timeline, const spg_instance *instance,
                        uint32_t properties) {
    if ((instance->state & (TRACK_TAKES_OVER | TRACK_CANCELLED)) != TRACK_TAKES_OVER ||
        !(instance->properties & properties)) {
        return false;
    }
    const playback now = playback_of(timeline, instance);
    const double first_end =
        spg_instance_finish(instance) - (instance->last_start - instance->start);
    return now == PLAYING ? !instance->endless &&
                                !(spg_composition_now(timeline, instance->composition) < first_end)
                          : now != LOOPING;
}

static spg_status reserve(spg_timeline *timeline, uint32_t index, uint32_t properties) {
    return may_release(timeline, spg_instance_at(timeline, index), properties)
               ? spg_columns_add_released(timeline, index)
               : SPG_OK;
}

spg_status spg_release_reserve(spg_timeline *timeline, const spg_selection *selection,
                               uint32_t properties) {
    const spg_set *set = selection->set;
    if (!(set->pipeline.animated & properties)) {
        return SPG_OK;
    }
    spg_slot_walk walk = {set, selection->first, selection->first + selection->count};
    for (uint32_t index = 0; (index = spg_slot_walk_next(&walk));) {
        SPG_TRY(reserve(timeline, index, properties));
    }
    for (uint32_t i = 0; (selection->whole || !selection->count) && i < set->for_new_items.count;
         i++) {
        SPG_TRY(reserve(timeline, set->for_new_items.tracks[i], properties));
    }
    return SPG_OK;
}

// A rewound track shows its from-values. Those become the base, so that it can play again from
// there.
static void restart_from_base(spg_timeline *timeline, const spg_instance *instance, uint32_t item,
                              uint32_t properties) {
    for (; properties; properties &= properties - 1) {
        const uint32_t property = (uint32_t)__builtin_ctz(properties);
        const uint32_t column = spg_columns_of_from(instance, property);
        uint32_t *from = spg_columns_edit(timeline, instance, column, item, 1);
        *from = spg_set_word(instance->set, property, item);
        spg_bounds_note_from_values(&instance->set->bounds, property, from, 1);
        if (instance->precise >> property & 1) {
            *spg_columns_edit(timeline, instance, column + 1, item, 1) =
                spg_set_word(instance->set, COLUMN_REMAINDER + property, item);
        }
    }
}

// An instance without the column was found unfinished when it was reserved for. Adding the first
// items to a staggered track can change that answer, but those items have not finished either.
static void release_items(spg_timeline *timeline, uint32_t index, uint32_t first, uint32_t end,
                          uint32_t properties) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    if (!(instance->state & TRACK_HAS_RELEASED) || !may_release(timeline, instance, properties)) {
        return;
    }
    const playback now = playback_of(timeline, instance);
    const double time =
        now == ENDED ? INFINITY : spg_composition_now(timeline, instance->composition);
    properties &= instance->properties;
    for (uint32_t item = first; item < end; item++) {
        const uint32_t released = *spg_columns_at(timeline, instance, TRACK_COLUMN_RELEASED, item);
        if (now == REWOUND) {
            restart_from_base(timeline, instance, item, properties);
        } else if (properties & ~released &&
                   (time >= spg_instance_finish(instance) ||
                    time >= spg_columns_item_end(timeline, index, item))) {
            *spg_columns_edit(timeline, instance, TRACK_COLUMN_RELEASED, item, 1) |= properties;
            instance->set->pipeline.features |= FEATURE_RELEASE;
        }
    }
}

static void release_range(spg_timeline *timeline, const spg_set *set, uint32_t first, uint32_t end,
                          uint32_t properties) {
    spg_slot_walk walk = {set, first, end};
    for (uint32_t index = 0; (index = spg_slot_walk_next(&walk));) {
        const bool shared = walk.position <= set->shared.count;
        release_items(timeline, index, walk.item, shared ? end : walk.item + 1, properties);
    }
}

void spg_release(spg_timeline *timeline, const spg_selection *selection, uint32_t properties) {
    spg_set *set = selection->set;
    const uint32_t end = selection->first + selection->count;
    if (!(set->pipeline.animated & properties)) {
        return;
    }
    if (!selection->numbers) {
        release_range(timeline, set, selection->first, end, properties);
    }
    spg_row row = spg_selection_begin(selection);
    for (uint32_t item = selection->first; selection->numbers && item < end; item++) {
        if (spg_selection_step(selection, item, &row)) {
            release_range(timeline, set, item, item + 1, properties);
        }
    }
    for (uint32_t i = 0; selection->whole && i < set->for_new_items.count; i++) {
        spg_instance *instance = spg_instance_at(timeline, set->for_new_items.tracks[i]);
        const playback now = playback_of(timeline, instance);
        if (may_release(timeline, instance, properties) && now != REWOUND &&
            (now == ENDED || spg_composition_now(timeline, instance->composition) >=
                                 spg_instance_finish(instance))) {
            instance->released |= instance->properties & properties;
            set->pipeline.features |= FEATURE_RELEASE;
        }
    }
}
