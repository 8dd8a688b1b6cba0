#include "stage/slots.h"

#include "stage/group.h"
#include "stage/origins.h"
#include "stage/table.h"

enum {
    CROWD = 8 // tracks on an item, past which the spent ones go
};

uint32_t spg_slots_in_use(const spg_set *set) {
    uint32_t count = set->slot_count;
    while (count && !set->slots[count - 1].used) {
        count--;
    }
    return count;
}

static uint32_t depth_of(const spg_set *set, uint32_t item) {
    uint32_t depth = 0;
    while (depth < set->slot_count && set->slots[depth].parts.data[item]) {
        depth++;
    }
    return depth;
}

uint32_t spg_slots_read(const spg_set *set, uint32_t item, uint32_t *parts) {
    const uint32_t depth = depth_of(set, item);
    for (uint32_t slot = 0; slot < depth; slot++) {
        parts[slot] = set->slots[slot].parts.data[item];
    }
    return depth;
}

static void write_slot(spg_world *world, spg_set *set, uint32_t slot, uint32_t item,
                       uint32_t index) {
    spg_slot *into = &set->slots[slot];
    const uint32_t old = into->parts.data[item];
    if (old != index) {
        into->used += (index != 0) - (old != 0);
        *spg_words_edit(&into->parts, world->memory, item, 1) = index;
    }
}

// Packs the parts that are not 0 into an item's slots.
static void write_item(spg_world *world, spg_set *set, uint32_t item, const uint32_t *parts,
                       uint32_t count) {
    uint32_t slot = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i]) {
            write_slot(world, set, slot++, item, parts[i]);
        }
    }
    for (; slot < count; slot++) {
        write_slot(world, set, slot, item, 0);
    }
}

static uint32_t position_in(const uint32_t *parts, uint32_t count, uint32_t index) {
    uint32_t at = 0;
    while (at < count && parts[at] != index) {
        at++;
    }
    return at;
}

static bool erase(spg_list *list, uint32_t index) {
    const uint32_t at = position_in(list->parts, list->count, index);
    if (at == list->count) {
        return false;
    }
    memmove(list->parts + at, list->parts + at + 1, (--list->count - at) * sizeof *list->parts);
    return true;
}

bool spg_slots_hold(const spg_set *set, uint32_t item, uint32_t index) {
    uint32_t parts[SPG_MAX_ITEM_TRACKS];
    const uint32_t count = spg_slots_read(set, item, parts);
    return spg_set_has(set, item) &&
           (position_in(parts, count, index) < count ||
            position_in(set->shared.parts, set->shared.count, index) < set->shared.count);
}

static spg_status add_slots(spg_world *world, spg_set *set, uint32_t count) {
    SPG_TRY(spg_memory_reserve(world->memory, (void *)&set->slots, count, sizeof *set->slots));
    while (set->slot_count < count) {
        spg_slot *slot = &set->slots[set->slot_count];
        *slot = (spg_slot){0};
        if (spg_words_reserve(&slot->parts, world->memory, set->capacity) != SPG_OK) {
            spg_words_free(&slot->parts, world->memory);
            return SPG_ERROR_MEMORY;
        }
        set->slot_count++;
        set->layout++;
    }
    return SPG_OK;
}

static spg_status reserve_list(spg_world *world, spg_list *list, uint32_t count) {
    return spg_memory_reserve(world->memory, (void *)&list->parts, count, sizeof *list->parts);
}

static bool can_share(const spg_selection *selection) {
    return selection->count == selection->set->count && !spg_slots_in_use(selection->set);
}

spg_status spg_slots_reserve(spg_world *world, const spg_selection *selection, bool standing) {
    spg_set *set = selection->set;
    const bool shares = can_share(selection);
    uint32_t depth = 0;
    for (uint32_t i = 0; !shares && i < selection->count; i++) {
        const uint32_t own = depth_of(set, selection->first + i);
        depth = SPG_MAX(depth, own);
    }
    if (SPG_MAX(set->shared.count + depth, standing ? set->standing.count : 0) >=
        SPG_MAX_ITEM_TRACKS) {
        return SPG_FAIL(&world->memory->error, SPG_ERROR_LIMIT,
                        "past the limit of %u tracks on one item", SPG_MAX_ITEM_TRACKS);
    }
    SPG_TRY(reserve_list(world, &set->standing, set->standing.count + standing));
    return shares ? reserve_list(world, &set->shared, set->shared.count + 1)
                  : add_slots(world, set, depth + 1);
}

void spg_slots_attach(spg_world *world, const spg_selection *selection, uint32_t index) {
    spg_set *set = selection->set;
    spg_part *part = spg_part_at(world, index);
    if (part->standing) {
        set->standing.parts[set->standing.count++] = index;
    }
    if (can_share(selection)) {
        set->shared.parts[set->shared.count++] = index;
        part->users = set->live;
        return;
    }
    for (uint32_t item = selection->first; item < selection->first + selection->count; item++) {
        if (spg_set_has(set, item)) {
            write_slot(world, set, depth_of(set, item), item, index);
            part->users++;
        }
    }
}

void spg_slots_detach(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    spg_set *set = part->set;
    erase(&set->standing, index);
    if (erase(&set->shared, index)) {
        return;
    }
    uint32_t parts[SPG_MAX_ITEM_TRACKS];
    for (uint32_t item = part->first; part->users; item++) {
        const uint32_t count = spg_slots_read(set, item, parts);
        const uint32_t at = position_in(parts, count, index);
        if (at < count) {
            parts[at] = 0;
            write_item(world, set, item, parts, count);
            part->users--;
        }
    }
}

// Moves the parts of a list that can no longer show to `dropped`, leaving 0 in their places.
static uint32_t find_spent(const spg_world *world, uint32_t *parts, uint32_t count, bool crowded,
                           uint32_t *dropped) {
    const double now = spg_group_at(world, 0)->clock.local;
    double overridden_from = INFINITY;
    uint32_t taken = 0;
    uint32_t overridden = 0;
    uint32_t found = 0;
    for (uint32_t i = count; i-- > 0;) {
        const spg_part *part = spg_part_at(world, parts[i]);
        const bool plain =
            crowded && part->live && !part->group && !(part->state & TRACK_TAKES_OVER);
        const bool hidden = part->replaces && !(part->properties & ~overridden) &&
                            part->last_start <= overridden_from;
        if ((part->replaces && !(part->properties & ~taken)) ||
            (plain && part->interval.end <= now && (hidden || part->ends_neutral))) {
            dropped[found++] = parts[i];
            parts[i] = 0;
        } else if (part->state & TRACK_HAS_TAKEN) {
            taken |= part->properties;
        } else if (plain && part->replaces && part->last_start <= now) {
            overridden |= part->properties;
            overridden_from = SPG_MIN(overridden_from, part->interval.start);
        }
    }
    return found;
}

static uint32_t prune_list(const spg_world *world, spg_list *list, uint32_t *dropped) {
    const uint32_t found =
        find_spent(world, list->parts, list->count, list->count > CROWD, dropped);
    for (uint32_t i = 0; i < found; i++) {
        erase(list, 0);
    }
    return found;
}

void spg_slots_prune(spg_world *world, uint32_t index) {
    const spg_part pruner = *spg_part_at(world, index);
    spg_set *set = pruner.set;
    uint32_t parts[SPG_MAX_ITEM_TRACKS];
    uint32_t dropped[SPG_MAX_ITEM_TRACKS];
    for (uint32_t left = pruner.standing ? prune_list(world, &set->standing, dropped) : 0;
         left--;) {
        spg_part_at(world, dropped[left])->standing = false;
        spg_part_drop_recipe(world, spg_part_at(world, dropped[left]));
        spg_part_lose_users(world, dropped[left], 0);
    }
    for (uint32_t left = prune_list(world, &set->shared, dropped); left--;) {
        spg_part_lose_users(world, dropped[left], set->live);
    }
    const uint32_t depth = spg_slots_in_use(set);
    if (depth > 1 && (pruner.state & TRACK_HAS_TAKEN || set->shared.count + depth > CROWD)) {
        for (uint32_t item = pruner.first; item < pruner.first + pruner.count; item++) {
            const uint32_t count = spg_slots_read(set, item, parts);
            uint32_t left =
                find_spent(world, parts, count, set->shared.count + count > CROWD, dropped);
            write_item(world, set, item, parts, left ? count : 0);
            while (left--) {
                spg_part_lose_users(world, dropped[left], 1);
            }
        }
    }
    if (SPG_MAX(set->shared.count + spg_slots_in_use(set), set->standing.count) > 1) {
        set->pipeline.features |= FEATURE_SEVERAL;
    }
}

// The shared parts that new items will run too, and in the same places.
static uint32_t common_count(const spg_set *set) {
    uint32_t count = 0;
    while (count < SPG_MIN(set->shared.count, set->standing.count) &&
           set->shared.parts[count] == set->standing.parts[count]) {
        count++;
    }
    return count;
}

// Moves the shared parts past the first `kept` into each item's own slots.
static spg_status unshare(spg_world *world, spg_set *set, uint32_t kept) {
    const uint32_t moved = set->shared.count - kept;
    SPG_TRY(add_slots(world, set, spg_slots_in_use(set) + moved));
    uint32_t parts[SPG_MAX_ITEM_TRACKS];
    memcpy(parts, set->shared.parts + kept, moved * sizeof *parts);
    for (uint32_t item = 0; item < set->count; item++) {
        if (spg_set_has(set, item)) {
            write_item(world, set, item, parts, moved + spg_slots_read(set, item, parts + moved));
        }
    }
    set->shared.count = kept;
    return SPG_OK;
}

spg_status spg_slots_reserve_items(spg_world *world, spg_set *set, uint32_t more) {
    for (uint32_t i = 0; i < set->standing.count; i++) {
        SPG_TRY(spg_table_reserve(world, set->standing.parts[i], set->count + more));
    }
    if (set->count == 0) {
        SPG_TRY(reserve_list(world, &set->shared, set->standing.count));
        for (set->shared.count = 0; set->shared.count < set->standing.count; set->shared.count++) {
            set->shared.parts[set->shared.count] = set->standing.parts[set->shared.count];
        }
    }
    const uint32_t common = common_count(set);
    if (common < set->shared.count) {
        SPG_TRY(unshare(world, set, common));
    }
    return add_slots(world, set, set->standing.count - common);
}

void spg_slots_adopt(spg_world *world, const spg_selection *added) {
    spg_set *set = added->set;
    for (uint32_t i = 0; i < set->standing.count; i++) {
        const uint32_t index = set->standing.parts[i];
        spg_part *part = spg_part_at(world, index);
        part->count = set->count;
        part->users += added->count;
        for (uint32_t item = added->first; i >= set->shared.count && item < set->count; item++) {
            write_slot(world, set, i - set->shared.count, item, index);
        }
        spg_table_fill(world, index, added, &part->recipe->timing, part->recipe->sources);
    }
    for (uint32_t i = 0; i < set->standing.count; i++) {
        spg_origins_find(world, set->standing.parts[i], added->first, added->count);
    }
}

void spg_slots_vacate(spg_world *world, spg_set *set, uint32_t item) {
    for (uint32_t slot = depth_of(set, item); slot-- > 0;) {
        const uint32_t index = set->slots[slot].parts.data[item];
        write_slot(world, set, slot, item, 0);
        spg_part_lose_users(world, index, 1);
    }
}

void spg_slots_lose_items(spg_world *world, spg_set *set, uint32_t count) {
    for (uint32_t i = set->shared.count; i-- > 0;) {
        spg_part_lose_users(world, set->shared.parts[i], count);
    }
}
