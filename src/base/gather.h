// Moving between lanes and memory that is not laid out for them.
#pragma once

#include "base/lanes.h"

// Four words that lie together, as in one texel of an integer texture.
STRUCT(Texel) {
    Word x, y, z, w;
};

// Shuffles within each group of four lanes, where 0 to 3 are from `a` and 4 to 7 from `b`.
#define QUAD_LANE(i, group) ((i) + (group) + ((i) > 3 ? LANES - 4 : 0))
#define QUAD_LANES(i, j, k, l, group)                                                              \
    QUAD_LANE(i, group), QUAD_LANE(j, group), QUAD_LANE(k, group), QUAD_LANE(l, group)
#if LANES == 4
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#elif LANES == 8
#define SHUFFLE(a, b, ...)                                                                         \
    __builtin_shufflevector(a, b, QUAD_LANES(__VA_ARGS__, 0), QUAD_LANES(__VA_ARGS__, 4))
#else
#define SHUFFLE(a, b, ...)                                                                         \
    __builtin_shufflevector(a, b, QUAD_LANES(__VA_ARGS__, 0), QUAD_LANES(__VA_ARGS__, 4),          \
                            QUAD_LANES(__VA_ARGS__, 8), QUAD_LANES(__VA_ARGS__, 12))
#endif

typedef uint32_t Quad __attribute__((vector_size(16)));

FUNCTION Texel transpose(Texel in) {
    const Word a = SHUFFLE(in.x, in.y, 0, 4, 1, 5);
    const Word b = SHUFFLE(in.x, in.y, 2, 6, 3, 7);
    const Word c = SHUFFLE(in.z, in.w, 0, 4, 1, 5);
    const Word d = SHUFFLE(in.z, in.w, 2, 6, 3, 7);
    return (Texel){SHUFFLE(a, c, 0, 1, 4, 5), SHUFFLE(a, c, 2, 3, 6, 7), SHUFFLE(b, d, 0, 1, 4, 5),
                   SHUFFLE(b, d, 2, 3, 6, 7)};
}

FUNCTION Quad load_quad(const uint32_t *texels, uint32_t index) {
    Quad quad;
    memcpy(&quad, texels + (size_t)index * 4, sizeof quad);
    return quad;
}

#define JOIN_QUADS(a, b) __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7)
#define JOIN_EIGHTS(a, b)                                                                          \
    __builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

// The texels of lanes `lane`, `lane + 4` and so on, one in each group of four.
FUNCTION Word load_quads(const uint32_t *texels, Word index, int lane) {
#define AT(group) load_quad(texels, index[lane + (group)])
#if LANES == 4
    return AT(0);
#elif LANES == 8
    return JOIN_QUADS(AT(0), AT(4));
#else
    return JOIN_EIGHTS(JOIN_QUADS(AT(0), AT(4)), JOIN_QUADS(AT(8), AT(12)));
#endif
#undef AT
}

// Whole loads and a transpose beat the hardware's gathers, which WebAssembly and NEON lack anyway.
FUNCTION Texel gather_texels(const uint32_t *texels, Word index) {
    return transpose((Texel){load_quads(texels, index, 0), load_quads(texels, index, 1),
                             load_quads(texels, index, 2), load_quads(texels, index, 3)});
}

FUNCTION Texel spread_texel(const uint32_t *texels, uint32_t index) {
    const uint32_t *texel = texels + (size_t)index * 4;
    return (Texel){word(texel[0]), word(texel[1]), word(texel[2]), word(texel[3])};
}

FUNCTION bool is_uniform(Word value) {
    return !any_lane(value != word(value[0]));
}

// Neighbouring items mostly run the same tracks, so their lanes mostly want the same texel.
FUNCTION Texel fetch_texels(const uint32_t *texels, Word index) {
    return is_uniform(index) ? spread_texel(texels, index[0]) : gather_texels(texels, index);
}

FUNCTION Word gather_words(const uint32_t *words, Word index) {
#if LANES == 16
    return (Word)_mm512_i32gather_epi32((Native)index, words, 4);
#elif LANES == 8
    return (Word)_mm256_i32gather_epi32((const int *)words, (Native)index, 4);
#else
    return (Word){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
#endif
}

// From a column that is read in order. A processor follows only so many of those by itself.
FUNCTION Word stream_words(const uint32_t *words) {
    __builtin_prefetch((const void *)((uintptr_t)words + 256)); // NOLINT(performance-no-int-to-ptr)
    return load_words(words);
}

// Or they want words that follow each other.
FUNCTION Word fetch_words(const uint32_t *words, Word index) {
    return is_uniform(index - lane_numbers()) ? stream_words(words + index[0])
                                              : gather_words(words, index);
}

// Stores one texel for each lane, in lane order.
FUNCTION void store_texels(uint32_t *texels, Texel lanes) {
    const Texel rows = transpose(lanes);
    for (size_t group = 0; group < LANES; group += 4) {
        memcpy(texels + group * 4, (const uint32_t *)&rows.x + group, sizeof(Quad));
        memcpy(texels + group * 4 + 4, (const uint32_t *)&rows.y + group, sizeof(Quad));
        memcpy(texels + group * 4 + 8, (const uint32_t *)&rows.z + group, sizeof(Quad));
        memcpy(texels + group * 4 + 12, (const uint32_t *)&rows.w + group, sizeof(Quad));
    }
}
