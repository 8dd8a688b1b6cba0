#include "render_cpu/chunk.h"

#include "frame/lines.h"

typedef uint32_t texel __attribute__((vector_size(16), aligned(4)));

void spg_chunk_place(spg_chunk *chunk, const spg_evaluator *evaluator, uint32_t band_shift,
                     uint32_t band_count) {
    texel placed[SPG_CHUNK_TEXELS];
    uint32_t alphas[SPG_CHUNK_TEXELS];
    uint32_t rows[SPG_CHUNK_TEXELS];
    texel *const cores = (texel *)chunk->spots.cores;
    texel *const frames = (texel *)chunk->spots.frames;
    uint32_t *const sorted_alphas = chunk->spots.alphas;
    const texel *const placed_frames = placed + SPG_CHUNK_TEXELS / 2;
    const spg_spots spots = {(uint32_t *)placed, frames ? (uint32_t *)placed_frames : NULL, alphas,
                             rows};
    const uint32_t count =
        (spg_pass_is_lines(chunk->pass) ? evaluator->place_lines : evaluator->place)(
            &chunk->pass->scope, chunk->first, chunk->count, &spots)
            ? chunk->count
            : 0;

    // Drawn spots move to the front, with their rows turned to bands, and each band counts its own.
    uint16_t items[SPG_CHUNK_TEXELS];
    uint32_t places[SPG_MAX_BANDS + 2] = {0};
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t own = rows[i];
        rows[drawn] = own;
        items[drawn] = (uint16_t)i;
        places[((own & 0xffff) >> band_shift) + 1] += own != 0;
        drawn += own != 0;
    }
    uint16_t *ends[SPG_MAX_BANDS + 2];
    for (uint32_t band = 0; band <= band_count; band++) {
        places[band + 1] += places[band];
        ends[band] = (uint16_t *)spg_chunk_list(chunk, band);
    }
    ends[band_count + 1] = ends[band_count];

    // Whether a spot reaches a second band is too random to branch on.
    for (uint32_t i = 0; i < drawn; i++) {
        const uint32_t first = (rows[i] & 0xffff) >> band_shift;
        const uint32_t last = ((rows[i] >> 16) - 1) >> band_shift;
        const uint32_t place = places[first]++;
        cores[place] = placed[items[i]];
        sorted_alphas[place] = alphas[items[i]];
        if (frames) {
            frames[place] = placed_frames[items[i]];
        }
        *ends[first]++ = (uint16_t)place;
        *ends[first + 1] = (uint16_t)place;
        ends[first + 1] += last > first;
        for (uint32_t band = first + 2; band <= last; band++) {
            *ends[band]++ = (uint16_t)place;
        }
    }
    for (uint32_t band = 0; band < band_count; band++) {
        chunk->ends[band] = (uint16_t)places[band];
        chunk->listed[band] = (uint16_t)(ends[band] - spg_chunk_list(chunk, band));
    }
}

void spg_chunk_prefetch(const spg_chunk *chunk, uint32_t band) {
    enum {
        LINE = 64
    };
    for (size_t i = 0; i < chunk->listed[band]; i += LINE / sizeof(uint16_t)) {
        __builtin_prefetch(spg_chunk_list(chunk, band) + i);
    }
    for (size_t i = band > 1 ? chunk->ends[band - 2] : 0; i < chunk->ends[band];
         i += LINE / sizeof(texel)) {
        __builtin_prefetch(chunk->spots.cores + i * 4);
        __builtin_prefetch(chunk->spots.alphas + i);
    }
}
