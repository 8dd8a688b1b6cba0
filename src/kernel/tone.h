// From the ink counted on a pixel of a density layer to its place in the tone's range.
#pragma once

// In the order of spg_tone_scale.
#define TONE_LOG 0U
#define TONE_LINEAR 1U
#define TONE_SQRT 2U

// log2(1 + count), to a part in 10,000.
FUNCTION Real octaves_of(Real count) {
    Word bits = bits_of(count + 1.0F);
    Real mantissa = real_of((bits & 0x7fffffU) | 0x3f800000U);
    Real ratio = (mantissa - 1.0F) / (mantissa + 1.0F);
    Real square = ratio * ratio;
    return to_real(bits >> 23) - 127.0F + ratio * (2.88539F + square * (0.9618F + square * 0.625F));
}

FUNCTION Real scaled_count(Uint scale, Real count) {
    if (scale == TONE_LOG) {
        return octaves_of(count);
    }
    return scale == TONE_SQRT ? root(count) : count;
}

// A quarter of an item is solid, so that a lone point of one pixel shows. Less is an edge.
FUNCTION Real tone_cover(Real count, Real most) {
    return unit(count * 4.0F / lesser(most, real(1.0F)));
}
