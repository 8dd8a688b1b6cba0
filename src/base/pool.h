// Objects of one size behind handles. Each begins with its generation, which is 0 while it is free.
// Index 0 is never given out. They lie in pages, so that growing copies none.
#pragma once

#include "base/memory.h"

enum {
    SPG_POOL_PAGE = 32 // objects
};

typedef struct spg_pool {
    char **pages;
    uint32_t size; // of one object, at least 8 bytes
    uint32_t count, capacity, first_free;
} spg_pool;

// Makes sure that the next take succeeds.
spg_status spg_pool_reserve(spg_pool *pool, spg_memory *memory);
void spg_pool_free(spg_pool *pool, spg_memory *memory);

// The new object is zeroed but for its generation.
spg_handle spg_pool_take(spg_pool *pool, spg_memory *memory);
void spg_pool_give(spg_pool *pool, uint32_t index);

static inline void *spg_pool_at(const spg_pool *pool, uint32_t index) {
    return pool->pages[index / SPG_POOL_PAGE] + (size_t)(index % SPG_POOL_PAGE) * pool->size;
}

// NULL for a null or stale handle.
static inline void *spg_pool_find(const spg_pool *pool, spg_handle handle) {
    uint32_t *generation = handle.index < pool->count ? spg_pool_at(pool, handle.index) : NULL;
    return generation && handle.generation && *generation == handle.generation ? generation : NULL;
}
