#include "tracks/slots.h"

static void write_slot(spg_timeline *timeline, spg_set *set, uint32_t slot, uint32_t item,
                       uint32_t index) {
    spg_slot *into = &set->slots[slot];
    const uint32_t old = into->tracks.data[item];
    if (old != index) {
        into->used += (index != 0) - (old != 0);
        *spg_words_edit(&into->tracks, timeline->memory, item, 1) = index;
    }
}

// Closes the gaps that emptying some of an item's first `depth` slots has left.
static void pack_slots(spg_timeline *timeline, spg_set *set, uint32_t item, uint32_t depth) {
    for (uint32_t slot = 0, kept = 0; slot < depth; slot++) {
        const uint32_t index = set->slots[slot].tracks.data[item];
        if (index && kept++ != slot) {
            write_slot(timeline, set, kept - 1, item, index);
            write_slot(timeline, set, slot, item, 0);
        }
    }
}

// Takes the entries that equal `index` out of a list, and tells whether there were any.
static bool erase(spg_list *list, uint32_t index) {
    const uint32_t count = list->count;
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (list->tracks[i] != index) {
            list->tracks[list->count++] = list->tracks[i];
        }
    }
    return list->count < count;
}

static void lose_users(const spg_timeline *timeline, uint32_t index, uint32_t count,
                       uint32_t *unused) {
    spg_instance *instance = spg_instance_at(timeline, index);
    if (instance->unused) {
        return;
    }
    SPG_ASSERT(instance->users >= count);
    instance->users -= count;
    if (instance->users == 0 && !instance->applies_to_new_items) {
        instance->unused = true;
        instance->next_unused = *unused;
        *unused = index;
    }
}

uint32_t spg_slot_walk_next(spg_slot_walk *walk) {
    const spg_set *set = walk->set;
    for (; walk->item < walk->end; walk->item++, walk->position = set->shared.count) {
        const uint32_t index = spg_set_track(set, walk->item, walk->position++);
        if (index || !set->slot_count || !set->slots[0].used) {
            return index;
        }
    }
    return 0;
}

bool spg_slots_hold(const spg_set *set, uint32_t item, uint32_t index) {
    uint32_t found = spg_set_has(set, item) ? spg_set_track(set, item, 0) : 0;
    for (uint32_t position = 1; found && found != index; position++) {
        found = spg_set_track(set, item, position);
    }
    return found != 0;
}

static spg_status add_slots(spg_timeline *timeline, spg_set *set, uint32_t count) {
    spg_memory *memory = timeline->memory;
    SPG_TRY(spg_memory_reserve(memory, (void *)&set->slots, count, sizeof *set->slots));
    while (set->slot_count < count) {
        spg_slot *slot = &set->slots[set->slot_count];
        *slot = (spg_slot){0};
        if (spg_words_reserve(&slot->tracks, memory, set->capacity) != SPG_OK) {
            spg_words_free(&slot->tracks, memory);
            return SPG_ERROR_MEMORY;
        }
        set->slot_count++;
        set->layout++;
    }
    return SPG_OK;
}

static spg_status reserve_list(spg_timeline *timeline, spg_list *list, uint32_t count) {
    return spg_memory_reserve(timeline->memory, (void *)&list->tracks, count, sizeof *list->tracks);
}

// Slots come after the shared list, so once any is in use a newer instance must go there too.
static bool can_share(const spg_selection *selection) {
    const spg_set *set = selection->set;
    return selection->count == set->count && !selection->numbers && !spg_set_slots_in_use(set) &&
           set->shared.count < SPG_MAX_SHARED_TRACKS;
}

spg_status spg_slots_reserve(spg_timeline *timeline, const spg_selection *selection,
                             bool for_new_items) {
    spg_set *set = selection->set;
    const bool shares = can_share(selection);
    // For most of a set, the slots that any item uses are a bound that costs nothing to find.
    const uint32_t in_use = spg_set_slots_in_use(set);
    const bool bounded = selection->count > set->count / 2 && in_use < SPG_MAX_SHARED_TRACKS;
    uint32_t depth = bounded ? in_use : 0;
    for (uint32_t i = 0; !shares && !bounded && i < selection->count; i++) {
        const uint32_t own = spg_set_slot_depth(set, selection->first + i);
        depth = SPG_MAX(depth, own);
    }
    if (SPG_MAX(set->shared.count + depth, for_new_items ? set->for_new_items.count : 0) >=
        SPG_MAX_ITEM_QUEUE) {
        return SPG_FAIL(
            &timeline->memory->error, SPG_ERROR_LIMIT,
            "past the limit of %u tracks on one item, counting those that wait or can be sought",
            SPG_MAX_ITEM_QUEUE);
    }
    SPG_TRY(reserve_list(timeline, &set->for_new_items, set->for_new_items.count + for_new_items));
    return shares ? reserve_list(timeline, &set->shared, set->shared.count + 1)
                  : add_slots(timeline, set, depth + 1);
}

void spg_slots_attach(spg_timeline *timeline, const spg_selection *selection, uint32_t index) {
    spg_set *set = selection->set;
    spg_instance *instance = spg_instance_at(timeline, index);
    if (instance->applies_to_new_items) {
        set->for_new_items.tracks[set->for_new_items.count++] = index;
    }
    if (can_share(selection)) {
        set->shared.tracks[set->shared.count++] = index;
        instance->users = set->live;
        return;
    }
    spg_row row = spg_selection_begin(selection);
    for (uint32_t item = selection->first; item < selection->first + selection->count; item++) {
        if (spg_selection_step(selection, item, &row)) {
            write_slot(timeline, set, spg_set_slot_depth(set, item), item, index);
            instance->users++;
        }
    }
}

void spg_slots_detach(spg_timeline *timeline, uint32_t index) {
    spg_instance *instance = spg_instance_at(timeline, index);
    spg_set *set = instance->set;
    erase(&set->for_new_items, index);
    if (erase(&set->shared, index)) {
        return;
    }
    for (uint32_t item = instance->first; instance->users; item++) {
        SPG_ASSERT(item < instance->first + instance->count);
        const uint32_t depth = spg_set_slot_depth(set, item);
        for (uint32_t slot = 0; slot < depth; slot++) {
            if (set->slots[slot].tracks.data[item] == index) {
                write_slot(timeline, set, slot, item, 0);
                pack_slots(timeline, set, item, depth);
                instance->users--;
                break;
            }
        }
    }
}

void spg_slots_filter_list(spg_timeline *timeline, spg_set *set, spg_list *list, spg_keeper *keeps,
                           void *context, uint32_t *unused) {
    for (uint32_t i = list->count; i-- > 0;) {
        spg_instance *instance = spg_instance_at(timeline, list->tracks[i]);
        if (!keeps(context, instance)) {
            instance->applies_to_new_items &= list == &set->shared;
            lose_users(timeline, list->tracks[i], list == &set->shared ? set->live : 0, unused);
            list->tracks[i] = 0;
        }
    }
    erase(list, 0);
}

void spg_slots_filter_item(spg_timeline *timeline, spg_set *set, uint32_t item, spg_keeper *keeps,
                           void *context, uint32_t *unused) {
    const uint32_t depth = spg_set_slot_depth(set, item);
    for (uint32_t slot = depth; slot-- > 0;) {
        const uint32_t index = set->slots[slot].tracks.data[item];
        if (!keeps || !keeps(context, spg_instance_at(timeline, index))) {
            write_slot(timeline, set, slot, item, 0);
            lose_users(timeline, index, 1, unused);
        }
    }
    pack_slots(timeline, set, item, depth);
}

void spg_slots_succeed(spg_timeline *timeline, uint32_t index, uint32_t *unused) {
    const spg_instance *heir = spg_instance_at(timeline, index);
    spg_set *set = heir->set;
    uint32_t *firsts = set->slots[0].tracks.data + heir->first;
    uint32_t *seconds = set->slots[1].tracks.data + heir->first;
    const uint32_t *thirds = set->slot_count > 2 ? set->slots[2].tracks.data + heir->first : NULL;
    uint32_t older = 0; // the one that is being dropped
    uint32_t dropped = 0;
    for (uint32_t i = 0; i < heir->count; i++) {
        if (seconds[i] != index || (thirds && thirds[i])) {
            continue;
        }
        const spg_instance *first = older ? NULL : spg_instance_at(timeline, firsts[i]);
        if (first && spg_instance_only_replaces(first) &&
            !(first->properties & ~heir->properties)) {
            older = firsts[i];
        }
        if (firsts[i] == older) {
            firsts[i] = index;
            seconds[i] = 0;
            dropped++;
        }
    }
    if (dropped) {
        spg_words_edit(&set->slots[0].tracks, timeline->memory, heir->first, heir->count);
        spg_words_edit(&set->slots[1].tracks, timeline->memory, heir->first, heir->count);
        set->slots[1].used -= dropped;
        lose_users(timeline, older, dropped, unused);
    }
}

void spg_slots_vacate(spg_timeline *timeline, spg_set *set, uint32_t item, uint32_t *unused) {
    spg_slots_filter_item(timeline, set, item, NULL, NULL, unused);
}

void spg_slots_lose_items(spg_timeline *timeline, spg_set *set, uint32_t count, uint32_t *unused) {
    for (uint32_t i = 0; count && i < set->shared.count; i++) {
        lose_users(timeline, set->shared.tracks[i], count, unused);
    }
}

// The shared instances that new items will run too, and in the same places.
static uint32_t common_count(const spg_set *set) {
    uint32_t count = 0;
    while (count < SPG_MIN(set->shared.count, set->for_new_items.count) &&
           set->shared.tracks[count] == set->for_new_items.tracks[count]) {
        count++;
    }
    return count;
}

// Moves the shared instances past the first `kept` to the front of each item's own slots.
static spg_status unshare(spg_timeline *timeline, spg_set *set, uint32_t kept) {
    const uint32_t moved = set->shared.count - kept;
    SPG_TRY(add_slots(timeline, set, spg_set_slots_in_use(set) + moved));
    for (uint32_t item = 0; item < set->count; item++) {
        for (uint32_t slot = spg_set_has(set, item) ? spg_set_slot_depth(set, item) + moved : 0;
             slot-- > 0;) {
            write_slot(timeline, set, slot, item, spg_set_track(set, item, kept + slot));
        }
    }
    set->shared.count = kept;
    return SPG_OK;
}

spg_status spg_slots_reserve_items(spg_timeline *timeline, spg_set *set) {
    if (set->count == 0) {
        const uint32_t count = SPG_MIN(set->for_new_items.count, SPG_MAX_SHARED_TRACKS);
        SPG_TRY(reserve_list(timeline, &set->shared, count));
        for (set->shared.count = 0; set->shared.count < count; set->shared.count++) {
            set->shared.tracks[set->shared.count] = set->for_new_items.tracks[set->shared.count];
        }
    }
    const uint32_t common = common_count(set);
    if (common < set->shared.count) {
        SPG_TRY(unshare(timeline, set, common));
    }
    return add_slots(timeline, set, set->for_new_items.count - common);
}

void spg_slots_adopt(spg_timeline *timeline, const spg_selection *added) {
    spg_set *set = added->set;
    for (uint32_t i = 0; i < set->for_new_items.count; i++) {
        const uint32_t index = set->for_new_items.tracks[i];
        spg_instance *instance = spg_instance_at(timeline, index);
        instance->count = set->count;
        instance->users += added->count;
        for (uint32_t item = added->first; i >= set->shared.count && item < set->count; item++) {
            write_slot(timeline, set, i - set->shared.count, item, index);
        }
    }
}
