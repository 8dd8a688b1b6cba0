// Counted allocation through the host's allocator.
#pragma once

#include "base/assert.h"
#include "base/error.h"

#define SPG_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define SPG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SPG_UNIT(value) SPG_MIN(SPG_MAX(value, 0), 1) // 0 for what is not a number
#define SPG_MAX(a, b) ((a) > (b) ? (a) : (b))

// A failed allocation leaves its message in `error`, so callers just return SPG_ERROR_MEMORY.
typedef struct spg_memory {
    spg_allocator allocator;
    size_t held;
    uint32_t generation; // the last that a pool gave out
    uint32_t epoch;      // what edits are stamped with; see base/words.h
    spg_error error;
} spg_memory;

// Zeroed room for `count` elements, or NULL. A count of 0 still gives a block.
void *spg_memory_take(spg_memory *memory, size_t count, size_t size);

// As realloc; what it adds is not zeroed.
void *spg_memory_resize(spg_memory *memory, void *block, size_t count, size_t size);
void spg_memory_free(spg_memory *memory, void *block);
char *spg_memory_copy_text(spg_memory *memory, const char *text);

// Gives a block one more owner. Each frees it once, and none may resize it.
void *spg_memory_share(void *block);

// Makes room for `needed` elements in the array whose pointer is at `array`, growing it
// geometrically. What it adds is not zeroed.
spg_status spg_memory_reserve(spg_memory *memory, void *array, size_t needed, size_t size);

// Never 0.
static inline uint32_t spg_memory_next_generation(spg_memory *memory) {
    memory->generation = memory->generation % UINT32_MAX + 1;
    return memory->generation;
}

// The bytes that a block can hold; 0 for NULL.
size_t spg_memory_size(const void *block);
