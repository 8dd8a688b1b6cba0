// The tables that a scene's load has met lately. Layers that name the same one share a single copy.
#pragma once

#include "scene/reader.h"

// Begin with it zeroed. The oldest entry makes way for a new one.
typedef struct spg_table_cache {
    struct spg_cached_table {
        const char *path; // if it is a file
        const spg_node *root;
        spg_node *copy; // once a layer keeps it
    } entries[32];
    uint32_t added;
} spg_table_cache;

// As spg_reader_file, for a table.
const spg_node *spg_table_fetch(spg_reader *reader, const spg_node *data);

// A copy for a layer to keep and to free, which must not be changed. NULL after a failure.
spg_node *spg_table_keep(spg_reader *reader, const spg_node *root);
