// Sampling a sprite's sheet for a block of pixels.
#pragma once

#include "render_cpu/blend_lanes.h"

typedef struct Level {
    const uint32_t *corner;
    size_t stride;
    Pair extent;
} Level;

FUNCTION Level level_at(const spg_sheet *sheet, const uint32_t *texel) {
    return (Level){sheet->pixels + (size_t)(int32_t)spg_bits_float(texel[1]) * sheet->width +
                       (int32_t)spg_bits_float(texel[0]),
                   sheet->width,
                   {real_of(word(texel[2])), real_of(word(texel[3]))}};
}

FUNCTION uint64_t load_pair(const uint32_t *texels, uint32_t index) {
    uint64_t texel_pair = 0;
    memcpy(&texel_pair, texels + index, sizeof texel_pair);
    return texel_pair;
}

// The pairs of lanes `lane` and `lane + 1` of each group of four.
FUNCTION Word load_pairs(const uint32_t *texels, Word index, int lane) {
#define AT(group)                                                                                  \
    load_pair(texels, index[lane + (group)]), load_pair(texels, index[lane + (group) + 1])
#if LANES == 4
    return (Word)(Pairs){AT(0)};
#elif LANES == 8
    return (Word)(Pairs){AT(0), AT(4)};
#else
    return (Word)(Pairs){AT(0), AT(4), AT(8), AT(12)};
#endif
#undef AT
}

// Each lane's texel mixed with the one to its right.
FUNCTION Split sample_row(const uint32_t *texels, Word index, Halves fraction) {
    const Word first = load_pairs(texels, index, 0);
    const Word second = load_pairs(texels, index, 2);
    return mix_split(split(SHUFFLE(first, second, 0, 2, 4, 6)),
                     split(SHUFFLE(first, second, 1, 3, 5, 7)), fraction);
}

FUNCTION Pair level_position(const Level *level, Pair local, Pair half_size) {
    return pair(texel_position(local.x, half_size.x, level->extent.x),
                texel_position(local.y, half_size.y, level->extent.y));
}

FUNCTION Split sample_nearest(const Level *level, Pair at) {
    const Word index = round_to_word(nearest_texel(at.y)) * (uint32_t)level->stride +
                       round_to_word(nearest_texel(at.x));
    return split(gather_words(level->corner, index));
}

// Weights have eight bits, as on a GPU. Adding 2^15 leaves a position in 256ths in a float's bits.
FUNCTION Split sample_linear(const Level *level, Pair at) {
    const Word x = bits_of(at.x + 32768.0F);
    const Word y = bits_of(at.y + 32768.0F);
    const Word index = (y >> 8 & 0x7fffU) * (uint32_t)level->stride + (x >> 8 & 0x7fffU);
    const Halves across = (Halves)((Shorts)IN_BOTH_HALVES(x, 0) << 8 >> 1);
    const Halves down = (Halves)((Shorts)IN_BOTH_HALVES(y, 0) << 8 >> 1);
    return mix_split(sample_row(level->corner, index, across),
                     sample_row(level->corner + level->stride, index, across), down);
}
