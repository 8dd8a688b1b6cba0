// The next spots of a list, set up a lane each and then painted one by one.
#pragma once

#include "render_cpu/blend_lanes.h"

// As arrays, so that reading one lane is a plain load.
typedef struct Queue {
    float x[LANES], y[LANES], half_width[LANES], half_height[LANES], cosine[LANES], sine[LANES];
    float opacity[LANES];             // 0 to FULL
    uint32_t even[LANES], odd[LANES]; // its colour at full opacity, as a wide pixel
    // Its grain: what to add to an amount of ink before rounding it, and a Blender's threshold.
    float nudge[LANES];
    uint32_t threshold[LANES];
    uint32_t level[LANES];
    uint32_t left[LANES], right[LANES], top[LANES], bottom[LANES]; // the pixels that it may touch
    uint32_t count;
} Queue;

typedef uint16_t Indices __attribute__((vector_size(LANES * 2)));

FUNCTION Real load_reals(const float *from) {
    return real_of(load_words(from));
}

FUNCTION void store_reals(float *to, Real reals) {
    store_words(to, bits_of(reals));
}

// Lanes past the end of the list repeat its first entry.
FUNCTION Word load_listed(const uint16_t *list, uint32_t count) {
    Indices listed;
    memcpy(&listed, list, sizeof listed);
    return choose_word(below(lane_numbers(), word(count)), __builtin_convertvector(listed, Word),
                       word(list[0]));
}

FUNCTION Wide columns_near(const spg_band *band, Real centre, Real reach) {
    return pixels_near(centre, reach, real(0), real((float)(int32_t)band->width));
}

FUNCTION Wide rows_near(const spg_band *band, Real centre, Real reach) {
    return pixels_near(centre, reach, real((float)(int32_t)band->top),
                       real((float)(int32_t)band->bottom));
}

FUNCTION void mark_cells(spg_band *band, Wide columns) {
    if (band->painted == UINT64_MAX) {
        return;
    }
    uint32_t firsts[LANES];
    uint32_t lasts[LANES];
    store_words(firsts, columns.low >> band->cell_shift);
    store_words(lasts, columns.high >> band->cell_shift);
    for (int lane = 0; lane < LANES; lane++) {
        band->painted |= (UINT64_MAX << SPG_MIN(firsts[lane], 63)) &
                         (UINT64_MAX >> (63 - SPG_MIN(lasts[lane], 63)));
    }
}

// With `light`, colours go through as_light() here, once for all their pixels.
FUNCTION void load_colors(Queue *queue, Word colors, bool light) {
    const Split opaque = widen(colors | 0xff000000U);
    const Split color = light ? as_light(opaque) : opaque;
    store_words(queue->even, (Word)color.even);
    store_words(queue->odd, (Word)color.odd);
    const Word grain = colors >> 24;
    store_reals(queue->nudge, (to_real(grain) - 127.5F) * (1.0F / 256));
    // An odd factor shuffles the grains, so that the two roundings do not go hand in hand.
    store_words(queue->threshold, (Word)(IN_BOTH_HALVES(grain, 0) * (159 << 8) + 128));
}

FUNCTION void load_queue(Queue *queue, const spg_spots *spots, const uint16_t *list, uint32_t count,
                         spg_band *band, const spg_pass *pass, bool round) {
    const spg_scope *scope = &pass->scope;
    queue->count = SPG_MIN(count, LANES);
    const Word index = load_listed(list, count);
    const Spot spot = gather_spots(spots, index, round);
    const Pair reach = !round && scope->pipeline.style & STYLE_LENS
                           ? lensed_reach_of(lens_of_scope(scope), spot)
                           : reach_of(spot);
    const Wide columns = columns_near(band, spot.centre.x, reach.x);
    const Wide rows = rows_near(band, spot.centre.y, reach.y);
    mark_cells(band, columns);
    store_reals(queue->x, spot.centre.x);
    store_reals(queue->y, spot.centre.y);
    store_reals(queue->half_width, spot.half_size.x);
    store_reals(queue->half_height, spot.half_size.y);
    store_reals(queue->cosine, spot.axis.x);
    store_reals(queue->sine, spot.axis.y);
    store_reals(queue->opacity, lesser(spot.alpha * FULL, real(FULL - 0.1F)));
    load_colors(queue, spot.color, !pass->image && spg_pass_is_light(pass));
    store_words(queue->level, spot.level);
    store_words(queue->left, columns.low);
    store_words(queue->right, columns.high);
    store_words(queue->top, rows.low);
    store_words(queue->bottom, rows.high);
}

FUNCTION Split color_of(const Queue *queue, uint32_t i) {
    return (Split){(Halves)word(queue->even[i]), (Halves)word(queue->odd[i])};
}

// Whether a spot needs no grain. Normal blending forgets its errors within about 1 / alpha items,
// which at this alpha is too few for them to show.
FUNCTION bool is_plain(const Queue *queue, uint32_t i, spg_blend blend) {
    return blend == SPG_BLEND_NORMAL && queue->opacity[i] >= FULL / 128;
}

// The same for light, where a channel that is not 0 fills up within as few.
FUNCTION bool is_plain_light(const Queue *queue, uint32_t i, spg_blend blend) {
    const uint16_t red = (uint16_t)(queue->even[i] - 1);
    const uint16_t green = (uint16_t)(queue->odd[i] - 1);
    const uint16_t blue = (uint16_t)((queue->even[i] >> 16) - 1);
    return is_light(blend) &&
           queue->opacity[i] * (float)SPG_MIN(SPG_MIN(red, green), blue) >= FULL / 128 * BRIGHTEST;
}

FUNCTION Blender plain_blender(void) {
    return (Blender){SPG_BLEND_NORMAL};
}

FUNCTION Blender mask_blender(void) {
    return (Blender){.masks = true};
}

FUNCTION Blender grainy_blender(const Queue *queue, uint32_t i, spg_blend blend) {
    return (Blender){blend, true, (SignedHalves)word(queue->threshold[i])};
}

FUNCTION uint32_t *pixel_at(const spg_band *band, uint32_t x, uint32_t y) {
    return band->pixels + (size_t)(y - band->top) * band->stride + x;
}
