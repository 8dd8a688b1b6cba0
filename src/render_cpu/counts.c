#include "render_cpu/counts.h"

#include "frame/tone.h"

#include <spangle/color.h>

spg_status spg_counts_lay_out(spg_counts *counts, spg_memory *memory, const spg_bands *bands) {
    SPG_TRY(spg_memory_reserve(memory, (void *)&counts->plane,
                               spg_bands_strips_size(bands, (bands->count + 1) / 2),
                               sizeof(float)));
    for (uint32_t i = 0; i < bands->count; i++) {
        uint32_t *strip = spg_bands_strip(bands, counts->plane, i / 2);
        const size_t half = (size_t)(spg_bands_strip(bands, strip, 1) - strip) / 2;
        counts->bands[i] = spg_bands_scratch(bands, i, strip + i % 2 * half, SPG_METHOD_DIRECT);
    }
    return SPG_OK;
}

void spg_counts_settle(spg_counts *counts, const spg_pass *pass, uint32_t band_count) {
    counts->most = SPG_MAX((float)pass->tone->max, SPG_LEAST_PEAK);
    for (uint32_t i = 0; pass->tone->max == 0 && i < band_count; i++) {
        counts->most = SPG_MAX(counts->most, counts->peaks[i]);
    }
    spg_color stops[SPG_MAX_TONE_COLORS];
    const uint32_t last = spg_tone_stops(pass->tone, stops) - 1;
    for (uint32_t i = 0; i < SPG_TONE_STEPS; i++) {
        const double place = (double)i * last / (SPG_TONE_STEPS - 1);
        const uint32_t stop = (uint32_t)place;
        counts->colors[i] =
            spg_color_mix(stops[stop], stops[SPG_MIN(stop + 1, last)], place - stop);
    }
}
