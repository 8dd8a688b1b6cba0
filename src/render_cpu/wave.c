#include "render_cpu/wave.h"

// In a frame of several waves, a band has left the cache. If this wave will touch most of it,
// reading it in order brings it back much faster than its items would.
static void warm_band(const spg_wave *wave, uint32_t index, const spg_band *band) {
    enum {
        LINE = 64 / sizeof(uint32_t)
    };
    const size_t words = (size_t)band->stride * (band->bottom - band->top);
    size_t items = 0;
    for (uint32_t i = 0; i < wave->count; i++) {
        items += wave->chunks[i].listed[index];
    }
    for (size_t i = 0; items * 4 > words / LINE && i < words; i += LINE) {
        (void)((const volatile uint32_t *)band->pixels)[i];
    }
}

static void paint_chunk(const spg_chunk *chunk, const spg_painter *painter, uint32_t index,
                        spg_band *band) {
    const uint32_t count = chunk->listed[index];
    if (chunk->counts) {
        painter->paint_counts(chunk->pass, chunk->counts, index, band);
        return;
    }
    if (!count) {
        return;
    }
    if (band->method != SPG_METHOD_DIRECT && !band->painted) {
        spg_band_clear(band);
    }
    // Cells past the edge count as painted, so that a full band is known by all its bits.
    band->painted |= (UINT64_MAX - 1) << ((band->width - 1) >> band->cell_shift);
    if (chunk->lists) {
        painter->paint(chunk->pass, &chunk->spots, spg_chunk_list(chunk, index), count, band);
    } else {
        painter->stamp(chunk->pass, chunk->spots.cores + (size_t)(chunk->ends[index] - count) * 4,
                       count, band);
    }
}

void spg_wave_paint(const spg_wave *wave, const spg_bands *bands, uint32_t index, spg_band *band,
                    uint32_t *scratch) {
    const spg_chunk *const end = wave->chunks + wave->count;
    if (!(wave->first && wave->last) && wave->count && wave->chunks->method == SPG_METHOD_DIRECT) {
        warm_band(wave, index, band);
    }
    for (const spg_chunk *first = wave->chunks, *next = first; first < end; first = next) {
        while (next < end && next->pass == first->pass) {
            next++;
        }
        const spg_method method = first->method;
        const ptrdiff_t step = method == SPG_METHOD_UNDER ? -1 : 1;
        spg_band own = spg_bands_scratch(bands, index, scratch, method);
        for (ptrdiff_t i = 0; i < next - first; i++) {
            const spg_chunk *chunk = step > 0 ? first + i : next - 1 - i;
            if (step > 0 ? chunk + 1 < end : chunk > first) {
                spg_chunk_prefetch(chunk + step, index);
            }
            paint_chunk(chunk, bands->painter, index, method == SPG_METHOD_DIRECT ? band : &own);
        }
        if (own.painted) {
            spg_band_lay_over(band, &own, bands->painter, spg_mask_color(first->pass));
        }
    }
}
