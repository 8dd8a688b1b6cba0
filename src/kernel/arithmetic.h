// What GLSL lacks or GPUs round too loosely: 64-bit integers, sines and exponentials.
#pragma once

STRUCT(Wide) {
    Word low;
    Word high;
};

#ifndef Pair
STRUCT(Pair) {
    Real x;
    Real y;
};
#endif

FUNCTION Wide wide(Word low, Word high) {
    Wide result;
    result.low = low;
    result.high = high;
    return result;
}

FUNCTION Pair pair(Real x, Real y) {
    Pair result;
    result.x = x;
    result.y = y;
    return result;
}

// The pair, or else 0, 0.
FUNCTION Pair where(Mask is_there, Pair value) {
    return pair(choose(is_there, value.x, real(0.0F)), choose(is_there, value.y, real(0.0F)));
}

FUNCTION Mask has_flag(Word flags, Uint flag) {
    return (flags & flag) != 0U;
}

FUNCTION Wide choose_wide(Mask condition, Wide yes, Wide no) {
    return wide(choose_word(condition, yes.low, no.low), choose_word(condition, yes.high, no.high));
}

FUNCTION Wide add_wide(Wide a, Wide b) {
    Word low = a.low + b.low;
    return wide(low, a.high + b.high + count_of(low < a.low));
}

FUNCTION Wide subtract_wide(Wide a, Wide b) {
    return wide(a.low - b.low, a.high - b.high - count_of(a.low < b.low));
}

FUNCTION Mask is_not_negative(Wide value) {
    return below(word(0xffffffffU), value.high);
}

// To a float's precision, and in steps of 256.
FUNCTION Wide scale_wide(Wide value, Real factor) {
    Real steps = (to_real(value.high) * 16777216.0F + to_real(value.low >> 8)) * factor;
    Real high = round_down(steps * (1.0F / 16777216.0F));
    return wide(to_word(steps - high * 16777216.0F) << 8, to_word(high));
}

FUNCTION Real limit(Real value, Real low, Real high) {
    return lesser(greater(value, low), high);
}

FUNCTION Real unit(Real value) {
    return limit(value, real(0.0F), real(1.0F));
}

// By its bits, since GPUs need not compare what is not a number correctly.
FUNCTION Mask is_finite(Real value) {
    return (bits_of(value) & 0x7f800000U) != 0x7f800000U;
}

// The unit vector at an angle in degrees. It is exact at right angles.
LARGE_FUNCTION Pair direction_of(Real degrees) {
    Real quarters = round_down(degrees * (1.0F / 90.0F) + 0.5F);
    Real x = limit(degrees - quarters * 90.0F, real(-46.0F), real(46.0F)) * 0.01745329252F;
    Real square = x * x;
    Real sine = x + x * square * (-0.16666655F + square * (0.00833216F - square * 0.00019515F));
    Real cosine = 1.0F + square * (-0.49999895F + square * (0.04165629F - square * 0.00135978F));
    Word turn = round_to_word(quarters - round_down(quarters * 0.25F) * 4.0F);
    Mask odd = has_flag(turn, 1U);
    return pair(real_of(bits_of(choose(odd, sine, cosine)) ^ (((turn + 1U) & 2U) << 30)),
                real_of(bits_of(choose(odd, cosine, sine)) ^ ((turn & 2U) << 30)));
}

FUNCTION Real negate_where(Mask condition, Real value) {
    return choose(condition, -value, value);
}

// The angle of the point x, y in radians, and 0 for the origin.
LARGE_FUNCTION Real angle_of(Real y, Real x) {
    Real t = lesser(magnitude(x), magnitude(y)) /
             greater(greater(magnitude(x), magnitude(y)), real(1e-30F));
    Real q = t * t;
    Real series = -0.0800968172F + q * (0.0489143216F + q * (-0.0200267477F + q * 0.00386673892F));
    series = 0.199986812F + q * (-0.142570449F + q * (0.108657591F + q * series));
    Real angle = t + t * q * (q * series - 0.333333231F);
    angle = choose(magnitude(y) > magnitude(x), 1.57079633F - angle, angle);
    return negate_where(y < 0.0F, choose(x < 0.0F, 3.14159265F - angle, angle));
}

FUNCTION Pair rotate(Pair point, Pair direction) {
    return pair(point.x * direction.x - point.y * direction.y,
                point.x * direction.y + point.y * direction.x);
}

// (exp(-x) - 1 + x) / x^2 for small x, where the formula itself cancels to nothing.
FUNCTION Real decay_remainder(Real x) {
    return 0.5F + x * (-1.0F / 6.0F +
                       x * (1.0F / 24.0F +
                            x * (-1.0F / 120.0F + x * (1.0F / 720.0F - x * (1.0F / 5040.0F)))));
}

// exp(-x), for x of 0 or more.
FUNCTION Real decay(Real x) {
    Real capped = lesser(x, real(80.0F));
    Word halvings = round_to_word(capped * 1.44269504F);
    Real rest = capped - to_real(halvings) * 0.69314718F;
    return (1.0F - rest + rest * rest * decay_remainder(rest)) * real_of((127U - halvings) << 23);
}
