#include "scene/table_cache.h"

#include "scene/copy.h"

#include <string.h>

typedef struct spg_cached_table cached_table;

// By its path if that is given, and else by its root.
static cached_table *find_table(spg_table_cache *cache, const char *path, const spg_node *root) {
    for (size_t i = 0; cache && i < SPG_COUNT_OF(cache->entries); i++) {
        cached_table *entry = &cache->entries[i];
        if (path ? entry->path && strcmp(entry->path, path) == 0 : entry->root == root) {
            return entry;
        }
    }
    return NULL;
}

static void remember_table(spg_table_cache *cache, cached_table entry) {
    if (cache) {
        cache->entries[cache->added++ % SPG_COUNT_OF(cache->entries)] = entry;
    }
}

const spg_node *spg_table_fetch(spg_reader *reader, const spg_node *data) {
    const char *path = spg_node_text(data);
    // In an effect's file, the same name is another file.
    spg_table_cache *cache = path && !reader->folder ? reader->tables : NULL;
    const cached_table *known = find_table(cache, path, NULL);
    const spg_node *root = known ? known->root : spg_reader_file(reader, data, SPG_FILE_TABLE);
    if (!known) {
        remember_table(cache, (cached_table){path, root});
    }
    return root;
}

spg_node *spg_table_keep(spg_reader *reader, const spg_node *root) {
    cached_table *known = find_table(reader->tables, NULL, root);
    if (known && known->copy) {
        return reader->status == SPG_OK ? spg_memory_share(known->copy) : NULL;
    }
    spg_node *copy = spg_tree_copy(reader, root, true);
    if (known) {
        known->copy = copy;
    } else {
        remember_table(reader->tables, (cached_table){NULL, root, copy});
    }
    return copy;
}
