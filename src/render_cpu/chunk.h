// A chunk is a run of one layer's items, placed and then sorted by the bands that they touch.
#pragma once

#include "render_cpu/painter.h"

typedef struct spg_chunk {
    const spg_pass *pass;
    uint32_t first, count;
    spg_method method;
    const spg_counts *counts; // in place of any items: those of a density layer, to be coloured
    // Sorted by their first band, so that a band finds its own close together. Trails are not.
    spg_spots spots;
    // Into those, in painting order: one for each band, and a spare one. NULL where order does not
    // matter; a band's spots are then the `listed` ones before its end.
    uint16_t *lists;
    uint16_t listed[SPG_MAX_BANDS];
    uint16_t ends[SPG_MAX_BANDS]; // of the spots that begin in each band, if they are sorted
} spg_chunk;

enum {
    SPG_CHUNK_TEXELS = 2048 // which stay in the first-level cache while they are sorted
};

static inline uint32_t spg_chunk_size(const spg_pass *pass) {
    return spg_pass_is_round(pass) ? SPG_CHUNK_TEXELS : SPG_CHUNK_TEXELS / 2;
}

// The length of its arrays and of each list. Vectors may read past the last entry.
static inline uint32_t spg_chunk_room(uint32_t count) {
    return (count + 15) / 16 * 16 + 16;
}

static inline const uint16_t *spg_chunk_list(const spg_chunk *chunk, uint32_t band) {
    return chunk->lists + (size_t)band * spg_chunk_room(chunk->count);
}

void spg_chunk_place(spg_chunk *chunk, const spg_evaluator *evaluator, uint32_t band_shift,
                     uint32_t band_count);

// Asks for what a band will read of it, which another core may have written.
void spg_chunk_prefetch(const spg_chunk *chunk, uint32_t band);
