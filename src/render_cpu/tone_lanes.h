// Colouring the counts of a density layer.
#pragma once

#include "render_cpu/queue_lanes.h"

// clang-format off
#include "kernel/tone.h"
// clang-format on

static float find_peak(const spg_band *counts) {
    Real peaks = real(0);
    for (uint32_t y = counts->top; counts->painted && y < counts->bottom; y++) {
        for (uint32_t x = 0; x < counts->width; x += LANES) {
            const Mask inside = below(lane_numbers() + x, word(counts->width));
            peaks = greater(real_of(load_words(pixel_at(counts, x, y)) & (Word)inside), peaks);
        }
    }
    float peak = 0;
    for (int lane = 0; lane < LANES; lane++) {
        peak = SPG_MAX(peak, peaks[lane]);
    }
    return peak / FULL;
}

static void paint_counts(const spg_pass *pass, const spg_counts *counts, uint32_t index,
                         spg_band *shared_band) {
    const spg_band band = *shared_band; // which no store to a pixel can change
    const spg_band counted = counts->bands[index];
    const Uint scale = pass->tone->scale;
    const Real most = real(counts->most);
    const Real steps = (SPG_TONE_STEPS - 1.0F) / scaled_count(scale, most);
    const Real opacity = real(pass->tone_opacity * (FULL / 255));
    shared_band->painted |= counted.painted;
    for (uint32_t y = band.top; counted.painted && y < band.bottom; y += BLOCK_HEIGHT) {
        for (uint32_t x = 0; x < band.width; x += BLOCK_WIDTH) {
            const Word sums = load_block(pixel_at(&counted, x, y), counted.stride);
            if (!any_lane(sums != 0U)) {
                continue;
            }
            const Real count = real_of(sums) * (1 / FULL);
            const Word color = gather_words(counts->colors,
                                            round_to_word(lesser(scaled_count(scale, count) * steps,
                                                                 real(SPG_TONE_STEPS - 1))));
            blend_color(plain_blender(), pixel_at(&band, x, y), band.stride,
                        widen(color | 0xff000000U),
                        to_halves(tone_cover(count, most) * channel_of(color, 3) * opacity));
        }
    }
}
