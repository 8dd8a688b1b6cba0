#include "stage/cancel.h"

#include "stage/batch.h"
#include "stage/group.h"
#include "stage/items.h"
#include "stage/origins.h"
#include "stage/part.h"
#include "stage/slots.h"
#include "stage/variable.h"
#include "stage/watch.h"

static bool has_taken_over(const spg_part *part) {
    return (part->state & (TRACK_TAKES_OVER | TRACK_RELEASED)) == TRACK_TAKES_OVER;
}

spg_status spg_parts_prepare_cancel(spg_world *world, uint32_t first, uint32_t link) {
    for (uint32_t index = first; index; index = spg_part_at(world, index)->links[link].next) {
        const spg_part *part = spg_part_at(world, index);
        if (part->set && part->transient) {
            SPG_TRY(spg_set_store(part->set, world->memory, COLUMN_DEAD));
        }
        for (uint32_t property = 0; part->set && has_taken_over(part) && property < PROPERTY_COUNT;
             property++) {
            if (part->properties >> property & 1) {
                SPG_TRY(spg_set_store(part->set, world->memory, property));
            }
        }
    }
    return SPG_OK;
}

// Those of a part's properties that it has on an item, and that no later part has taken over.
static uint32_t properties_left(const spg_world *world, uint32_t index, uint32_t item) {
    const spg_set *set = spg_part_at(world, index)->set;
    uint32_t own[SPG_MAX_ITEM_TRACKS];
    const uint32_t shared = set->shared.count;
    const uint32_t count = shared + spg_slots_read(set, item, own);
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = i < shared ? set->shared.parts[i] : own[i - shared];
        const spg_part *part = spg_part_at(world, other);
        if (other == index) {
            left = part->properties;
        } else if (part->state & TRACK_HAS_TAKEN) {
            left &= ~(uint32_t)part->properties;
        }
    }
    return left;
}

// The values shown become the base. The part stays on, showing the base, so that the tracks that it
// took over from do not come back.
static void release(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    spg_set *set = part->set;
    spg_origins_settle(world, set);
    spg_scope scope;
    spg_scope_of_set(&scope, world, set);
    scope.pipeline.features &= ~FEATURE_LAUNCH;
    scope.replace_only = true;
    spg_batch batch = {part->first, part->first + part->count};
    while (spg_batch_next(&batch, world, &scope)) {
        for (uint32_t i = 0; i < batch.count; i++) {
            const uint32_t item = batch.first + i;
            const uint32_t left = properties_left(world, index, item);
            for (uint32_t property = 0; left >> property; property++) {
                if (left >> property & 1) {
                    *spg_words_edit(&set->columns[property].words, world->memory, item, 1) =
                        batch.values[property][i];
                }
            }
        }
    }
    set->unsettled_parts -= !(part->state & TRACK_HAS_TAKEN);
    set->pipeline.features |= FEATURE_RELEASE;
    part->state |= TRACK_HAS_TAKEN | TRACK_RELEASED;
    spg_part_retire(world, index);
    spg_slots_prune(world, index);
}

static void cancel_part(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    const double now = spg_group_at(world, part->group)->clock.local;
    spg_origins_invalidate(part->set, part->first, part->count);
    if (part->transient) {
        spg_items_end_transient(world, index);
    } else if (has_taken_over(part) && !part->set->is_variable &&
               (part->state & TRACK_HAS_TAKEN || now >= part->interval.start)) {
        release(world, index);
    } else {
        // A variable that has other tracks shows them at once, and one that has none is let go.
        const spg_link others = part->links[SPG_LINK_SET];
        spg_set *variable =
            part->set->is_variable && (others.previous || others.next) ? part->set : NULL;
        spg_part_end(world, index);
        if (variable) {
            spg_variable_write(world, variable);
        }
    }
}

void spg_parts_cancel_track(spg_world *world, uint32_t head) {
    // Released parts outlast the track, so its handle is made stale here.
    spg_part_at(world, head)->generation = spg_memory_next_generation(world->memory);
    spg_watcher_end(world, spg_part_at(world, head)->watcher);
    spg_part_at(world, head)->watcher = 0;
    for (uint32_t index = head; index;) {
        const spg_part *part = spg_part_at(world, index);
        const uint32_t next = part->links[SPG_LINK_TRACK].next;
        if (part->set && !(part->state & TRACK_RELEASED)) {
            cancel_part(world, index);
        }
        index = next;
    }
}

// Cancelling may end any other part, so the search goes on from the last released one, which the
// stage's group keeps, or else begins anew.
void spg_parts_cancel_group(spg_world *world, uint32_t group) {
    uint32_t index = spg_group_at(world, group)->first_part;
    for (uint32_t kept = 0; index;) {
        const spg_part *part = spg_part_at(world, index);
        if (part->state & TRACK_RELEASED) {
            kept = index;
        } else {
            spg_parts_cancel_track(world, part->head);
            kept = spg_part_at(world, kept)->set ? kept : 0;
        }
        index = kept ? spg_part_at(world, kept)->links[SPG_LINK_GROUP].next
                     : spg_group_at(world, group)->first_part;
    }
}
