// Blocks of pixels, one a lane, and blending them with 16 bits a channel.
#pragma once

#include "eval/spot_lanes.h"
#include "render_cpu/painter.h"

// Items are mostly narrow, so the widest vectors cover two rows.
#if LANES == 16
#define BLOCK_WIDTH 8
#define BLOCK_HEIGHT 2
#else
#define BLOCK_WIDTH LANES
#define BLOCK_HEIGHT 1
#endif

// Fractions are 256ths, so that a channel times one fits a half. Plain multiplies and shifts are
// fast everywhere, which the rounding multiply of WebAssembly is not.
#define FULL 256.0F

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

FUNCTION Split split(Word pixels) {
    return (Split){(Halves)(pixels & 0xff00ffU), (Halves)pixels >> 8};
}

FUNCTION Word join(Split channels) {
    return (Word)(channels.even | channels.odd << 8);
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
    return bytes + (bytes >> 7);
}

FUNCTION Halves scale_halves(Halves value, Halves fraction) {
    return (value * fraction + 128) >> 8;
}

FUNCTION Split scale_split(Split channels, Halves even, Halves odd) {
    return (Split){scale_halves(channels.even, even), scale_halves(channels.odd, odd)};
}

// The same, but joined.
FUNCTION Word scale_pixels(Split channels, Halves even, Halves odd) {
    return (Word)(scale_halves(channels.even, even) | ((channels.odd * odd + 128) & 0xff00));
}

// The steps may be negative, and wrap to the right bytes when they are added.
FUNCTION Word mix_pixels(Word from, Split to, Halves fraction) {
    const Split own = split(from);
    return (Word)((Bytes)from + (Bytes)scale_pixels((Split){to.even - own.even, to.odd - own.odd},
                                                    fraction, fraction));
}

// Exactly rounded, since a screened colour could otherwise come out one above its alpha.
FUNCTION Halves multiply_bytes(Halves a, Halves b) {
    const Halves product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

// The source is premultiplied.
FUNCTION Word blend_block(spg_blend blend, Word block, Word source) {
    if (blend == SPG_BLEND_NORMAL) {
        const Halves clear = byte_fraction(IN_BOTH_HALVES(~source, 1) >> 8);
        block = scale_pixels(split(block), clear, clear);
    } else if (blend == SPG_BLEND_SCREEN) {
        const Split clear = split(~source);
        const Split own = split(block);
        block =
            join((Split){multiply_bytes(own.even, clear.even), multiply_bytes(own.odd, clear.odd)});
    }
    return add_bytes(block, source);
}

// With one opaque colour, normal blending is a single step towards it.
FUNCTION Word blend_color(spg_blend blend, Word block, Split color, Halves ink) {
    return blend == SPG_BLEND_NORMAL ? mix_pixels(block, color, ink)
                                     : blend_block(blend, block, scale_pixels(color, ink, ink));
}
