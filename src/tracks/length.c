#include "tracks/length.h"

void spg_length_join(spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_composition_data *composition = spg_composition_at(timeline, instance->composition);
    if (instance->set->in_effect) {
        return;
    }
    spg_instance_link(timeline, index, SPG_CHAIN_COMPOSITION, &composition->first_instance);
    composition->endless += instance->endless;
}

void spg_length_leave(spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    spg_composition_data *composition = spg_composition_at(timeline, instance->composition);
    if (instance->set->in_effect) {
        return;
    }
    spg_instance_unlink(timeline, index, SPG_CHAIN_COMPOSITION, &composition->first_instance);
    composition->endless -= instance->endless;
    if (instance->cover >= composition->cover ||
        (instance->endless ? !composition->endless : instance->cover >= composition->end)) {
        composition->length_stale = timeline->lengths_stale = true;
        timeline->cycles_stale |= composition->sets_cycle;
    }
}

static void widen(spg_composition_data *composition, const spg_instance *instance) {
    composition->first = SPG_MIN(composition->first, instance->start);
    composition->cover = SPG_MAX(composition->cover, instance->cover);
    if (!instance->endless) {
        composition->end = SPG_MAX(composition->end, instance->cover);
    }
}

// Losing tracks makes nothing longer, so the search ends once it has met the old lengths again.
static void measure_tracks(const spg_timeline *timeline, spg_composition_data *composition) {
    const double end = composition->end;
    const double cover = composition->cover;
    composition->end = composition->cover = 0;
    composition->length_stale = false;
    for (uint32_t index = composition->first_instance;
         index && (composition->end < end || composition->cover < cover);) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        widen(composition, instance);
        index = instance->chains[SPG_CHAIN_COMPOSITION].next;
    }
}

// Uses the child's declared start and speed, ignoring seeks.
static void add_to_parent(const spg_clock *child, spg_clock *parent) {
    const double end = spg_clock_end(child);
    const double length = end < INFINITY ? end : spg_clock_cycle_length(child) * (1 + child->yoyo);
    parent->end = SPG_MAX(parent->end, child->start + end / child->declared_speed);
    parent->cover = SPG_MAX(parent->cover, child->start + length / child->declared_speed);
}

// Whether a new length has changed what a clock shows. Within its first cycle it does not.
static bool has_moved(const spg_timeline *timeline, const spg_composition_data *composition) {
    const spg_clock *old = &composition->clock;
    spg_clock clock = *old;
    spg_clock_follow(&clock, spg_composition_parent_clock(timeline, composition));
    return clock.local != old->local || clock.sense != old->sense || clock.cycle != 0 ||
           old->cycle != 0;
}

void spg_length_pass_up(spg_timeline *timeline, spg_composition_data *at) {
    at->clock.end = at->endless ? INFINITY : SPG_MAX(at->clock.end, at->end);
    at->clock.cover = SPG_MAX(at->clock.cover, at->cover);
    for (; at->depth; at = spg_composition_at(timeline, at->parent)) {
        add_to_parent(&at->clock, &spg_composition_at(timeline, at->parent)->clock);
        if (at->clock.loops != 1 && at->clock.duration == 0 && has_moved(timeline, at)) {
            spg_composition_follow(timeline, at->index);
        }
    }
}

void spg_length_cover(spg_timeline *timeline, const spg_instance *instance) {
    if (!instance->set->in_effect) {
        spg_composition_data *composition = spg_composition_at(timeline, instance->composition);
        widen(composition, instance);
        spg_length_pass_up(timeline, composition);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): compositions nest at most SPG_MAX_NESTING deep
static void measure_family(const spg_timeline *timeline, spg_composition_data *top) {
    if (top->length_stale) {
        measure_tracks(timeline, top);
    }
    top->clock.end = top->endless ? INFINITY : top->end;
    top->clock.cover = top->cover;
    for (uint32_t index = top->first_child; index;) {
        spg_composition_data *child = spg_composition_at(timeline, index);
        measure_family(timeline, child);
        add_to_parent(&child->clock, &top->clock);
        index = child->next;
    }
}

void spg_lengths_measure(spg_timeline *timeline, uint32_t top) {
    top = timeline->cycles_stale ? 0 : top;
    if (timeline->lengths_stale) {
        measure_family(timeline, spg_composition_at(timeline, top));
        timeline->lengths_stale = top != 0;
    }
    if (timeline->cycles_stale) {
        spg_composition_follow(timeline, 0);
        timeline->cycles_stale = false;
    }
}

// Gaps between tracks are looked for only among the newest few, so a frame's cost stays bounded.
static double wait_for_tracks(const spg_timeline *timeline,
                              const spg_composition_data *composition) {
    const spg_clock *clock = &composition->clock;
    double wait = INFINITY;
    uint32_t index = composition->first_instance;
    for (uint32_t left = 256; index && left && wait > 0; left--) {
        const spg_instance *instance = spg_instance_at(timeline, index);
        const double own = spg_clock_wait(clock->time, clock->rate, instance->start,
                                          spg_instance_finish(instance) + instance->set->hindsight);
        wait = instance->dormant ? wait : SPG_MIN(wait, own);
        index = instance->chains[SPG_CHAIN_COMPOSITION].next;
    }
    return index && wait > 0 ? spg_clock_wait(clock->time, clock->rate, composition->first,
                                              composition->endless ? INFINITY : composition->end)
                             : wait;
}

double spg_lengths_idle_time(const spg_timeline *timeline) {
    SPG_ASSERT(!timeline->lengths_stale);
    double idle = INFINITY;
    for (spg_family all = {0}; spg_family_next(timeline, &all);) {
        const spg_clock *clock = &all.member->clock;
        double wait = INFINITY;
        if (spg_clock_is_bounded(clock)) {
            wait = spg_clock_wait(clock->time, clock->rate, 0, spg_clock_end(clock));
        } else if (all.member->first_instance) {
            wait = wait_for_tracks(timeline, all.member);
        }
        if (all.member->watcher) { // it will report its start and its finish
            const double next = clock->time < 0 || clock->rate < 0 ? 0 : spg_clock_end(clock);
            const double until = spg_clock_wait(clock->time, clock->rate, next, next);
            wait = SPG_MIN(wait, until);
        }
        idle = SPG_MIN(idle, wait);
    }
    return idle;
}
