// An instance is a track on one set of items. A track on a layer has two if it animates both the
// items and the layer as a whole, and a track on variables has one for each. The first instance is
// the track's head: its handle is the track's, and it stays in the pool until all have ended.
#pragma once

#include "tracks/timeline.h"

// An instance is on two lists: its set's and its composition's. Both begin with the newest.
typedef enum spg_chain {
    SPG_CHAIN_SET,
    SPG_CHAIN_COMPOSITION,
} spg_chain;

typedef struct spg_chain_place {
    uint32_t previous, next;
} spg_chain_place;

// What a track that applies to new items keeps, to fill their columns with.
typedef struct spg_recipe {
    spg_timing timing;
    void *timing_values, *values; // what the two lists of feeds point to
    spg_feed feeds[];
} spg_recipe;

// A formula may read any property, so it is never taken for a track that replaces, adds or
// multiplies. Its `properties` are none.
enum {
    SPG_MODE_FORMULA = SPG_MODE_MULTIPLY + 1
};

// A scene may have one for each of its items, so it is kept small.
typedef struct spg_instance {
    uint32_t generation;
    uint32_t head, next_in_track;
    spg_chain_place chains[2];
    uint32_t watcher;      // its index + 1, or 0
    uint32_t first, count; // its items lie among these
    union {
        uint32_t users;       // present items that run it
        uint32_t next_unused; // while it is `unused`: see tracks/slots.h
    };
    uint32_t columns, stride; // where its columns lie among the records; words in each
    uint32_t motion;
    uint32_t composition;
    uint32_t feed_count : 24;
    uint32_t timing_columns : 3, from_columns : 5;
    uint16_t properties; // a bit for each that it animates
    uint16_t released;   // and for each of those in which items added later show their base
    uint8_t state;       // TRACK_ flags
    uint8_t precise : 2; // a bit for x and for y, if they have remainders
    uint8_t mode : 2;    // an spg_mode, or SPG_MODE_FORMULA
    bool applies_to_new_items : 1;
    bool endless : 1;
    bool live : 1; // it was made with no start, so it is an edit and not part of a timeline
    bool launches : 1;
    bool transient : 1;
    bool frees_items : 1;  // when it has run
    bool insists : 1;      // and even those that other transient tracks would keep
    bool ends_neutral : 1; // once finished, it adds 0 or multiplies by 1
    bool has_fresh_ids : 1;
    bool trailing : 1; // it has taken over, but trails still show the tracks that it took over from
    bool has_source : 1;
    bool plays_copies : 1; // it is the life of copies of an effect
    bool dormant : 1;      // its source has given birth to none of its items, so it shows nothing
    bool has_formula : 1;  // and is among the users of its program
    bool unused : 1;       // it is on a list of the unused
    bool visited : 1;      // by the sweep over from-values that is under way
    spg_set *set;          // NULL once it has ended
    spg_recipe *recipe;
    // Over its items' intervals: the first and the last start, the longest period and the latest
    // cover. Without items, the starts and the cover are infinite and the wrong way round.
    double start, last_start, period, cover;
} spg_instance;

_Static_assert(PROPERTY_COUNT <= 16, "widen `properties` and `released`");

static inline spg_instance *spg_instance_at(const spg_timeline *timeline, uint32_t index) {
    return spg_pool_at(&timeline->instances, index);
}

// When its last item finishes.
static inline double spg_instance_finish(const spg_instance *instance) {
    return instance->endless ? INFINITY : instance->cover;
}

// Whether it replaces its properties and does nothing else, so that it can be wholly hidden.
static inline bool spg_instance_only_replaces(const spg_instance *instance) {
    return instance->mode == SPG_MODE_REPLACE && !instance->transient && !instance->launches;
}

static inline bool spg_instance_will_take_over(const spg_instance *instance) {
    return (instance->state & (TRACK_TAKES_OVER | TRACK_HAS_TAKEN)) == TRACK_TAKES_OVER;
}

// Whether it is a `to` track whose from-values still follow edits.
static inline bool spg_instance_follows_edits(const spg_instance *instance) {
    return (instance->state & (TRACK_TO | TRACK_HAS_TAKEN)) == TRACK_TO;
}

// `first` is the list's own end.
void spg_instance_link(const spg_timeline *timeline, uint32_t index, spg_chain chain,
                       uint32_t *first);
void spg_instance_unlink(const spg_timeline *timeline, uint32_t index, spg_chain chain,
                         uint32_t *first);

static inline const spg_track_record *spg_instance_record(const spg_timeline *timeline,
                                                          uint32_t index) {
    return (const spg_track_record *)timeline->track_records.data + index;
}

// The same, stamped as edited.
spg_track_record *spg_instance_edit_record(spg_timeline *timeline, uint32_t index);

// The word address of an item in one of its columns, which may be TRACK_COLUMN_RELEASED.
static inline uint32_t spg_instance_address(const spg_instance *instance, uint32_t column,
                                            uint32_t item) {
    const uint32_t before = instance->state & TRACK_HAS_RELEASED ? 1 : 0;
    return instance->columns * 4 + (before + column) * instance->stride + item - instance->first;
}

// Copies its state and the place of its columns to its record.
void spg_instance_publish(spg_timeline *timeline, uint32_t index);
