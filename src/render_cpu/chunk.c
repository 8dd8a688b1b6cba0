#include "render_cpu/chunk.h"

#include "frame/lines.h"

#ifdef __wasm__
#define IS_WASM true
#else
#define IS_WASM false
#endif

typedef uint32_t texel __attribute__((vector_size(16), aligned(4)));

// The spots of a chunk as they are placed, in drawing order.
typedef struct placed_spots {
    texel texels[SPG_CHUNK_TEXELS]; // the cores, and from half way on the frames
    uint32_t alphas[SPG_CHUNK_TEXELS];
    uint32_t rows[SPG_CHUNK_TEXELS];
} placed_spots;

// The lines of a trail are placed where they stay, so that the painter finds their neighbours.
static bool keeps_order(const spg_chunk *chunk) {
    return chunk->pass->scope.pipeline.style & STYLE_TRAIL;
}

static void list_in_order(spg_chunk *chunk, placed_spots *placed, uint32_t count,
                          uint32_t band_shift, uint32_t band_count) {
    texel *const cores = (texel *)chunk->spots.cores;
    texel *const frames = (texel *)chunk->spots.frames;
    uint32_t *const sorted_alphas = chunk->spots.alphas;
    uint32_t *const rows = placed->rows;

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
    const int32_t step = chunk->method == SPG_METHOD_UNDER ? -1 : 1;
    const bool moves = !keeps_order(chunk);
    for (uint32_t i = step > 0 ? 0 : drawn - 1; i < drawn; i += step) {
        const uint32_t first = (rows[i] & 0xffff) >> band_shift;
        const uint32_t last = ((rows[i] >> 16) - 1) >> band_shift;
        uint32_t place = items[i];
        if (moves) {
            place = places[first]++;
            cores[place] = placed->texels[items[i]];
            sorted_alphas[place] = placed->alphas[items[i]];
        }
        if (moves && frames) {
            frames[place] = placed->texels[SPG_CHUNK_TEXELS / 2 + items[i]];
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

// For spots that are no higher than a band. Those that reach into the next band come last among
// their own, so each band's lie together. The others go by height, which makes the painter's loop
// over their rows predictable.
static void sort_freely(spg_chunk *chunk, placed_spots *placed, uint32_t count, uint32_t band_shift,
                        uint32_t band_count) {
    enum {
        KINDS = 8,
        CROSSING = KINDS - 1,
    };
    const uint32_t undrawn = band_count * KINDS;
    uint32_t *const keys = placed->rows;
    for (uint32_t i = 0; i < count; i += 4) {
        const texel rows = *(texel *)(keys + i);
        const texel first = rows & 0xffff;
        const texel last = (rows >> 16) - 1;
        const texel height = last - first - 1; // less two
        const texel kind = (height & (texel)(height < CROSSING)) |
                           (texel)(first >> band_shift != last >> band_shift);
        const texel key = (first >> band_shift) * KINDS + (kind & CROSSING);
        *(texel *)(keys + i) = key ^ ((key ^ undrawn) & (texel)(rows >> 16 <= first));
    }
    uint32_t places[SPG_MAX_BANDS * KINDS + 2];
    memset(places, 0, (undrawn + 2) * sizeof *places);
    for (uint32_t i = 0; i < count; i++) {
        places[keys[i] + 1]++;
    }
    for (uint32_t key = 0; key < undrawn; key++) {
        places[key + 1] += places[key];
    }
    for (size_t band = 0; band < band_count; band++) {
        chunk->ends[band] = (uint16_t)places[(band + 1) * KINDS];
        chunk->listed[band] = (uint16_t)(chunk->ends[band] - (band ? places[band * KINDS - 1] : 0));
    }
    texel *const cores = (texel *)chunk->spots.cores;
    for (uint32_t i = 0; i < count; i++) {
        if (keys[i] != undrawn) {
            texel core = placed->texels[i];
            core[3] = placed->alphas[i];
            cores[places[keys[i]]++] = core;
        }
    }
}

void spg_chunk_place(spg_chunk *chunk, const spg_evaluator *evaluator, uint32_t band_shift,
                     uint32_t band_count) {
    placed_spots placed;
    spg_spots spots = chunk->spots;
    if (!keeps_order(chunk)) {
        spots.cores = (uint32_t *)placed.texels;
        spots.frames = spots.frames ? (uint32_t *)(placed.texels + SPG_CHUNK_TEXELS / 2) : NULL;
        spots.alphas = placed.alphas;
    }
    spots.rows = placed.rows;
    const bool any_drawn =
        (spg_pass_is_lines(chunk->pass) ? evaluator->place_lines : evaluator->place)(
            &chunk->pass->scope, chunk->first, chunk->count, &spots);
    (chunk->lists ? list_in_order : sort_freely)(chunk, &placed, any_drawn ? chunk->count : 0,
                                                 band_shift, band_count);
}

// WebAssembly has no such hint, but loads that follow each other still wait for memory together.
// That pays only for what will be read out of order.
static void prefetch(const void *from, const void *to, bool in_order) {
    for (const char *line = from; line < (const char *)to; line += 64) {
        __builtin_prefetch(line);
        if (IS_WASM && !in_order) {
            (void)*(const volatile char *)line;
        }
    }
}

static void prefetch_spots(const spg_spots *spots, size_t first, size_t end) {
    prefetch(spots->cores + first * 4, spots->cores + end * 4, false);
    prefetch(spots->alphas + first, spots->alphas + end, false);
    if (spots->frames) {
        prefetch(spots->frames + first * 4, spots->frames + end * 4, false);
    }
}

void spg_chunk_prefetch(const spg_chunk *chunk, uint32_t band) {
    const spg_spots *spots = &chunk->spots;
    const size_t end = chunk->ends[band];
    if (!chunk->lists) {
        prefetch(spots->cores + (end - chunk->listed[band]) * 4, spots->cores + end * 4, true);
        return;
    }
    const uint16_t *list = spg_chunk_list(chunk, band);
    prefetch(list, list + chunk->listed[band], false);
    if (!keeps_order(chunk)) {
        prefetch_spots(spots, band > 1 ? chunk->ends[band - 2] : 0, end);
        return;
    }
    for (uint32_t i = 0; i < chunk->listed[band]; i += 2) { // most lie in runs
        prefetch_spots(spots, list[i], list[i] + 1);
    }
}
