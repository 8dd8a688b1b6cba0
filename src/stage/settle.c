#include "stage/settle.h"

#include "stage/items.h"
#include "stage/prepare.h"
#include "stage/stage.h"
#include "tracks/length.h"
#include "tracks/lifecycle.h"
#include "tracks/watcher.h"

static bool lets_go_of_variable(const spg_instance *instance) {
    return instance->set->is_variable && instance->live && !instance->composition;
}

bool spg_instance_has_duties(const spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    return instance->frees_items || instance->trailing || lets_go_of_variable(instance) ||
           (spg_instance_will_take_over(instance) &&
            instance->last_start + instance->set->hindsight >
                spg_composition_now(timeline, instance->composition));
}

// Applies a track's due take-overs, and frees its finished items and variables. A watcher that has
// no listener ends once nothing more of that is to come.
static void do_duties(spg_world *world, uint32_t watcher, bool played) {
    spg_timeline *timeline = &world->timeline;
    const spg_watcher *own = spg_watcher_at(timeline, watcher);
    const bool has_run = played && spg_watcher_has_run(timeline, watcher);
    bool pending = false;
    for (uint32_t index = own->subject, next = 0; index && !own->gone; index = next) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        next = instance->next_in_track;
        if (instance->set) {
            spg_instance_take_over(timeline, index);
        }
        if (instance->set && has_run && lets_go_of_variable(instance)) {
            spg_variable_finish(&world->variables, timeline, instance->set);
        } else if (instance->set && has_run && instance->frees_items &&
                   spg_set_store(instance->set, world->memory, COLUMN_DEAD) == SPG_OK) {
            spg_items_end_transient(world, index);
        }
        pending |= instance->set && spg_instance_has_duties(timeline, index);
    }
    if (!pending && !own->gone && !own->listener.function) {
        spg_watcher_end(timeline, watcher, 0);
    }
}

// The stage may have any number of tracks, so it goes through the watchers and the variables.
static void observe_stage(spg_world *world) {
    spg_timeline *timeline = &world->timeline;
    spg_world_tell_formulas(world);
    spg_variables_write(&world->variables, timeline);
    for (uint32_t watcher = 1; watcher <= timeline->watcher_count; watcher++) {
        if (!spg_watcher_at(timeline, watcher)->gone) {
            spg_watcher_observe(timeline, watcher);
        }
    }
    timeline->due_first = 0;
    timeline->due_end = timeline->watcher_count;
    timeline->unobserved = false;
}

// Any other composition goes through its own tracks, however many watchers the stage has.
static void observe_family(spg_timeline *timeline, uint32_t top) {
    for (spg_family all = {top}; spg_family_next(timeline, &all);) {
        if (all.member->watcher) {
            spg_watcher_observe(timeline, all.member->watcher);
        }
        for (uint32_t index = all.member->first_instance; index;) {
            const spg_instance *instance = spg_instance_at(timeline, index);
            const uint32_t watcher = spg_instance_at(timeline, instance->head)->watcher;
            if (instance->set->is_variable) {
                spg_variable_write(timeline, instance->set);
            }
            if (watcher) {
                spg_watcher_observe(timeline, watcher);
            }
            if (watcher && spg_instance_will_take_over(instance) &&
                all.member->clock.local >= instance->last_start) {
                spg_watcher_mark_due(timeline, watcher);
            }
            index = instance->chains[SPG_CHAIN_COMPOSITION].next;
        }
    }
}

void spg_stage_settle(spg_stage *stage, uint32_t top, bool played) {
    spg_world *world = stage->world;
    spg_timeline *timeline = &world->timeline;
    spg_lengths_measure(timeline, top);
    if (top) {
        observe_family(timeline, top);
    } else {
        observe_stage(world);
    }
    for (uint32_t watcher = timeline->due_first + 1; watcher <= timeline->due_end; watcher++) {
        const spg_watcher *own = spg_watcher_at(timeline, watcher);
        if (!own->gone && !own->on_composition) {
            do_duties(world, watcher, played);
        }
    }
    for (spg_family all = {top}; spg_family_next(timeline, &all);) {
        all.member->clock.jumped = false;
    }
    spg_stage_report(stage);
}

// Listeners may add watchers, or replace the world, so nothing is held across a call. What they
// cause themselves waits for the next report, unless its watcher's turn is still to come.
static void call_listeners(spg_stage *stage, uint32_t first, uint32_t end) {
    static const spg_event events[] = {SPG_EVENT_FINISH, SPG_EVENT_START, SPG_EVENT_LOOP,
                                       SPG_EVENT_FINISH, SPG_EVENT_REMOVE};
    for (uint32_t i = first; i < end && !stage->doomed; i++) {
        const uint32_t due = stage->world->timeline.watchers[i].pending;
        for (uint32_t bit = 0; due >> bit && !stage->doomed; bit++) {
            spg_watcher *watcher = &stage->world->timeline.watchers[i];
            const bool happened = due & watcher->pending & 1U << bit;
            watcher->pending &= (uint8_t)~(due & 1U << bit);
            if (happened && watcher->listener.function) {
                watcher->listener.function(events[bit], watcher->listener.user);
            }
        }
    }
}

void spg_stage_report(spg_stage *stage) {
    spg_timeline *timeline = &stage->world->timeline;
    const uint32_t first = timeline->due_first;
    const uint32_t end = timeline->due_end;
    if (stage->dispatching || first >= end) {
        return;
    }
    timeline->due_first = timeline->due_end = 0;
    stage->dispatching = true;
    call_listeners(stage, first, end);
    // Compacting takes as long as a report of all watchers, so only such a report pays for it.
    if (end - first > stage->world->timeline.watcher_count / 2) {
        spg_watchers_compact(&stage->world->timeline);
    }
    spg_stage_end_dispatch(stage);
}
