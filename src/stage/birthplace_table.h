// Where the source of a track has been, for as far back as its items can have been born.
//
// The table is a ring of rows among the records, one for each step of the track's clock. A row has
// a position and a velocity for each of the source's items, in the units of the track's layer, so
// the kernel finds a birthplace with one look however the source moves. A row is written once, when
// the clock first comes to it. For a source that only tracks move, that makes the table a cache of
// a pure function of time; for one that edits move, it is the memory of where it was.
#pragma once

#include "stage/target.h"

// One of the source's items.
typedef struct spg_emitter {
    uint64_t number;
    uint32_t index;             // in its set; NO_ITEM once it has been removed
    uint32_t old_lane;          // its place in the rows that were written before this update
    spg_point shown;            // at the last update; not a number if it was absent
    double moved, moved_before; // the last two times at which edits moved it
} spg_emitter;

typedef struct spg_birthplaces {
    spg_handle instance;
    spg_layer_data *follower;
    spg_target source; // with no `numbers`; a null layer while it waits for one called `name`
    char *name;
    spg_emitter *emitters, *spare;
    uint32_t emitter_count;
    spg_point *samples; // scratch

    uint32_t header; // the address of its spg_birthplaces_record
    uint32_t rows;   // and of the ring, or 0
    uint32_t row_count, row_texels;
    uint32_t shift;     // a step is 2 to this power milliseconds
    int64_t first, end; // the steps that it holds
    int64_t last_birth; // the latest step at which an item can be born

    double seen, laps; // of the track's clock, at the last update
    bool has_past;     // that clock has moved since the track was made, or since it began anew
    bool usable;       // the ring is large enough
    bool endless;      // the track was, before any stop
    bool thins;        // it has a full speed
} spg_birthplaces;
