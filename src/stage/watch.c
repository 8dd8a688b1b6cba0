#include "stage/watch.h"

#include "stage/group.h"
#include "stage/items.h"
#include "stage/origins.h"
#include "stage/variable.h"

typedef enum phase {
    BEFORE,
    RUNNING,
    FINISHED,
    REWOUND,
} phase;

// Pending events, in the order in which they are reported.
enum {
    LAP_FINISH = 1, // at the end of its composition's last cycle
    START = 2,
    LOOP = 4,
    FINISH = 8,
    REMOVE = 16,
};

struct spg_watcher {
    spg_handle subject;
    spg_listener listener;
    double cycle, laps;
    phase phase;
    uint8_t pending;
    bool on_group, gone;
};

typedef struct standing {
    const spg_clock *clock; // that says whether it plays
    double cycle, laps;
    phase phase;
    bool at_start;
} standing;

static standing track_standing(const spg_world *world, uint32_t head) {
    spg_interval all = {INFINITY, 0, -INFINITY};
    uint32_t group = 0;
    for (uint32_t index = head; index;) {
        const spg_part *part = spg_part_at(world, index);
        if (part->set) {
            all = (spg_interval){SPG_MIN(all.start, part->interval.start), part->interval.period,
                                 part->endless ? INFINITY : SPG_MAX(all.end, part->interval.end)};
            group = part->group;
        }
        index = part->links[SPG_LINK_TRACK].next;
    }
    const spg_clock *clock = &spg_group_at(world, group)->clock;
    const phase begun = clock->local < all.end ? RUNNING : FINISHED;
    standing now = {clock, 0, clock->laps, clock->local < all.start ? BEFORE : begun,
                    clock->local == all.start};
    if (now.phase != BEFORE && all.period > 0) {
        const double last = ceil((all.end - all.start) / all.period - 1e-9) - 1;
        const double cycle = floor((clock->local - all.start) / all.period);
        now.cycle = SPG_MIN(cycle, last);
    }
    return now;
}

static standing group_standing(const spg_world *world, const spg_group *group) {
    const spg_clock *clock = &group->clock;
    standing now = {clock, clock->cycle, spg_group_parent_clock(world, group)->laps, RUNNING,
                    clock->time == 0};
    if (clock->speed < 0) {
        now.phase = clock->time <= 0 ? REWOUND : RUNNING;
    } else if (clock->time < 0) {
        now.phase = BEFORE;
    } else if (clock->time >= spg_clock_end(clock)) {
        now.phase = FINISHED;
    }
    return now;
}

// Where the subject notes its watcher; NULL once it is gone.
static uint32_t *mark_of(const spg_world *world, const spg_watcher *watcher) {
    if (watcher->on_group) {
        spg_group *group = watcher->subject.generation
                               ? spg_pool_find(&world->groups, watcher->subject)
                               : spg_group_at(world, 0);
        return group ? &group->watcher : NULL;
    }
    spg_part *part = spg_pool_find(&world->parts, watcher->subject);
    return part ? &part->watcher : NULL;
}

static standing standing_of(const spg_world *world, const spg_watcher *watcher) {
    return watcher->on_group ? group_standing(world, spg_group_at(world, watcher->subject.index))
                             : track_standing(world, watcher->subject.index);
}

static spg_status watch(spg_world *world, spg_watcher watcher) {
    uint32_t *mark = mark_of(world, &watcher);
    if (mark && !*mark) {
        SPG_TRY(spg_memory_reserve(world->memory, (void *)&world->watchers,
                                   world->watcher_count + 1, sizeof watcher));
        const standing now = standing_of(world, &watcher);
        watcher.phase = now.phase == BEFORE || now.at_start ? BEFORE : RUNNING;
        watcher.cycle = now.cycle;
        watcher.laps = now.laps;
        world->watchers[world->watcher_count++] = watcher;
        *mark = world->watcher_count;
    }
    return SPG_OK;
}

spg_status spg_watch_track(spg_world *world, uint32_t head) {
    return watch(world, (spg_watcher){{head, spg_part_at(world, head)->generation}});
}

// A new listener hears of a finish that came before it.
void spg_watcher_listen(spg_world *world, uint32_t watcher, spg_listener listener) {
    spg_watcher *own = &world->watchers[watcher - 1];
    own->listener = listener;
    own->phase = own->phase > RUNNING ? RUNNING : own->phase;
    world->has_news = true;
}

spg_status spg_composition_listen(spg_stage *stage, spg_composition composition,
                                  spg_listener listener) {
    SPG_REQUIRE(stage, true);
    spg_world *world = stage->world;
    spg_groups_follow(world);
    const spg_group *group = spg_group_find(world, composition);
    if (!group) {
        return SPG_ERROR_STALE;
    }
    SPG_TRY(watch(
        world, (spg_watcher){group->depth ? composition.id : (spg_handle){0}, .on_group = true}));
    spg_watcher_listen(world, group->watcher, listener);
    return SPG_OK;
}

spg_status spg_watchers_inherit(spg_world *world, const spg_world *old) {
    SPG_TRY(spg_memory_reserve(world->memory, (void *)&world->watchers,
                               (size_t)world->watcher_count + old->watcher_count,
                               sizeof(spg_watcher)));
    for (uint32_t i = 0; i < old->watcher_count; i++) {
        spg_watcher *watcher = &world->watchers[world->watcher_count++];
        *watcher = old->watchers[i];
        watcher->phase = BEFORE;
        uint32_t *mark = mark_of(world, watcher); // only the stage's own is still there
        if (mark) {
            *mark = world->watcher_count;
        }
        world->has_news = true;
    }
    return SPG_OK;
}

static void observe(spg_watcher *watcher, standing now) {
    const bool played = !now.clock->jumped;
    if (played && now.laps > watcher->laps) {
        watcher->pending |= watcher->phase == RUNNING ? LAP_FINISH : 0;
        watcher->phase = BEFORE;
        watcher->cycle = 0;
    }
    if (now.phase == RUNNING &&
        (played ? now.clock->halted && watcher->phase == BEFORE : now.at_start)) {
        now.phase = BEFORE; // it starts when it plays
    }
    if (played && now.phase != BEFORE) {
        const bool sets_out = watcher->phase == BEFORE || watcher->phase == REWOUND;
        watcher->pending |= (sets_out && now.phase != REWOUND ? START : 0) |
                            (now.cycle != watcher->cycle ? LOOP : 0);
    }
    watcher->pending |= now.phase > RUNNING && now.phase != watcher->phase ? FINISH : 0;
    watcher->phase = now.phase;
    watcher->cycle = now.cycle;
    watcher->laps = now.laps;
}

// Gives whether any is still to do.
static bool do_duties(spg_world *world, uint32_t head, bool has_run) {
    bool left = false;
    for (uint32_t index = head, next = 0; index; index = next) {
        const spg_part *part = spg_part_at(world, index);
        next = part->links[SPG_LINK_TRACK].next;
        if (!part->set) {
            continue;
        }
        spg_origins_take_over(world, index);
        const bool ends = part->set->is_variable && part->live && !part->group;
        if (has_run && ends) {
            spg_variable_finish(world, index);
            left = true; // unless the track has gone with it
        } else if (has_run && part->frees_items &&
                   spg_set_store(part->set, world->memory, COLUMN_DEAD) == SPG_OK) {
            spg_items_end_transient(world, index);
        } else {
            left |= ends || part->frees_items || spg_part_will_take_over(part);
        }
    }
    return left;
}

static void update_watchers(spg_world *world, bool running) {
    for (uint32_t i = 0; i < world->watcher_count; i++) {
        spg_watcher *watcher = &world->watchers[i];
        if (!watcher->gone && mark_of(world, watcher)) {
            observe(watcher, standing_of(world, watcher));
        }
    }
    for (uint32_t i = 0; i < world->watcher_count; i++) {
        spg_watcher *watcher = &world->watchers[i];
        if (watcher->gone || watcher->on_group || !mark_of(world, watcher)) {
            continue;
        }
        const bool has_run =
            running && watcher->phase == FINISHED && !standing_of(world, watcher).clock->halted;
        if (!do_duties(world, watcher->subject.index, has_run) && !watcher->listener.function) {
            uint32_t *mark = mark_of(world, watcher);
            watcher->gone = true;
            if (mark) {
                *mark = 0;
            }
        }
    }
    for (uint32_t i = 0; i < world->watcher_count; i++) {
        spg_watcher *watcher = &world->watchers[i];
        if (!watcher->gone && !mark_of(world, watcher)) {
            watcher->pending |= REMOVE;
            watcher->gone = true;
        }
    }
}

// Listeners may add watchers, or replace the world, so nothing is held across a call.
static void report(spg_stage *stage, uint32_t first, uint32_t end) {
    static const spg_event events[] = {SPG_EVENT_FINISH, SPG_EVENT_START, SPG_EVENT_LOOP,
                                       SPG_EVENT_FINISH, SPG_EVENT_REMOVE};
    stage->dispatching = true;
    for (uint32_t i = first; i < end && !stage->doomed; i++) {
        uint32_t due = stage->world->watchers[i].pending;
        for (uint32_t bit = 0; due >> bit && !stage->doomed; bit++) {
            spg_watcher *watcher = &stage->world->watchers[i];
            const bool happened = due & watcher->pending & 1U << bit;
            watcher->pending &= (uint8_t)~(due & 1U << bit);
            if (happened && watcher->listener.function) {
                watcher->listener.function(events[bit], watcher->listener.user);
            }
        }
    }
    stage->dispatching = false;
}

static void drop_gone(spg_world *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->watcher_count; i++) {
        const spg_watcher *watcher = &world->watchers[i];
        world->has_news |= watcher->pending != 0;
        if (watcher->gone && !watcher->pending) {
            continue;
        }
        uint32_t *mark = watcher->gone || kept == i ? NULL : mark_of(world, watcher);
        world->watchers[kept++] = *watcher;
        if (mark) {
            *mark = kept;
        }
    }
    world->watcher_count = kept;
}

static void forget_jumps(const spg_world *world, uint32_t top) {
    for (spg_family all = {top}; spg_family_next(world, &all);) {
        all.group->clock.jumped = false;
    }
}

static spg_status announce(spg_stage *stage, bool running) {
    spg_world *world = stage->world;
    update_watchers(world, running);
    world->has_news = false;
    forget_jumps(world, 0);
    if (stage->dispatching) {
        world->has_news = true;
        return SPG_OK;
    }
    report(stage, 0, world->watcher_count);
    drop_gone(stage->world);
    if (stage->doomed) {
        spg_stage_destroy(stage);
    }
    return SPG_OK;
}

spg_status spg_stage_settle(spg_stage *stage, bool running) {
    spg_groups_refresh(stage->world);
    spg_variables_write(stage->world);
    return announce(stage, running);
}

// `watcher` is an index + 1, or 0.
static bool has_news(const spg_world *world, uint32_t watcher) {
    if (!watcher) {
        return false;
    }
    spg_watcher *own = &world->watchers[watcher - 1];
    observe(own, standing_of(world, own));
    return own->pending;
}

spg_status spg_stage_settle_seek(spg_stage *stage, uint32_t top) {
    spg_world *world = stage->world;
    spg_groups_refresh(world);
    bool news = world->has_news;
    for (spg_family all = {top}; spg_family_next(world, &all);) {
        news |= has_news(world, all.group->watcher);
        for (uint32_t index = all.group->first_part; index;) {
            const spg_part *part = spg_part_at(world, index);
            if (part->set->is_variable) {
                spg_variable_write(world, part->set);
            }
            news |= has_news(world, spg_part_at(world, part->head)->watcher);
            news |= spg_part_will_take_over(part) && all.group->clock.local >= part->last_start;
            index = part->links[SPG_LINK_GROUP].next;
        }
    }
    if (news) {
        return announce(stage, false);
    }
    forget_jumps(world, top);
    return SPG_OK;
}

void spg_watcher_end(spg_world *world, uint32_t watcher) {
    if (watcher) {
        world->watchers[watcher - 1].pending |= REMOVE;
        world->watchers[watcher - 1].gone = true;
        world->ended_first = SPG_MIN(world->ended_first - 1, watcher - 1) + 1;
        world->ended_last = SPG_MAX(world->ended_last, watcher);
    }
}

spg_status spg_stage_report_ends(spg_stage *stage) {
    spg_world *world = stage->world;
    const uint32_t first = world->ended_first;
    const uint32_t last = world->ended_last;
    world->ended_first = world->ended_last = 0;
    if (stage->dispatching) {
        world->has_news = true;
    } else if (first) {
        report(stage, first - 1, last);
        if (stage->doomed) {
            spg_stage_destroy(stage);
        }
    }
    return SPG_OK;
}
