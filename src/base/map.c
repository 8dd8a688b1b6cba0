#include "base/map.h"

static uint32_t home_of(const spg_map *map, uint64_t key) {
    return (uint32_t)(spg_map_hash(0, key) >> 32) & (map->capacity - 1);
}

// The key's entry, or the empty one where it belongs.
static spg_map_entry *probe(const spg_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->entries[at].value && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

uint32_t spg_map_get(const spg_map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : 0;
}

spg_status spg_map_reserve(spg_map *map, spg_memory *memory, uint32_t more) {
    while (map->count + more > map->capacity / 4 * 3) {
        spg_map grown = {NULL, map->count, SPG_MAX(map->capacity * 2, 16)};
        grown.entries = spg_memory_take(memory, grown.capacity, sizeof *grown.entries);
        if (!grown.entries) {
            return SPG_ERROR_MEMORY;
        }
        for (uint32_t i = 0; i < map->capacity; i++) {
            if (map->entries[i].value) {
                *probe(&grown, map->entries[i].key) = map->entries[i];
            }
        }
        spg_memory_free(memory, map->entries);
        *map = grown;
    }
    return SPG_OK;
}

spg_status spg_map_put(spg_map *map, spg_memory *memory, uint64_t key, uint32_t value) {
    SPG_TRY(spg_map_reserve(map, memory, 1));
    *probe(map, key) = (spg_map_entry){key, value};
    map->count++;
    return SPG_OK;
}

void spg_map_replace(spg_map *map, uint64_t key, uint32_t value) {
    probe(map, key)->value = value;
}

// Entries after the gap move back into it unless that would put them before their home.
void spg_map_erase(spg_map *map, uint64_t key) {
    const uint32_t mask = map->capacity - 1;
    uint32_t gap = (uint32_t)(probe(map, key) - map->entries);
    for (uint32_t at = (gap + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap].value = 0;
    map->count--;
}
