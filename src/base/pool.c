#include "base/pool.h"

#include <string.h>

typedef struct header {
    uint32_t generation, next_free;
} header;

spg_status spg_pool_reserve(spg_pool *pool, spg_memory *memory, uint32_t count) {
    if (count > pool->free_count) {
        SPG_TRY(spg_memory_reserve(memory, (void *)&pool->objects,
                                   (size_t)SPG_MAX(pool->count, 1) + count, pool->size));
    }
    if (pool->count == 0 && pool->objects) {
        memset(pool->objects, 0, pool->size);
        pool->count = 1;
    }
    return SPG_OK;
}

spg_handle spg_pool_take(spg_pool *pool, spg_memory *memory) {
    const uint32_t index = pool->first_free ? pool->first_free : pool->count++;
    header *object = spg_pool_at(pool, index);
    if (pool->first_free) {
        pool->first_free = object->next_free;
        pool->free_count--;
    }
    memset(object, 0, pool->size);
    object->generation = spg_memory_next_generation(memory);
    return (spg_handle){index, object->generation};
}

void spg_pool_give(spg_pool *pool, uint32_t index) {
    *(header *)spg_pool_at(pool, index) = (header){0, pool->first_free};
    pool->first_free = index;
    pool->free_count++;
}

void *spg_pool_find(const spg_pool *pool, spg_handle handle) {
    header *object = handle.index < pool->count ? spg_pool_at(pool, handle.index) : NULL;
    return object && handle.generation && object->generation == handle.generation ? object : NULL;
}
