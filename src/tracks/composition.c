#include "tracks/composition.h"

const spg_clock *spg_composition_parent_clock(const spg_timeline *timeline,
                                              const spg_composition_data *composition) {
    return composition->depth ? &spg_composition_at(timeline, composition->parent)->clock
                              : &timeline->host;
}

void spg_composition_init(spg_composition_data *composition) {
    composition->clock.declared_speed = composition->clock.speed = composition->clock.loops = 1;
    composition->first = INFINITY;
}

void spg_composition_free(spg_timeline *timeline, spg_composition_data *composition) {
    for (uint32_t i = 0; i < composition->label_count; i++) {
        spg_memory_free(timeline->memory, (void *)composition->labels[i].name);
    }
    spg_memory_free(timeline->memory, composition->labels);
    spg_memory_free(timeline->memory, composition->name);
}

spg_status spg_composition_reserve(spg_timeline *timeline) {
    spg_pool *pool = &timeline->compositions;
    if (pool->count >= 1U << (32 - TRACK_CLOCK_SHIFT) && !pool->first_free) {
        return SPG_FAIL(&timeline->memory->error, SPG_ERROR_LIMIT,
                        "past the limit of 16 million compositions");
    }
    const uint32_t words = (pool->count + 1) * SPG_WORDS_OF(spg_clock_record);
    SPG_TRY(spg_words_grow(&timeline->clock_records, timeline->memory, words));
    SPG_TRY(spg_words_grow(&timeline->other_clocks, timeline->memory, words));
    return spg_pool_reserve(pool, timeline->memory);
}

spg_composition_data *spg_composition_attach(spg_timeline *timeline,
                                             const spg_composition_data *copy) {
    const spg_handle id = spg_pool_take(&timeline->compositions, timeline->memory);
    spg_composition_data *made = spg_composition_at(timeline, id.index);
    spg_composition_data *parent = spg_composition_at(timeline, copy->parent);
    *made = *copy;
    made->generation = id.generation;
    made->index = id.index;
    made->depth = parent->depth + 1;
    made->repeats = parent->repeats || made->clock.loops > 1;
    made->sets_cycle = made->clock.duration == 0 && (made->clock.loops != 1 || parent->sets_cycle);
    made->next = parent->first_child;
    if (made->next) {
        spg_composition_at(timeline, made->next)->previous = id.index;
    }
    parent->first_child = id.index;
    spg_composition_follow(timeline, id.index);
    return made;
}

void spg_composition_detach(spg_timeline *timeline, uint32_t index) {
    spg_composition_data *gone = spg_composition_at(timeline, index);
    spg_composition_data *parent = spg_composition_at(timeline, gone->parent);
    SPG_ASSERT(index && !gone->first_instance && !gone->first_child);
    *(gone->previous ? &spg_composition_at(timeline, gone->previous)->next : &parent->first_child) =
        gone->next;
    if (gone->next) {
        spg_composition_at(timeline, gone->next)->previous = gone->previous;
    }
    timeline->lengths_stale = true;
    timeline->cycles_stale |= parent->sets_cycle;
    spg_composition_free(timeline, gone);
    spg_pool_give(&timeline->compositions, index);
}

bool spg_family_next(const spg_timeline *timeline, spg_family *family) {
    const spg_composition_data *at = family->member;
    uint32_t next = at ? at->first_child : family->top;
    for (; at && !next; at = spg_composition_at(timeline, at->parent)) {
        if (at->index == family->top) {
            return false;
        }
        next = at->next;
    }
    family->member = spg_composition_at(timeline, next);
    return true;
}

static spg_clock_record record_of(const spg_clock *clock, double time, double rate) {
    spg_clock_record record = {.slowness = (float)(1 / clock->pace), .rate = (float)rate};
    spg_store_ticks(record.time, 1, time);
    spg_store_ticks(record.zero, 1, clock->zero);
    return record;
}

// A record is stamped only if it changes, so that a paused composition uploads nothing.
void spg_composition_follow(spg_timeline *timeline, uint32_t top) {
    const uint32_t size = SPG_WORDS_OF(spg_clock_record);
    for (spg_family all = {top}; spg_family_next(timeline, &all);) {
        const uint32_t index = all.member->index;
        spg_clock *clock = &all.member->clock;
        clock->begun = index ? clock->begun : 0; // stage times count from the stage's own 0
        spg_clock_follow(clock, spg_composition_parent_clock(timeline, all.member));
        clock->drift = index ? clock->drift : 1;
        uint32_t words[SPG_WORDS_OF(spg_clock_record)];
        const spg_clock_record record = record_of(clock, index ? clock->local : 0, clock->drift);
        memcpy(words, &record, sizeof words);
        if (memcmp(timeline->clock_records.data + (size_t)index * size, words, sizeof words) != 0) {
            memcpy(spg_words_edit(&timeline->clock_records, timeline->memory, index * size, size),
                   words, sizeof words);
        }
    }
}

void spg_composition_set_clock(spg_timeline *timeline, spg_composition_data *composition,
                               double time, double speed, bool paused) {
    composition->clock.paused = paused;
    spg_clock_set(&composition->clock, spg_composition_parent_clock(timeline, composition), time,
                  speed);
    spg_composition_follow(timeline, composition->index);
}

// Its rate is 1: the items of a staggered track are looked at each at its own start, and all
// clocks are moved on alike for that. The from-values of saved scenes depend on this.
void spg_composition_foresee(spg_timeline *timeline, uint32_t index, const spg_moment *moment) {
    uint32_t chain[SPG_MAX_NESTING];
    uint32_t depth = 0;
    for (uint32_t at = index; at; at = spg_composition_at(timeline, at)->parent) {
        chain[depth++] = at;
    }
    spg_clock clock = spg_composition_at(timeline, 0)->clock;
    clock.local = moment->stage_time;
    while (depth) {
        const spg_clock parent = clock;
        clock = spg_composition_at(timeline, chain[--depth])->clock;
        spg_clock_follow(&clock, &parent);
    }
    ((spg_clock_record *)timeline->other_clocks.data)[index] =
        record_of(&clock, moment->composition == index ? moment->local : clock.local, 1);
}

// Whether it is `top` or lies below it.
static bool is_within(const spg_timeline *timeline, const spg_composition_data *composition,
                      const spg_composition_data *top) {
    while (composition->depth > top->depth) {
        composition = spg_composition_at(timeline, composition->parent);
    }
    return composition == top;
}

// NOLINTNEXTLINE(misc-no-recursion): compositions nest at most SPG_MAX_NESTING deep
static spg_clock recall_clock(const spg_timeline *timeline, uint32_t index, uint32_t leader,
                              double time) {
    const spg_composition_data *own = spg_composition_at(timeline, index);
    const spg_composition_data *at = spg_composition_at(timeline, leader);
    spg_clock clock = own->clock;
    if (!is_within(timeline, at, own)) {
        const spg_clock parent = recall_clock(timeline, own->parent, leader, time);
        spg_clock_follow(&clock, &parent);
        return clock;
    }
    double elapsed = time - at->clock.local;
    for (; at != own; at = spg_composition_at(timeline, at->parent)) {
        const double rate = at->clock.speed * at->clock.sense;
        elapsed /= rate != 0 ? rate : at->clock.declared_speed;
    }
    clock.local = index == leader ? time : clock.local + elapsed;
    return clock;
}

double spg_composition_recall(spg_timeline *timeline, uint32_t index, uint32_t leader,
                              double time) {
    const spg_clock clock = recall_clock(timeline, index, leader, time);
    ((spg_clock_record *)timeline->other_clocks.data)[index] = record_of(&clock, clock.local, 1);
    return clock.local;
}
