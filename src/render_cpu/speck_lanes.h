// Layers of discs so small that each lies within four by four pixels. All of a speck's terms are
// worked out a lane each, which leaves no loop of changing length for any of them.
#pragma once

#include "render_cpu/queue_lanes.h"

#define LARGEST_SPECK 3.0F // pixels across

// For each speck, `crest - drop` is its ink before clamping. All are in both halves of their words.
typedef struct Specks {
    uint32_t crests[LANES * 4], drops[LANES * 4]; // of its columns, and of its rows
    uint32_t opacity[LANES];
} Specks;

FUNCTION void set_up_specks(Specks *specks, const Queue *queue) {
    const Real radius = load_reals(queue->half_width);
    const Real opacity = load_reals(queue->opacity);
    const Real nudge = load_reals(queue->nudge);
    const Real slope = 0.5F / radius * opacity;
    const Real peak = (0.5F + 0.5F * radius) * opacity + nudge;
    const Real x = to_real(load_words(queue->left)) + 0.5F - load_reals(queue->x);
    const Real y = to_real(load_words(queue->top)) + 0.5F - load_reals(queue->y);
#define CREST(step) (Word) to_halves(greater(peak - slope * (x + (step)) * (x + (step)), real(0)))
#define DROP(step) (Word) to_halves(lesser(slope *(y + (step)) * (y + (step)) + nudge, real(65535)))
    store_texels(specks->crests, (Texel){CREST(0), CREST(1), CREST(2), CREST(3)});
    store_texels(specks->drops, (Texel){DROP(0), DROP(1), DROP(2), DROP(3)});
#undef CREST
#undef DROP
    store_words(specks->opacity, (Word)to_halves(opacity + nudge));
}

// Lanes 0 to 3 get the first word, and each further four the next.
FUNCTION Word spread_over_rows(const uint32_t *words) {
#if LANES == 4
    return word(*words);
#elif LANES == 8
    const Quad quad = {words[0], words[1]};
    return __builtin_shufflevector(quad, quad, 0, 0, 0, 0, 1, 1, 1, 1);
#else
    const Quad quad = load_quad(words, 0);
    return __builtin_shufflevector(quad, quad, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
#endif
}

FUNCTION void paint_speck(const Specks *specks, const Queue *queue, size_t i, const spg_band *band,
                          Blender blender, bool has_fourth_row) {
    const Halves crests = (Halves)load_narrow_block(specks->crests + i * 4, 0);
    const Halves opacity = (Halves)word(specks->opacity[i]);
    const Split color = color_of(queue, (uint32_t)i);
    uint32_t *corner = pixel_at(band, queue->left[i], queue->top[i]);
    blender.narrow = true;
    _Pragma("GCC unroll 4") for (size_t row = 0; row < 4; row += LANES / 4) {
        if (row < 3 || has_fourth_row) {
            const Halves drops = (Halves)spread_over_rows(specks->drops + i * 4 + row);
            blend_color(blender, corner + row * band->stride, band->stride, color,
                        lesser_halves(subtract_halves(crests, drops), opacity));
        }
    }
}

FUNCTION bool holds_specks(const spg_pass *pass) {
    return spg_pass_is_discs(pass) && pass->largest <= LARGEST_SPECK;
}

FUNCTION void paint_specks(const Queue *queue, const spg_band *band, const spg_pass *pass) {
    const bool has_fourth_row = pass->largest > 2;
    Specks specks;
    set_up_specks(&specks, queue);
    for (uint32_t i = 0; i < queue->count; i++) {
        if (is_plain(queue, i, pass->blend)) {
            paint_speck(&specks, queue, i, band, plain_blender(), has_fourth_row);
        } else {
            paint_speck(&specks, queue, i, band, grainy_blender(queue, i, pass->blend), true);
        }
    }
}
