#include "support/heap.h"

#include <stdlib.h>

void *heap_resize(void *user, void *block, size_t old_size, size_t new_size) {
    heap_record *record = user;
    if (new_size == 0) {
        record->bytes -= old_size;
        free(block);
        return NULL;
    }
    record->calls++;
    record->largest = new_size > record->largest ? new_size : record->largest;
    if (--record->countdown == 0) {
        return NULL;
    }
    record->bytes += new_size - old_size;
    return realloc(block, new_size);
}
