// Animated files, whose frames Spangle itself puts together.
#include "fuzz.h"

#include "io/decode.h"

#include <stdlib.h>

// A file that claims to be huge tests the failure instead.
static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user, (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return new_size > 1 << 20 ? NULL : realloc(block, new_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int png = 0; png < 2; png++) {
        spg_memory memory = {.allocator = {resize}};
        spg_picture picture = {0};
        (png ? spg_decode_png : spg_decode_gif)(&memory, (spg_bytes){data, size}, &picture);
        spg_picture_free(&memory, &picture);
        if (memory.held) {
            abort();
        }
    }
    return 0;
}
