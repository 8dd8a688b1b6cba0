#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Each block begins with this, padded so that what follows keeps the allocator's alignment.
typedef struct block_header {
    size_t size;
    size_t sharers; // owners beside the first
} block_header;

enum {
    HEADER = 16
};

static block_header *block_header_of(void *block) {
    return (block_header *)((char *)block - HEADER);
}

static void *call_allocator(const spg_memory *memory, void *block, size_t old_size, size_t size) {
    if (memory->allocator.resize) {
        return memory->allocator.resize(memory->allocator.user, block, old_size, size);
    }
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

size_t spg_memory_size(const void *block) {
    return block ? ((const block_header *)((const char *)block - HEADER))->size : 0;
}

void *spg_memory_resize(spg_memory *memory, void *block, size_t count, size_t size) {
    SPG_ASSERT(!block || !block_header_of(block)->sharers);
    const size_t old_total = block ? spg_memory_size(block) + HEADER : 0;
    size_t bytes = 0;
    char *moved = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes < SIZE_MAX / 2) {
        moved = call_allocator(memory, block ? block_header_of(block) : NULL, old_total,
                               bytes + HEADER);
    }
    if (!moved) {
        spg_error_set(&memory->error, "out of memory");
        return NULL;
    }
    memory->held += bytes + HEADER - old_total;
    *(block_header *)moved = (block_header){bytes};
    return moved + HEADER;
}

void *spg_memory_take(spg_memory *memory, size_t count, size_t size) {
    void *block = spg_memory_resize(memory, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *spg_memory_share(void *block) {
    block_header_of(block)->sharers++;
    return block;
}

void spg_memory_free(spg_memory *memory, void *block) {
    if (block && !block_header_of(block)->sharers--) {
        const size_t total = spg_memory_size(block) + HEADER;
        memory->held -= total;
        call_allocator(memory, block_header_of(block), total, 0);
    }
}

char *spg_memory_copy_text(spg_memory *memory, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = spg_memory_resize(memory, NULL, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

// Out of line, since nearly every reservation finds that it has the room.
static __attribute__((noinline)) spg_status enlarge(spg_memory *memory, void *array, void *block,
                                                    size_t needed, size_t size) {
    const size_t capacity = spg_memory_size(block) / size;
    block = spg_memory_resize(memory, block, SPG_MAX(needed, capacity + capacity / 2), size);
    if (!block) {
        return SPG_ERROR_MEMORY;
    }
    memcpy(array, (const void *)&block, sizeof block);
    return SPG_OK;
}

spg_status spg_memory_reserve(spg_memory *memory, void *array, size_t needed, size_t size) {
    void *block = NULL;
    memcpy((void *)&block, array, sizeof block);
    return (uint64_t)needed * size > spg_memory_size(block)
               ? enlarge(memory, array, block, needed, size)
               : SPG_OK;
}
