// Matching a new table's rows to a layer's items, by key.
#pragma once

#include "scene/kept.h"

// Some of a layer's items in the order of their numbers, each with a row.
typedef struct spg_cohort {
    uint64_t *numbers;
    uint32_t *rows;
    uint32_t count;
} spg_cohort;

typedef struct spg_match {
    spg_cohort current; // the items that stay, and then those that enter; rows of the new table
    uint32_t staying;
    spg_cohort leaving; // rows of the old table
    // Items that were still leaving when their keys came back. A new item takes the place of each,
    // and these are the first to enter. In place of rows they have their keys' groups.
    spg_cohort returning;
    spg_roster *roster; // of all these but the last, and of those that were leaving already
} spg_match;

// The subject is a layer, and has the new table. The roster becomes the keeping's.
spg_match spg_match_read(spg_reader *reader, spg_keeping *keeping);

// Gives the items that enter their numbers, once they have been added.
void spg_match_number(spg_match *match, uint64_t first);
