#include "base/pool.h"

#include <string.h>

typedef struct header {
    uint32_t generation, next_free;
} header;

spg_status spg_pool_reserve(spg_pool *pool, spg_memory *memory) {
    if (pool->first_free || pool->count < pool->capacity) {
        return SPG_OK;
    }
    const uint32_t page = pool->capacity / SPG_POOL_PAGE;
    SPG_TRY(spg_memory_reserve(memory, (void *)&pool->pages, page + 1, sizeof(char *)));
    pool->pages[page] = spg_memory_take(memory, SPG_POOL_PAGE, pool->size);
    if (!pool->pages[page]) {
        return SPG_ERROR_MEMORY;
    }
    pool->capacity += SPG_POOL_PAGE;
    pool->count = SPG_MAX(pool->count, 1);
    return SPG_OK;
}

void spg_pool_free(spg_pool *pool, spg_memory *memory) {
    for (uint32_t page = 0; page < pool->capacity / SPG_POOL_PAGE; page++) {
        spg_memory_free(memory, pool->pages[page]);
    }
    spg_memory_free(memory, (void *)pool->pages);
}

spg_handle spg_pool_take(spg_pool *pool, spg_memory *memory) {
    const uint32_t index = pool->first_free ? pool->first_free : pool->count++;
    header *object = spg_pool_at(pool, index);
    if (pool->first_free) {
        pool->first_free = object->next_free;
    }
    memset(object, 0, pool->size);
    object->generation = spg_memory_next_generation(memory);
    return (spg_handle){index, object->generation};
}

void spg_pool_give(spg_pool *pool, uint32_t index) {
    *(header *)spg_pool_at(pool, index) = (header){0, pool->first_free};
    pool->first_free = index;
}
