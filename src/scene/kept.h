// What a layer keeps for later calls: its table, the columns that it was given, and which row each
// of its items stands for.
#pragma once

#include "scene/form.h"
#include "scene/keys.h"

// Each is one block of the stage's memory, or NULL, and is freed with the layer.
typedef enum spg_kept {
    SPG_KEPT_TABLE,    // an spg_node
    SPG_KEPT_BINDINGS, // an object of `key`, and of each property whose last value named a column
    SPG_KEPT_ROSTER,   // an spg_roster; with none, an item's number is its row
    SPG_KEPT_LABELS,   // two spg_known_labels: for the colour, and for the frame
    SPG_KEPT_COUNT,
} spg_kept;

typedef struct spg_member {
    uint64_t number, key;
    uint32_t row; // SPG_NO_ROW if the table has none for it, as when it is leaving
    bool leaving;
} spg_member;

// In the order of their numbers. Some may have been removed since.
typedef struct spg_roster {
    uint32_t count;
    spg_member members[];
} spg_roster;

// What a call will leave with its layer if it succeeds. Begin with it zeroed.
typedef struct spg_keeping {
    void *blocks[SPG_KEPT_COUNT];
    bool in_order; // the roster's members have the rows in turn
} spg_keeping;

// Makes a layer's table and key the subject's.
void spg_kept_open(spg_reader *reader, spg_layer layer);

// A member for each item of the subject, in the order of an array's elements. Its `row` is in the
// layer's own table. NULL after a failure.
const spg_member *spg_subject_members(spg_reader *reader);

// For each item of the subject, its row in the subject's table or SPG_NO_ROW. NULL if the items
// simply take the rows in order.
const uint32_t *spg_subject_rows(spg_reader *reader);

// An empty roster with room for some members; NULL after a failure.
spg_roster *spg_keeping_take_roster(spg_reader *reader, spg_keeping *keeping, uint32_t room);

// Will keep the subject's table, if the call brought it, as that of all the subject's items.
void spg_keeping_note_table(spg_reader *reader, spg_keeping *keeping);

bool spg_value_names_column(spg_reader *reader, const spg_node *value);

// Will keep the subject's `given` values where they name columns, and forget the columns that they
// replace.
void spg_keeping_note_values(spg_reader *reader, spg_keeping *keeping);

// Leaves the blocks with the layer, or after a failure frees them. `first` is added to the numbers
// in the roster, for items that had none when it was made.
void spg_keeping_finish(spg_reader *reader, spg_keeping *keeping, spg_layer layer, uint64_t first);
