// Blocks of wide pixels, one a lane, and blending them.
//
// A channel is a byte with seven more bits below it, so that a faint item still moves it. A pile
// can be deeper than even that resolves, so faint items round up or down by a threshold of their
// own, their grain, and the errors of a pile cancel instead of adding up.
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

#define BRIGHTEST (255 << 7)    // of a channel
#define OPAQUE (BRIGHTEST - 32) // an alpha that hides all below it, to a quarter of a byte's step
#define FULL 32767.0F           // of a fraction, which is what multiply_fraction() takes

// Red and blue in one vector, and green and alpha in another.
STRUCT(Split) {
    Halves even, odd;
};

// How one item is blended. Where `grainy` and `blend` are constants, the other cases compile away.
STRUCT(Blender) {
    spg_blend blend;
    bool grainy;
    SignedHalves threshold;
    bool narrow; // its blocks are four pixels wide, and as high as the lanes allow
    bool under;  // it goes under what is there
    bool masks;  // it paints a mask, and not a band's own pixels
};

// The middles of a block's pixels, from its top left corner.
FUNCTION Pair block_middles(void) {
    const Word lane = lane_numbers();
    return pair(to_real(lane % BLOCK_WIDTH) + 0.5F, to_real(lane / BLOCK_WIDTH) + 0.5F);
}

FUNCTION Word load_block(const uint32_t *words, size_t stride) {
#if BLOCK_HEIGHT == 2
    return (Word)_mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const void *)words)),
                                    _mm256_loadu_si256((const void *)(words + stride)), 1);
#else
    (void)stride;
    return load_words(words);
#endif
}

FUNCTION void store_block(uint32_t *words, size_t stride, Word block) {
#if BLOCK_HEIGHT == 2
    _mm256_storeu_si256((void *)words, _mm512_castsi512_si256((Native)block));
    _mm256_storeu_si256((void *)(words + stride), _mm512_extracti64x4_epi64((Native)block, 1));
#else
    (void)stride;
    store_words(words, block);
#endif
}

FUNCTION Word load_narrow_block(const uint32_t *words, size_t stride) {
#define ROW(row) load_quad(words + (row) * stride, 0)
#if LANES == 4
    return ROW(0);
#elif LANES == 8
    return JOIN_QUADS(ROW(0), ROW(1));
#else
    return JOIN_EIGHTS(JOIN_QUADS(ROW(0), ROW(1)), JOIN_QUADS(ROW(2), ROW(3)));
#endif
#undef ROW
}

FUNCTION Word load_half(Blender blender, const uint32_t *words, size_t stride) {
    return blender.narrow ? load_narrow_block(words, stride) : load_block(words, stride);
}

FUNCTION void store_half(Blender blender, uint32_t *words, size_t stride, Word block) {
    if (!blender.narrow) {
        store_block(words, stride, block);
        return;
    }
    _Pragma("GCC unroll 4") for (size_t lane = 0; lane < LANES; lane += 4) {
        memcpy(words + lane / 4 * stride, (const uint32_t *)&block + lane, sizeof(Quad));
    }
}

FUNCTION Split load_pixels(Blender blender, const uint32_t *block, size_t stride) {
    return (Split){(Halves)load_half(blender, block, stride),
                   (Halves)load_half(blender, block + stride / 2, stride)};
}

FUNCTION void store_pixels(Blender blender, uint32_t *block, size_t stride, Split pixels) {
    store_half(blender, block, stride, (Word)pixels.even);
    store_half(blender, block + stride / 2, stride, (Word)pixels.odd);
}

// A byte in each half.
FUNCTION Split split(Word pixels) {
    return (Split){(Halves)(pixels & 0xff00ffU), (Halves)pixels >> 8};
}

FUNCTION Split widen(Word pixels) {
    const Split bytes = split(pixels);
    return (Split){bytes.even << 7, bytes.odd << 7};
}

// Fractions fall just short of 1, so the margin lets a tie, such as an alpha of a half, round up.
FUNCTION Word narrow(Split pixels) {
    const Halves half = (Halves){0} + 64 + 8;
    return (Word)(add_halves(pixels.even, half) >> 7 | (add_halves(pixels.odd, half) >> 7) << 8);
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

// From a little below 0 to 65535, rounded.
FUNCTION Halves to_halves(Real value) {
    const Word bits = bits_of(value + 12582912.0F);
    return IN_BOTH_HALVES(bits, 0);
}

// The nudge is less than a half either way, so no cover leaves no ink.
FUNCTION Halves to_ink(Real cover, Real opacity, Real nudge) {
    return to_halves(cover * opacity + nudge);
}

FUNCTION Halves channel_fraction(Halves channels) {
    return add_halves(channels, channels >> 8);
}

// With grain, the part that rounding dropped is held against the item's threshold.
FUNCTION Halves scale(Blender blender, Halves value, Halves fraction) {
    const Halves rounded = multiply_fraction(value, fraction);
    if (!blender.grainy) {
        return rounded;
    }
    const SignedHalves dropped = (SignedHalves)(value * (fraction + fraction));
    return rounded - (Halves)(dropped > blender.threshold) + (Halves)(blender.threshold < 0);
}

FUNCTION Split scale_split(Blender blender, Split channels, Halves even, Halves odd) {
    return (Split){scale(blender, channels.even, even), scale(blender, channels.odd, odd)};
}

FUNCTION Halves screen(Blender blender, Halves below, Halves source) {
    return below + scale(blender, BRIGHTEST - below, channel_fraction(source));
}

// Light covers a page only as far as it is bright, so that its black leaves the page as it is.
FUNCTION Split as_light(Split source) {
    const Word green = (Word)source.odd & 0xffffU;
    const Word pairs = (Word)greater_halves(source.even, (Halves)green);
    const Word brightest = (Word)greater_halves((Halves)pairs, (Halves)(pairs << 16));
    return (Split){source.even, (Halves)(green | (brightest & 0xffff0000U))};
}

// To multiply is to screen the darkness: what each channel lacks of its alpha.
FUNCTION Split darken(Blender blender, Split below, Split source) {
    const Halves own = IN_BOTH_HALVES(below.odd, 1);
    const Halves added = IN_BOTH_HALVES(source.odd, 1);
    const Halves alpha = screen(blender, own, added);
    return (Split){alpha - screen(blender, own - below.even, added - source.even),
                   alpha - screen(blender, own - below.odd, added - source.odd)};
}

FUNCTION bool is_light(spg_blend blend) {
    return blend == SPG_BLEND_ADD || blend == SPG_BLEND_SCREEN;
}

// The source is premultiplied, and has been through as_light() where the blend asks for that.
FUNCTION Split blend_pixels(Blender blender, Split below, Split source) {
    // An odd factor shuffles the thresholds, so that this rounding does not follow the source's.
    blender.threshold = (SignedHalves)((Halves)blender.threshold * 75);
    if (blender.under) {
        const Halves alpha = IN_BOTH_HALVES(below.odd, 1);
        const Halves shown =
            channel_fraction(BRIGHTEST - alpha) & (Halves)((SignedHalves)alpha < OPAQUE);
        source = scale_split(blender, source, shown, shown);
    } else if (blender.blend == SPG_BLEND_NORMAL) {
        const Halves alpha = channel_fraction(IN_BOTH_HALVES(source.odd, 1));
        const Split hidden = scale_split(blender, below, alpha, alpha);
        below = (Split){below.even - hidden.even, below.odd - hidden.odd};
    } else if (blender.blend == SPG_BLEND_SCREEN) {
        return (Split){screen(blender, below.even, source.even),
                       screen(blender, below.odd, source.odd)};
    } else if (blender.blend == SPG_BLEND_MULTIPLY) {
        return darken(blender, below, source);
    }
    return (Split){add_halves(below.even, source.even), add_halves(below.odd, source.odd)};
}

// On a plane of one float a pixel. A mask holds the share that is covered, and counts the sum.
FUNCTION void lay_ink(Blender blender, uint32_t *block, size_t stride, Real ink) {
    const Real below = real_of(load_half(blender, block, stride));
    store_half(blender, block, stride,
               bits_of(below + (blender.masks ? (1.0F - below) * ink : ink)));
}

FUNCTION void count_ink(Blender blender, uint32_t *block, size_t stride, Halves ink) {
    lay_ink(blender, block, stride, to_real((Word)ink >> 16));
}

FUNCTION void blend_source(Blender blender, uint32_t *block, size_t stride, Split source) {
    if (blender.blend == SPG_BLEND_DENSITY) {
        count_ink(blender, block, stride, channel_fraction(source.odd));
        return;
    }
    source = is_light(blender.blend) ? as_light(source) : source;
    store_pixels(blender, block, stride,
                 blend_pixels(blender, load_pixels(blender, block, stride), source));
}

// With one opaque colour, normal blending is a single step towards it.
FUNCTION Split step_towards(Blender blender, Split below, Split color, Halves ink) {
    const Split step =
        scale_split(blender, (Split){color.even - below.even, color.odd - below.odd}, ink, ink);
    return (Split){below.even + step.even, below.odd + step.odd};
}

FUNCTION void blend_color(Blender blender, uint32_t *block, size_t stride, Split color,
                          Halves ink) {
    if (blender.blend == SPG_BLEND_DENSITY) {
        count_ink(blender, block, stride, ink);
        return;
    }
    const Split below = load_pixels(blender, block, stride);
    if (blender.blend == SPG_BLEND_NORMAL && !blender.under) {
        store_pixels(blender, block, stride, step_towards(blender, below, color, ink));
    } else {
        store_pixels(blender, block, stride,
                     blend_pixels(blender, below, scale_split(blender, color, ink, ink)));
    }
}
