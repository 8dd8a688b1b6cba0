// Items as optional columns. They lie in the order in which they were added, so those of one call
// stay together; removal marks them, and compaction closes the gaps in order.
#pragma once

#include "base/words.h"
#include "items/bounds.h"
#include "items/ids.h"
#include "items/pipeline.h"

// Columns that the kernel does not read.
enum {
    SPG_COLUMN_NUMBER_OFFSET_HIGH = COLUMN_COUNT,
    SPG_COLUMN_TURN, // the inverse of COLUMN_ORDER
    SPG_COLUMN_TOTAL
};

// Until its items differ, a column is one word.
typedef struct spg_column {
    spg_words words;
    uint32_t constant;
} spg_column;

// Tracks are named here by the index of their record, and 0 is none.
typedef struct spg_slot {
    spg_words tracks; // one for each item
    uint32_t used;    // how many are not 0
} spg_slot;

typedef struct spg_list {
    uint32_t *tracks;
    uint32_t count;
} spg_list;

enum {
    SPG_MAX_SHARED_TRACKS = 128 // GL has the list in uniforms; any more go in slots
};

typedef struct spg_formula_use {
    uint32_t program; // its address among the records
    uint32_t tracks;  // that run it
} spg_formula_use;

typedef struct spg_item_range {
    uint32_t first, end;
} spg_item_range;

typedef struct spg_set {
    spg_column columns[SPG_COLUMN_TOTAL];
    uint32_t count, live, capacity; // `count` includes the removed
    uint32_t turn_count;            // entries in COLUMN_ORDER
    uint32_t layout;                // changes when a column is stored, dropped or grown
    uint64_t next_number;
    uint32_t cursor, cursor_rank; // an index, and the present items before it

    // An item runs the `shared` tracks, then those in its slots, packed from the first slot.
    spg_list shared;
    spg_slot *slots;
    uint32_t slot_count;
    spg_list for_new_items;  // what items added later will run
    uint32_t first_instance; // of a list of all that are on it
    uint32_t tracks_made;    // so far, which salts their random values
    spg_pipeline pipeline; // only ever gains bits, so that shaders are not compiled back and forth

    spg_formula_use *formulas;
    uint32_t formula_count;
    bool gained_items, lost_items; // since its formulas' `i` and `n` were last brought up to date

    uint32_t following_edits; // `to` tracks whose from-values do
    spg_item_range stale;     // covers the items for which those must be found anew
    spg_item_range *edits;    // the parts of that which were edited; with none, all of it counts
    uint32_t edit_count;
    uint32_t edit_cost;      // of going through those, counted in items
    uint32_t position_edits; // counts the calls that gave items an x or a y
    bool extent_stale;       // positions have changed since a view was fitted to them
    uint32_t
        glide_tween; // for a layer's items, the track that its view last kept pace with; else 0

    uint32_t seed;
    spg_ids ids;
    uint32_t image_address, last_frame;
    spg_bounds bounds;
    float hindsight;     // for how many milliseconds its items' past is still drawn
    bool magnified;      // its positions are not stage pixels, so any zoom may be put on them
    bool has_remainders; // some position has been given one
    bool scattered;      // its positions come from a range, and not each for its own item
    bool is_variable;
    // In a layer of an effect, whose tracks are on no clock, each item lies 2 to this power times.
    bool in_effect;
    uint8_t variant_shift;
} spg_set;

// Items that a call acts on: the present ones among `count` from index `first`.
typedef struct spg_selection {
    spg_set *set;
    uint32_t first, count;
    uint32_t total;        // the length that an array must have
    uint32_t first_number; // unless `whole`, the item that an array's first element is for
    bool whole;
    const uint64_t *numbers; // if set, it holds only the items with these `total` rising numbers
} spg_selection;

static inline uint32_t spg_set_word(const spg_set *set, uint32_t column, uint32_t index) {
    const spg_column *from = &set->columns[column];
    return from->words.data ? from->words.data[index] : from->constant;
}

static inline bool spg_set_has(const spg_set *set, uint32_t index) {
    return !spg_set_word(set, COLUMN_DEAD, index);
}

static inline uint32_t spg_set_turn_count(const spg_set *set) {
    return set->columns[COLUMN_ORDER].words.data ? set->turn_count : set->count;
}

// The track at a position among those that an item runs; 0 past the last.
static inline uint32_t spg_set_track(const spg_set *set, uint32_t item, uint32_t position) {
    const uint32_t slot = position - set->shared.count;
    if (position < set->shared.count) {
        return set->shared.tracks[position];
    }
    return slot < set->slot_count ? set->slots[slot].tracks.data[item] : 0;
}

// How many slots one item uses, and how many any does.
static inline uint32_t spg_set_slot_depth(const spg_set *set, uint32_t item) {
    uint32_t depth = 0;
    while (depth < set->slot_count && set->slots[depth].tracks.data[item]) {
        depth++;
    }
    return depth;
}

static inline uint32_t spg_set_slots_in_use(const spg_set *set) {
    uint32_t count = set->slot_count;
    while (count && !set->slots[count - 1].used) {
        count--;
    }
    return count;
}

bool spg_list_holds(const spg_list *list, uint32_t track);

// An empty set, or with `single` one that holds one item for ever.
void spg_set_init(spg_set *set, uint32_t seed, bool single);
void spg_set_free(spg_set *set, spg_memory *memory);

uint64_t spg_set_number(const spg_set *set, uint32_t index);

// The first index whose number is at least this one.
uint32_t spg_set_search(const spg_set *set, uint64_t number);

// The index of the present item with this number, or NO_ITEM.
uint32_t spg_set_find(const spg_set *set, uint64_t number);

// Gives a column a word for each item, or takes them away again.
spg_status spg_set_store(spg_set *set, spg_memory *memory, uint32_t column);
void spg_set_fill(spg_set *set, spg_memory *memory, uint32_t column, uint32_t constant);

// Makes room for `more` items, after which appending cannot fail. The caller writes their
// properties.
spg_status spg_set_reserve(spg_set *set, spg_memory *memory, uint32_t more);
spg_selection spg_set_append(spg_set *set, spg_memory *memory, uint32_t more);

// Has an item drawn after all others. Reserve a turn for each item first.
spg_status spg_set_reserve_turns(spg_set *set, spg_memory *memory, uint32_t more);
void spg_set_take_last_turn(spg_set *set, spg_memory *memory, uint32_t index);

// Moves the words of present items among `count` from `first` to the start of `words`.
void spg_set_squeeze(const spg_set *set, uint32_t *words, uint32_t first, uint32_t count);

// Compaction has two steps, between which others move what they hold for its items. After the
// first, spg_set_new_index() tells where an item will lie, also for `count`.
spg_status spg_set_begin_compaction(spg_set *set, spg_memory *memory);
uint32_t spg_set_new_index(const spg_set *set, uint32_t index);
void spg_set_finish_compaction(spg_set *set, spg_memory *memory);
