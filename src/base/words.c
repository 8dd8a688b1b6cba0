#include "base/words.h"

static spg_status extend(uint32_t **array, spg_memory *memory, size_t count) {
    const size_t old_count = spg_memory_size(*array) / sizeof **array;
    if (count > old_count) {
        uint32_t *moved = spg_memory_resize(memory, *array, count, sizeof *moved);
        if (!moved) {
            return SPG_ERROR_MEMORY;
        }
        memset(moved + old_count, 0, (count - old_count) * sizeof *moved);
        *array = moved;
    }
    return SPG_OK;
}

spg_status spg_words_reserve(spg_words *words, spg_memory *memory, uint32_t capacity) {
    if (capacity > words->capacity || !words->data) {
        SPG_TRY(extend(&words->stamps, memory, (capacity >> SPG_BLOCK_SHIFT) + 1));
        SPG_TRY(extend(&words->data, memory, (size_t)capacity + SPG_WORDS_SLACK));
        words->capacity = capacity;
    }
    return SPG_OK;
}

spg_status spg_words_grow(spg_words *words, spg_memory *memory, uint32_t needed) {
    const uint32_t roomy = words->capacity + words->capacity / 8 * 4;
    return needed > words->capacity ? spg_words_reserve(words, memory, SPG_MAX(needed, roomy))
                                    : SPG_OK;
}

void spg_words_free(spg_words *words, spg_memory *memory) {
    spg_memory_free(memory, words->data);
    spg_memory_free(memory, words->stamps);
    *words = (spg_words){0};
}

uint32_t *spg_words_edit(spg_words *words, const spg_memory *memory, uint32_t first,
                         uint32_t count) {
    if (count) {
        uint32_t *stamp = words->stamps + (first >> SPG_BLOCK_SHIFT);
        const uint32_t *last = words->stamps + ((first + count - 1) >> SPG_BLOCK_SHIFT);
        for (*stamp = words->stamp = memory->epoch; stamp < last;) {
            *++stamp = words->stamp;
        }
    }
    return words->data + first;
}

void spg_fill_words(uint32_t *words, uint32_t count, uint32_t first, uint32_t step) {
    for (uint32_t i = 0; i < count; i++) {
        words[i] = first + i * step;
    }
}
