// malloc, realloc and free for a module that has its memory to itself, in a tenth of the code of
// the C library's. Blocks lie end to end, free neighbours are always merged, and free blocks wait
// in lists by size, two lists to each power of two. Every call takes constant time, but for a copy.
#include "web.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 65536,
    ALIGNMENT = 16,
    USED = 1,
    LISTS = 64,
    LONGEST_SEARCH = 8
};

typedef struct block {
    uint32_t size_before; // of the block that lies before it; 0 for the first
    uint32_t size;        // with this header, and USED in its lowest bit
    // The caller's bytes begin here, and hold these while the block is free.
    struct block *next;
    struct block **link; // what points to it
} block;

enum {
    HEADER = offsetof(block, next)
};

static block *lists[LISTS];
static uint64_t filled_lists; // a bit for each list that is not empty
static block *heap_end;       // a header that counts as used, and has no size

// Growing the memory silently empties JavaScript's views of it, so they are made again at once.
SPG_IMPORT("libc", "grown") void spg_web_grown(void);

static block *at(void *base, ptrdiff_t offset) {
    return (block *)((char *)base + offset);
}

static uint32_t size_of(const block *chunk) {
    return chunk->size & ~(uint32_t)USED;
}

static block *after(block *chunk) {
    return at(chunk, (ptrdiff_t)size_of(chunk));
}

static int list_of(uint32_t size) {
    const int power = 31 - __builtin_clz(size);
    return 2 * power + (int)(size >> (power - 1) & 1);
}

static void set_size(block *chunk, uint32_t size) {
    chunk->size = size;
    after(chunk)->size_before = size_of(chunk);
}

// Takes a block out of its list, if it is free, and gives its size; else 0.
static uint32_t take_if_free(block *chunk) {
    if (chunk->size & USED) {
        return 0;
    }
    *chunk->link = chunk->next;
    if (chunk->next) {
        chunk->next->link = chunk->link;
    }
    const int list = list_of(chunk->size);
    filled_lists &= ~((uint64_t)!lists[list] << list);
    return chunk->size;
}

// Frees a block that is marked as used, and gives the free block that it has become part of.
static block *release(block *chunk) {
    const uint32_t size = size_of(chunk) + take_if_free(after(chunk));
    const uint32_t before = take_if_free(at(chunk, -(ptrdiff_t)chunk->size_before));
    chunk = at(chunk, -(ptrdiff_t)before);
    set_size(chunk, before + size);
    const int list = list_of(chunk->size);
    chunk->link = &lists[list];
    chunk->next = lists[list];
    if (chunk->next) {
        chunk->next->link = &chunk->next;
    }
    filled_lists |= (uint64_t)1 << list;
    return lists[list] = chunk;
}

// Makes the free block at the end of the heap at least so large. NULL if the memory is full.
static block *extend(uint32_t size) {
    const block *last = heap_end ? at(heap_end, -(ptrdiff_t)heap_end->size_before) : NULL;
    const uint32_t spare = last && !(last->size & USED) ? last->size : 0;
    const size_t pages = ((size > spare ? size - spare : 0) + ALIGNMENT + PAGE - 1) / PAGE;
    const size_t pages_before = __builtin_wasm_memory_grow(0, pages);
    if (pages_before == SIZE_MAX) {
        return NULL;
    }
    spg_web_grown();
    char *start = (char *)(pages_before * PAGE); // NOLINT(performance-no-int-to-ptr)
    block *chunk = heap_end ? heap_end : at(start, ALIGNMENT - HEADER);
    heap_end = at(start + pages * PAGE, -HEADER);
    heap_end->size = USED;
    chunk->size = (uint32_t)((char *)heap_end - (char *)chunk) | USED;
    return release(chunk);
}

// Gives the caller `size` of the `whole` bytes at a block that is in no list, and frees the rest.
static void *hand_out(block *chunk, uint32_t whole, uint32_t size) {
    set_size(chunk, size | USED);
    if (whole > size) {
        after(chunk)->size = (whole - size) | USED;
        release(after(chunk));
    }
    return at(chunk, HEADER);
}

// 0 if no memory could hold it.
static uint32_t block_size(size_t bytes) {
    return bytes < INT32_MAX ? (bytes + HEADER + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : 0;
}

static block *find(uint32_t size) {
    const int list = list_of(size);
    block *chunk = lists[list];
    for (int left = LONGEST_SEARCH; chunk && left; chunk = chunk->next, left--) {
        if (chunk->size >= size) {
            return chunk;
        }
    }
    const uint64_t larger = filled_lists >> list >> 1;
    return larger ? lists[list + 1 + __builtin_ctzll(larger)] : extend(size);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
void *malloc(size_t bytes) {
    const uint32_t size = block_size(bytes);
    block *chunk = size ? find(size) : NULL;
    return chunk ? hand_out(chunk, take_if_free(chunk), size) : NULL;
}

void free(void *data) {
    if (data) {
        release(at(data, -HEADER));
    }
}

void *realloc(void *data, size_t bytes) {
    const uint32_t size = block_size(bytes);
    if (!data || !size) {
        return malloc(bytes);
    }
    block *chunk = at(data, -HEADER);
    const uint32_t own = size_of(chunk);
    block *next = after(chunk);
    const uint32_t spare = next->size & USED ? 0 : next->size;
    // The last block grows where it is, so that a large column is never held twice.
    if (own + spare >= size || (at(next, (ptrdiff_t)spare) == heap_end && extend(size - own))) {
        return hand_out(chunk, own + take_if_free(next), size);
    }
    void *moved = malloc(bytes);
    if (moved) {
        memcpy(moved, data, own - HEADER);
        release(chunk);
    }
    return moved;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
