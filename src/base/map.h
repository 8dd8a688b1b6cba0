// A hash table from 64-bit keys to numbers other than 0.
#pragma once

#include "base/memory.h"

typedef struct __attribute__((packed, aligned(4))) spg_map_entry {
    uint64_t key;
    uint32_t value;
} spg_map_entry;

typedef struct spg_map {
    spg_map_entry *entries;
    uint32_t count, capacity;
} spg_map;

// 0 if the key is absent.
uint32_t spg_map_get(const spg_map *map, uint64_t key);

// After this, putting so many more keys cannot fail.
spg_status spg_map_reserve(spg_map *map, spg_memory *memory, uint32_t more);

// The key must be absent.
spg_status spg_map_put(spg_map *map, spg_memory *memory, uint64_t key, uint32_t value);

// In these two, the key must be present.
void spg_map_replace(spg_map *map, uint64_t key, uint32_t value);
void spg_map_erase(spg_map *map, uint64_t key);

// Folds one more number into a key.
static inline uint64_t spg_map_hash(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}
