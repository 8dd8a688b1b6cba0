// A table's rows, grouped by the cells of a layer's `key` column.
#pragma once

#include "scene/reader.h"

#define SPG_NO_ROW UINT32_MAX
#define SPG_NO_GROUP UINT32_MAX
#define SPG_NO_KEY UINT64_MAX // of an item that did not come from a row

// There is a group for each distinct key, in order of first appearance. It lasts until the reader's
// scratch memory is released.
typedef struct spg_grouping {
    uint32_t count;
    uint64_t *keys;       // of each group
    uint32_t *first_rows; // of each group
    uint32_t *groups;     // of each row; SPG_NO_GROUP where its key is empty
    uint32_t *slots;      // a hash table of groups, each plus 1
    uint32_t mask;
} spg_grouping;

// A label as 64 bits: a number's own, or a hash of a text.
uint64_t spg_key_of_label(const spg_node *label);
uint64_t spg_key_of_number(double number);

// Groups the subject's table by its key, once. With no key, each row's number is its key. NULL
// after a failure.
const spg_grouping *spg_grouping_read(spg_reader *reader);

// SPG_NO_GROUP if no row has the key. `likely` is tried first.
uint32_t spg_grouping_find(const spg_grouping *grouping, uint64_t key, uint32_t likely);
