// An array of 32-bit words that a GPU mirrors. Edits stamp their blocks with the present epoch; a
// renderer uploads the blocks stamped since the epoch it last saw, and then begins a new one.
#pragma once

#include "base/memory.h"

#include <string.h>

enum {
    SPG_BLOCK_SHIFT = 9, // 2 KB, so that editing every property of an item uploads little
    SPG_WORDS_SLACK = 16 // readable words past the end, for the last vector
};

typedef struct spg_words {
    uint32_t *data;
    uint32_t *stamps;
    uint32_t capacity;
    uint32_t stamp; // the latest of `stamps`
} spg_words;

// Grows it to exactly `capacity` if it is smaller. New words are zero.
spg_status spg_words_reserve(spg_words *words, spg_memory *memory, uint32_t capacity);

// The same, but with room to spare.
spg_status spg_words_grow(spg_words *words, spg_memory *memory, uint32_t needed);
void spg_words_free(spg_words *words, spg_memory *memory);

// Stamps `count` words as edited, and gives the first of them.
uint32_t *spg_words_edit(spg_words *words, const spg_memory *memory, uint32_t first,
                         uint32_t count);

void spg_fill_words(uint32_t *words, uint32_t count, uint32_t first, uint32_t step);

static inline uint32_t spg_float_bits(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline float spg_bits_float(uint32_t bits) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}
