#include "tracks/prune.h"

#include "tracks/composition.h"
#include "tracks/slots.h"

// A track that was taken over always goes. Others could still be sought or come back after a
// cancel, so they go only if they are live and directly on the stage, and only where they crowd:
// finished ones past this many tracks on an item, and running ones at SPG_MAX_ITEM_TRACKS.
enum {
    CROWD = 8,
    MOST_TRAILED = 256, // tweens whose past a trail shows
};

// What the tracks newer than the one being judged do to an item.
typedef struct newer_tracks {
    double now;
    uint32_t count;      // of all tracks on the item
    uint32_t trailing;   // how many of them are
    uint32_t taken;      // properties that they have taken over
    uint32_t replaced;   // properties that they replace now and from now on
    double replace_from; // the earliest start of those
} newer_tracks;

static bool keeps(void *context, const spg_instance *instance) {
    newer_tracks *newer = context;
    const bool only_replaces = spg_instance_only_replaces(instance);
    if (only_replaces && !(instance->properties & ~newer->taken)) {
        return false;
    }
    if (instance->state & TRACK_HAS_TAKEN &&
        (!instance->trailing || ++newer->trailing > MOST_TRAILED)) {
        newer->taken |= instance->properties;
    }
    if (newer->count <= CROWD || !instance->live || instance->composition ||
        instance->state & TRACK_TAKES_OVER) {
        return true;
    }
    const bool hidden = only_replaces &&
                        !(instance->properties & ~(newer->replaced | newer->taken)) &&
                        instance->last_start <= newer->replace_from;
    if (spg_instance_finish(instance) <= newer->now
            ? hidden || instance->ends_neutral
            : hidden && newer->count >= SPG_MAX_ITEM_TRACKS) {
        return false;
    }
    if (instance->mode == SPG_MODE_REPLACE && !instance->transient &&
        instance->last_start <= newer->now) {
        newer->replaced |= instance->properties;
        newer->replace_from = SPG_MIN(newer->replace_from, instance->start);
    }
    return true;
}

uint32_t spg_prune(spg_timeline *timeline, uint32_t index) {
    const spg_instance *pruner = spg_instance_at(timeline, index);
    spg_set *set = pruner->set;
    const newer_tracks none = {.now = spg_composition_now(timeline, 0), .replace_from = INFINITY};
    uint32_t unused = 0;
    spg_list *lists[] = {&set->for_new_items, &set->shared};
    for (size_t i = !pruner->applies_to_new_items; i < SPG_COUNT_OF(lists); i++) {
        newer_tracks newer = none;
        newer.count = lists[i]->count;
        spg_slots_filter_list(timeline, set, lists[i], keeps, &newer, &unused);
    }
    const uint32_t depth = spg_set_slots_in_use(set);
    if (depth > 1 && (pruner->state & TRACK_HAS_TAKEN || set->shared.count + depth > CROWD)) {
        if (pruner->state & TRACK_HAS_TAKEN) {
            spg_slots_succeed(timeline, index, &unused);
        }
        for (uint32_t item = pruner->first; item < pruner->first + pruner->count; item++) {
            if (!set->slots[1].tracks.data[item]) {
                continue; // its one track is not hidden by any
            }
            newer_tracks newer = none;
            newer.count = set->shared.count + spg_set_slot_depth(set, item);
            spg_slots_filter_item(timeline, set, item, keeps, &newer, &unused);
        }
    }
    // One that is in the slots of every item has taken over from the shared list as well.
    if (depth && pruner->state & TRACK_HAS_TAKEN && !pruner->trailing && !pruner->unused &&
        pruner->users == set->live && set->live && !spg_list_holds(&set->shared, index)) {
        newer_tracks newer = none;
        newer.taken = pruner->properties;
        spg_slots_filter_list(timeline, set, &set->shared, keeps, &newer, &unused);
    }
    return unused;
}
