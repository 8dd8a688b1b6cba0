// Filtering a sprite's texels for a block of pixels, and sprites that need no resampling.
#pragma once

#include "image/image.h"
#include "render_cpu/queue_lanes.h"

typedef struct Level {
    const uint32_t *corner;
    size_t stride;
    float width, height;
} Level;

FUNCTION Level level_at(const spg_sheet *sheet, const uint32_t *texel) {
    return (Level){sheet->pixels + (size_t)(int32_t)spg_bits_float(texel[1]) * sheet->width +
                       (int32_t)spg_bits_float(texel[0]),
                   sheet->width, spg_bits_float(texel[2]), spg_bits_float(texel[3])};
}

// Of the four texels around a point. They always add up to 256.
typedef struct Weights {
    Halves top_left, top_right, bottom_left, bottom_right;
} Weights;

// The fractions are in 256ths, and below 1.
FUNCTION Weights weigh(Halves across, Halves down) {
    const Halves both_ways = (across * down + 128) >> 8;
    return (Weights){256 - across - down + both_ways, across - both_ways, down - both_ways,
                     both_ways};
}

// From bytes to wide channels.
FUNCTION Split filter(const Weights *weights, Split top_left, Split top_right, Split bottom_left,
                      Split bottom_right) {
#define SUM(half)                                                                                  \
    ((top_left.half * weights->top_left + top_right.half * weights->top_right +                    \
      bottom_left.half * weights->bottom_left + bottom_right.half * weights->bottom_right) >>      \
     1)
    return (Split){SUM(even), SUM(odd)};
#undef SUM
}

FUNCTION uint64_t load_pair(const uint32_t *texels, uint32_t index) {
    uint64_t texel_pair = 0;
    memcpy(&texel_pair, texels + index, sizeof texel_pair);
    return texel_pair;
}

// The texel and its right neighbour for lanes 0 and 1 of each group of four.
FUNCTION Word load_pairs(const uint32_t *texels, const uint32_t *index) {
#define AT(group) load_pair(texels, index[group]), load_pair(texels, index[(group) + 1])
#if LANES == 4
    return (Word)(Pairs){AT(0)};
#elif LANES == 8
    return (Word)(Pairs){AT(0), AT(4)};
#else
    return (Word)(Pairs){AT(0), AT(4), AT(8), AT(12)};
#endif
#undef AT
}

FUNCTION Split sample_linear(const Level *level, const uint32_t *index, Weights weights) {
    const Word pairs[] = {load_pairs(level->corner, index), load_pairs(level->corner, index + 2),
                          load_pairs(level->corner + level->stride, index),
                          load_pairs(level->corner + level->stride, index + 2)};
    return filter(&weights, split(SHUFFLE(pairs[0], pairs[1], 0, 2, 4, 6)),
                  split(SHUFFLE(pairs[0], pairs[1], 1, 3, 5, 7)),
                  split(SHUFFLE(pairs[2], pairs[3], 0, 2, 4, 6)),
                  split(SHUFFLE(pairs[2], pairs[3], 1, 3, 5, 7)));
}

// The fractions that a sprite's texels are multiplied by: its colour times its opacity.
FUNCTION Word tint_pair(uint32_t channels, const Queue *queue, uint32_t i) {
    const Real opacity = real(queue->opacity[i] * (1.0F / BRIGHTEST));
    const Real nudge = real(queue->nudge[i]);
    return ((Word)to_ink(to_real(word(channels & 0xffff)), opacity, nudge) & 0xffffU) |
           (Word)to_ink(to_real(word(channels >> 16)), opacity, nudge) << 16;
}

FUNCTION Split tint_of(const Queue *queue, uint32_t i) {
    return (Split){(Halves)tint_pair(queue->even[i], queue, i),
                   (Halves)tint_pair(queue->odd[i], queue, i)};
}

FUNCTION void blend_texels(Blender blender, uint32_t *block, size_t stride, Split texels,
                           Split tint) {
    blend_source(blender, block, stride, scale_split(blender, texels, tint.even, tint.odd));
}

// With a texel to a pixel, the clear texels around a level fade its edges as strip_cover() would.
FUNCTION bool is_unscaled(const Queue *queue, uint32_t i, const Level *level) {
    return fabsf(queue->half_width[i]) * 2 == level->width &&
           fabsf(queue->half_height[i]) * 2 == level->height;
}

FUNCTION bool is_upright(const Queue *queue, uint32_t i) {
    return queue->cosine[i] == 1 && queue->sine[i] == 0 && queue->half_width[i] > 0 &&
           queue->half_height[i] > 0;
}

FUNCTION Wide texels_within(float middle, float half, float extent) {
    return pixels_near(real((middle + 1) * extent / 2), real(half * extent / 2), real(0),
                       real(extent));
}

// Unscaled and upright, all pixels have the same weights and neighbours read neighbours.
FUNCTION void paint_upright(const Queue *queue, uint32_t i, const Level *level, spg_outline outline,
                            const spg_band *band, Blender blender) {
    // In 256ths, where in the level the middle of the target's first pixel lies.
    const Word offset_x =
        to_word(round_down(real((queue->half_width[i] - queue->x[i]) * 256 + 0.5F)));
    const Word offset_y =
        to_word(round_down(real((queue->half_height[i] - queue->y[i]) * 256 + 0.5F)));
    const Weights weights =
        weigh(IN_BOTH_HALVES(offset_x & 255U, 0), IN_BOTH_HALVES(offset_y & 255U, 0));
    const int32_t shift_x = ((Mask)offset_x >> 8)[0];
    const int32_t shift_y = ((Mask)offset_y >> 8)[0];
    // A pixel reads its texel and the next, so the one before the first with ink counts too.
    const Wide columns = texels_within(outline.x, outline.half_width, level->width);
    const Wide rows = texels_within(outline.y, outline.half_height, level->height);
    const int32_t left = SPG_MAX((int32_t)columns.low[0] - 1 - shift_x, 0);
    const int32_t right = SPG_MIN((int32_t)columns.high[0] - shift_x, (int32_t)band->width);
    const int32_t top = SPG_MAX((int32_t)rows.low[0] - 1 - shift_y, (int32_t)band->top);
    const int32_t bottom = SPG_MIN((int32_t)rows.high[0] - shift_y, (int32_t)band->bottom);
    const Split tint = tint_of(queue, i);
    const size_t stride = band->stride;
    for (int32_t x = left; x < right; x += BLOCK_WIDTH) {
        const Halves inside =
            (Halves)below(lane_numbers() % BLOCK_WIDTH, word((uint32_t)(right - x)));
        const uint32_t *texels =
            level->corner + (top + shift_y) * (ptrdiff_t)level->stride + x + shift_x;
        uint32_t *block = pixel_at(band, (uint32_t)x, (uint32_t)top);
        Split upper[2] = {split(load_block(texels, level->stride)),
                          split(load_block(texels + 1, level->stride))};
        for (int32_t y = top; y < bottom; y += BLOCK_HEIGHT) {
            Halves shown = inside;
            if (BLOCK_HEIGHT > 1) {
                upper[0] = split(load_block(texels, level->stride));
                upper[1] = split(load_block(texels + 1, level->stride));
                shown &= (Halves)below(lane_numbers() / BLOCK_WIDTH, word((uint32_t)(bottom - y)));
            }
            const Split lower[2] = {split(load_block(texels + level->stride, level->stride)),
                                    split(load_block(texels + level->stride + 1, level->stride))};
            blend_texels(blender, block, stride,
                         filter(&weights, upper[0], upper[1], lower[0], lower[1]),
                         (Split){tint.even & shown, tint.odd & shown});
            upper[0] = lower[0];
            upper[1] = lower[1];
            texels += level->stride * BLOCK_HEIGHT;
            block += stride * BLOCK_HEIGHT;
        }
    }
}
