// Blocks of pixels, one a lane, and blending them with 16 bits a channel.
#pragma once

#include "render_cpu/painter.h"
#include "stage/spot_lanes.h"

// Items are mostly narrow, so the widest vectors cover two rows.
#if LANES == 16
#define BLOCK_WIDTH 8
#define BLOCK_HEIGHT 2
#else
#define BLOCK_WIDTH LANES
#define BLOCK_HEIGHT 1
#endif

#define FULL 32767.0F // 1, as a fraction for scale_halves()

// Red and blue in one vector, and green and alpha in another.
STRUCT(Split) {
    Halves even, odd;
};

// The middles of a block's pixels, from its top left corner.
FUNCTION Pair block_middles(void) {
    const Word lane = lane_numbers();
    return pair(to_real(lane % BLOCK_WIDTH) + 0.5F, to_real(lane / BLOCK_WIDTH) + 0.5F);
}

FUNCTION Word load_block(const uint32_t *pixels, size_t stride) {
#if BLOCK_HEIGHT == 2
    return (Word)_mm512_inserti64x4(
        _mm512_castsi256_si512(_mm256_loadu_si256((const void *)pixels)),
        _mm256_loadu_si256((const void *)(pixels + stride)), 1);
#else
    (void)stride;
    return load_words(pixels);
#endif
}

FUNCTION void store_block(uint32_t *pixels, size_t stride, Word block) {
#if BLOCK_HEIGHT == 2
    _mm256_storeu_si256((void *)pixels, _mm512_castsi512_si256((Native)block));
    _mm256_storeu_si256((void *)(pixels + stride), _mm512_extracti64x4_epi64((Native)block, 1));
#else
    (void)stride;
    store_words(pixels, block);
#endif
}

typedef uint16_t Shorts __attribute__((vector_size(LANES * 4)));

FUNCTION Split split(Word pixels) {
    return (Split){(Halves)(pixels & 0xff00ffU), (Halves)((Shorts)pixels >> 8)};
}

FUNCTION Word join(Split channels) {
    return (Word)((Shorts)channels.even | (Shorts)channels.odd << 8);
}

// The low (0) or high (1) half of each word, in both of its halves.
#define TWICE(i, half) (i) + (half), (i) + (half)
#define TWICE_4(i, half)                                                                           \
    TWICE(i, half), TWICE((i) + 2, half), TWICE((i) + 4, half), TWICE((i) + 6, half)
#if LANES == 4
#define TWICE_ALL(half) TWICE_4(0, half)
#elif LANES == 8
#define TWICE_ALL(half) TWICE_4(0, half), TWICE_4(8, half)
#else
#define TWICE_ALL(half) TWICE_4(0, half), TWICE_4(8, half), TWICE_4(16, half), TWICE_4(24, half)
#endif
#define IN_BOTH_HALVES(words, half)                                                                \
    __builtin_shufflevector((Halves)(words), (Halves)(words), TWICE_ALL(half))

// From 0..FULL, rounded.
FUNCTION Halves to_fraction(Real value) {
    const Word bits = bits_of(value + 8388608.0F);
    return IN_BOTH_HALVES(bits, 0);
}

// From 0..255.
FUNCTION Halves byte_fraction(Halves bytes) {
    return (bytes << 7) | (bytes >> 1);
}

FUNCTION Split scale_split(Split channels, Halves even, Halves odd) {
    return (Split){scale_halves(channels.even, even), scale_halves(channels.odd, odd)};
}

FUNCTION Split mix_split(Split from, Split to, Halves fraction) {
    return (Split){from.even + scale_halves(to.even - from.even, fraction),
                   from.odd + scale_halves(to.odd - from.odd, fraction)};
}

// The source is premultiplied.
FUNCTION Word blend_block(spg_blend blend, Word block, Split source) {
    if (blend == SPG_BLEND_ADD) {
        return add_bytes(block, join(source));
    }
    Split kept;
    if (blend == SPG_BLEND_NORMAL) {
        const Halves clear = byte_fraction(255 - source.odd);
        kept.even = kept.odd = IN_BOTH_HALVES(clear, 1);
    } else {
        kept = (Split){byte_fraction(255 - source.even), byte_fraction(255 - source.odd)};
    }
    kept = scale_split(split(block), kept.even, kept.odd);
    return join((Split){kept.even + source.even, kept.odd + source.odd});
}

// With one opaque colour, normal blending is a single step towards it.
FUNCTION Word blend_color(spg_blend blend, Word block, Split color, Halves opacity) {
    if (blend == SPG_BLEND_NORMAL) {
        return join(mix_split(split(block), color, opacity));
    }
    return blend_block(blend, block, scale_split(color, opacity, opacity));
}
