// An allocator that counts, and that fails on demand.
#pragma once

#include <stddef.h>

typedef struct heap_record {
    size_t bytes, largest;
    long calls;
    long countdown; // to the call that fails
} heap_record;

// For an spg_allocator whose `user` is a heap_record.
void *heap_resize(void *user, void *block, size_t old_size, size_t new_size);
