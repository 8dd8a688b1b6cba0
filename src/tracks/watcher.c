#include "tracks/watcher.h"

#include "tracks/composition.h"
#include "tracks/instance.h"

// Where a subject stands now.
typedef struct sighting {
    const spg_clock *clock; // that says whether it plays
    double cycle, laps;
    spg_progress progress;
    bool at_start;
} sighting;

static sighting sight_track(const spg_timeline *timeline, uint32_t head) {
    double start = INFINITY;
    double end = -INFINITY;
    double period = 0;
    uint32_t composition = 0;
    for (uint32_t index = head; index;) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        if (instance->set) {
            start = SPG_MIN(start, instance->start);
            end = SPG_MAX(end, spg_instance_finish(instance));
            period = instance->period;
            composition = instance->composition;
        }
        index = instance->next_in_track;
    }
    const spg_clock *clock = &spg_composition_at(timeline, composition)->clock;
    const spg_progress begun = clock->local < end ? SPG_RUNNING : SPG_FINISHED;
    sighting now = {clock, 0, clock->laps, clock->local < start ? SPG_BEFORE : begun,
                    clock->local == start};
    if (now.progress != SPG_BEFORE && period > 0) {
        const double last = ceil((end - start) / period - 1e-9) - 1;
        const double cycle = floor((clock->local - start) / period);
        now.cycle = SPG_MIN(cycle, last);
    }
    return now;
}

static sighting sight_composition(const spg_timeline *timeline, uint32_t index) {
    const spg_composition_data *composition = spg_composition_at(timeline, index);
    const spg_clock *clock = &composition->clock;
    sighting now = {clock, clock->cycle, spg_composition_parent_clock(timeline, composition)->laps,
                    SPG_RUNNING, clock->time == 0};
    if (clock->speed < 0) {
        now.progress = clock->time <= 0 ? SPG_REWOUND : SPG_RUNNING;
    } else if (clock->time < 0) {
        now.progress = SPG_BEFORE;
    } else if (clock->time >= spg_clock_end(clock)) {
        now.progress = SPG_FINISHED;
    }
    return now;
}

static sighting sight(const spg_timeline *timeline, const spg_watcher *watcher) {
    SPG_ASSERT(!watcher->gone);
    return watcher->on_composition ? sight_composition(timeline, watcher->subject)
                                   : sight_track(timeline, watcher->subject);
}

// Where the subject keeps its watcher.
static uint32_t *link_of(const spg_timeline *timeline, const spg_watcher *watcher) {
    return watcher->on_composition ? &spg_composition_at(timeline, watcher->subject)->watcher
                                   : &spg_instance_at(timeline, watcher->subject)->watcher;
}

spg_status spg_watcher_add(spg_timeline *timeline, uint32_t subject, bool on_composition) {
    spg_watcher watcher = {subject, .on_composition = on_composition};
    if (!*link_of(timeline, &watcher)) {
        SPG_TRY(spg_memory_reserve(timeline->memory, (void *)&timeline->watchers,
                                   timeline->watcher_count + 1, sizeof watcher));
        const sighting now = sight(timeline, &watcher);
        watcher.progress = now.progress == SPG_BEFORE || now.at_start ? SPG_BEFORE : SPG_RUNNING;
        watcher.cycle = now.cycle;
        watcher.laps = now.laps;
        timeline->watchers[timeline->watcher_count++] = watcher;
        *link_of(timeline, &watcher) = timeline->watcher_count;
    }
    return SPG_OK;
}

void spg_watcher_listen(spg_timeline *timeline, uint32_t watcher, spg_listener listener) {
    spg_watcher *own = spg_watcher_at(timeline, watcher);
    own->listener = listener;
    own->progress = own->progress > SPG_RUNNING ? SPG_RUNNING : own->progress;
    timeline->unobserved = true;
}

void spg_watcher_mark_due(spg_timeline *timeline, uint32_t watcher) {
    const bool any = timeline->due_first < timeline->due_end;
    timeline->due_first = any ? SPG_MIN(timeline->due_first, watcher - 1) : watcher - 1;
    timeline->due_end = any ? SPG_MAX(timeline->due_end, watcher) : watcher;
}

// Starts and loops count only where the clock has played across them, and not where it was sought.
void spg_watcher_observe(spg_timeline *timeline, uint32_t watcher) {
    spg_watcher *own = spg_watcher_at(timeline, watcher);
    sighting now = sight(timeline, own);
    const bool played = !now.clock->jumped;
    if (played && now.laps > own->laps) {
        own->pending |= own->progress == SPG_RUNNING ? SPG_PENDING_LAP_FINISH : 0;
        own->progress = SPG_BEFORE;
        own->cycle = 0;
    }
    if (now.progress == SPG_RUNNING &&
        (played ? now.clock->halted && own->progress == SPG_BEFORE : now.at_start)) {
        now.progress = SPG_BEFORE; // it starts when it plays
    }
    if (played && now.progress != SPG_BEFORE) {
        const bool sets_out = own->progress == SPG_BEFORE || own->progress == SPG_REWOUND;
        own->pending |= (sets_out && now.progress != SPG_REWOUND ? SPG_PENDING_START : 0) |
                        (now.cycle != own->cycle ? SPG_PENDING_LOOP : 0);
    }
    own->pending |=
        now.progress > SPG_RUNNING && now.progress != own->progress ? SPG_PENDING_FINISH : 0;
    own->progress = now.progress;
    own->cycle = now.cycle;
    own->laps = now.laps;
    if (own->pending) {
        spg_watcher_mark_due(timeline, watcher);
    }
}

bool spg_watcher_has_run(const spg_timeline *timeline, uint32_t watcher) {
    const spg_watcher *own = spg_watcher_at(timeline, watcher);
    return own->progress == SPG_FINISHED && !sight(timeline, own).clock->halted;
}

void spg_watcher_end(spg_timeline *timeline, uint32_t watcher, uint8_t events) {
    if (watcher) {
        spg_watcher *own = spg_watcher_at(timeline, watcher);
        *link_of(timeline, own) = 0;
        own->gone = true;
        own->pending = own->listener.function ? own->pending | events : 0;
        if (own->pending) {
            spg_watcher_mark_due(timeline, watcher);
        }
    }
}

void spg_watchers_compact(spg_timeline *timeline) {
    uint32_t kept = 0;
    timeline->due_first = timeline->due_end = 0;
    for (uint32_t i = 0; i < timeline->watcher_count; i++) {
        const spg_watcher *watcher = &timeline->watchers[i];
        if (watcher->gone && !watcher->pending) {
            continue;
        }
        if (kept++ != i) {
            timeline->watchers[kept - 1] = *watcher;
            if (!watcher->gone) {
                *link_of(timeline, watcher) = kept;
            }
        }
        if (watcher->pending) {
            spg_watcher_mark_due(timeline, kept);
        }
    }
    timeline->watcher_count = kept;
}

// The stage's own watcher is the only one whose subject is still there.
spg_status spg_watchers_inherit(spg_timeline *timeline, const spg_timeline *old) {
    SPG_TRY(spg_memory_reserve(timeline->memory, (void *)&timeline->watchers,
                               (size_t)timeline->watcher_count + old->watcher_count,
                               sizeof(spg_watcher)));
    for (uint32_t i = 0; i < old->watcher_count; i++) {
        spg_watcher watcher = old->watchers[i];
        const bool of_stage = watcher.on_composition && !watcher.subject && !watcher.gone;
        if (of_stage) {
            spg_watcher_end(timeline, spg_composition_at(timeline, 0)->watcher, 0);
            *link_of(timeline, &watcher) = timeline->watcher_count + 1;
        }
        watcher.progress = SPG_BEFORE;
        watcher.pending |= of_stage || watcher.gone ? 0 : SPG_PENDING_REMOVE;
        watcher.gone = !of_stage;
        timeline->watchers[timeline->watcher_count++] = watcher;
        spg_watcher_mark_due(timeline, timeline->watcher_count);
        timeline->unobserved = true;
    }
    return SPG_OK;
}
