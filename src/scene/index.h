// A hash table from strings and numbers to whole numbers, in the reader's scratch memory.
#pragma once

#include "scene/reader.h"

typedef struct spg_index {
    struct spg_index_entry {
        const char *text;
        double number;
        uint32_t value;
    } *entries;
    uint32_t mask, count;
} spg_index;

// The value stored for a key. A new key is given `value`, which must not be 0, unless that is
// SPG_INDEX_FIND: then the result is 0.
#define SPG_INDEX_FIND 0U
uint32_t spg_index_enter(spg_reader *reader, spg_index *index, const spg_node *key, uint32_t value);
