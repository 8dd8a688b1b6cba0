// Objects of one size behind handles. Each begins with its generation, which is 0 while it is free.
// Index 0 is never given out. Objects move when the pool grows.
#pragma once

#include "base/memory.h"

typedef struct spg_pool {
    char *objects;
    uint32_t size; // of one object, at least 8 bytes
    uint32_t count, first_free, free_count;
} spg_pool;

// Makes sure that the next `count` takes succeed.
spg_status spg_pool_reserve(spg_pool *pool, spg_memory *memory, uint32_t count);

// The new object is zeroed but for its generation.
spg_handle spg_pool_take(spg_pool *pool, spg_memory *memory);
void spg_pool_give(spg_pool *pool, uint32_t index);

// NULL for a null or stale handle.
void *spg_pool_find(const spg_pool *pool, spg_handle handle);

static inline void *spg_pool_at(const spg_pool *pool, uint32_t index) {
    return pool->objects + (size_t)index * pool->size;
}
