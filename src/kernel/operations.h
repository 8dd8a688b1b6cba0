// The operations that formulas are made of. Each turns finite numbers into a finite number, since
// GPUs do not agree on infinities, and none relies on a GPU's own sine, exponential or logarithm.
#pragma once

#define FORMULA_LARGEST 1e30F
#define FORMULA_SMALLEST 1e-30F // anything nearer to 0 counts as 0 in a division or a logarithm

FUNCTION Real bounded(Real value) {
    return limit(value, real(-FORMULA_LARGEST), real(FORMULA_LARGEST));
}

FUNCTION Real truth(Mask condition) {
    return choose(condition, real(1.0F), real(0.0F));
}

FUNCTION Mask is_odd(Real whole) {
    return round_down(whole * 0.5F) != whole * 0.5F;
}

FUNCTION Real op_add(Real a, Real b) {
    return a + b;
}

FUNCTION Real op_subtract(Real a, Real b) {
    return a - b;
}

FUNCTION Real op_multiply(Real a, Real b) {
    return bounded(a * b);
}

FUNCTION Real op_divide(Real a, Real b) {
    return choose(magnitude(b) < FORMULA_SMALLEST, real(0.0F), bounded(quotient(a, b)));
}

// With the sign of `b`. A quotient that was rounded across a whole number leaves one `b` too few or
// too many, and one too large for a float to count leaves nothing of use.
LARGE_FUNCTION Real op_modulo(Real a, Real b) {
    Real size = magnitude(b);
    Real dividend = negate_where(b < 0.0F, a);
    Real rest = dividend - size * round_down(op_divide(dividend, size));
    rest = choose(rest < 0.0F, rest + size, choose(rest < size, rest, rest - size));
    return negate_where(b < 0.0F, choose(both(rest > 0.0F, rest <= size), rest, real(0.0F)));
}

FUNCTION Real op_less(Real a, Real b) {
    return truth(a < b);
}

FUNCTION Real op_at_most(Real a, Real b) {
    return truth(a <= b);
}

FUNCTION Real op_equal(Real a, Real b) {
    return truth(a == b);
}

FUNCTION Real op_select(Real condition, Real yes, Real no) {
    return choose(condition != 0.0F, yes, no);
}

FUNCTION Real op_root(Real a) {
    return root(greater(a, real(0.0F)));
}

// Exact at both ends.
FUNCTION Real op_mix(Real from, Real to, Real share) {
    return op_multiply(from, 1.0F - share) + op_multiply(to, share);
}

// The sine of an angle that lies within a quarter turn of `half_turns` half turns. Pi is taken off
// in three parts, of which the first two multiply without rounding.
FUNCTION Real sine_near(Real angle, Real half_turns) {
    Real x = angle - half_turns * 3.140625F - half_turns * 0.0009675025940F;
    x = limit(x - half_turns * 1.509957991e-7F, real(-1.58F), real(1.58F));
    Real q = x * x;
    Real series = -0.166666659F + q * (0.00833323851F + q * (-0.000198222538F + q * 2.633193e-6F));
    return limit(x + x * q * series, real(-1.0F), real(1.0F));
}

FUNCTION Real op_sine(Real angle) {
    Real half_turns = round_down(angle * 0.318309886F + 0.5F);
    return negate_where(is_odd(half_turns), sine_near(angle, half_turns));
}

FUNCTION Real op_cosine(Real angle) {
    Real half_turns = round_down(angle * 0.318309886F);
    return negate_where(is_odd(half_turns + 1.0F), sine_near(angle, half_turns + 0.5F));
}

LARGE_FUNCTION Real op_exp2(Real a) {
    Real held = limit(a, real(-120.0F), real(120.0F));
    Real whole = round_down(held + 0.5F);
    Real x = held - whole;
    Real series = 0.0555035709F + x * (0.00961808139F + x * (0.00133908753F + x * 0.00015453632F));
    Real power = (1.0F + x * (0.693147188F + x * (0.240226508F + x * series))) *
                 real_of(round_to_word(whole + 127.0F) << 23);
    return choose(power < FORMULA_SMALLEST, real(0.0F), bounded(power));
}

// The exponent is split off so that what is left lies between the roots of 1/2 and 2.
LARGE_FUNCTION Real op_log2(Real a) {
    Word bits = bits_of(greater(a, real(FORMULA_SMALLEST))) + (0x3f800000U - 0x3f3504f3U);
    Real rest = real_of((bits & 0x7fffffU) + 0x3f3504f3U);
    Real s = (rest - 1.0F) / (rest + 1.0F);
    Real q = s * s;
    return to_real((bits >> 23) - 127U) +
           s * (2.88539008F + q * (0.961798853F + q * (0.576713603F + q * 0.431760723F)));
}

// Powers of whole numbers come out whole, as far as the logarithm's error lets them be found.
FUNCTION Real op_power(Real base, Real exponent) {
    Real size = op_exp2(exponent * op_log2(magnitude(base)));
    Mask whole = round_down(exponent) == exponent;
    Mask counts = both(both(whole, exponent > 0.0F), round_down(base) == base);
    size = choose(counts, round_down(size + 0.5F), size);
    Mask none = either(unless(base < 0.0F, whole), both(base == 0.0F, exponent != 0.0F));
    return choose(none, real(0.0F), negate_where(both(base < 0.0F, is_odd(exponent)), size));
}

FUNCTION Real op_random(Real k, Real identity) {
    Word salt = scramble(choose_word(k == 0.0F, word(0U), bits_of(k)));
    return to_real(random_bits(salt, bits_of(identity), word(0U))) * (1.0F / 16777216.0F);
}

// A formula's result. Sums are not bounded, so a long chain of them can still overflow; and a zero
// loses its sign, on which instruction sets differ.
FUNCTION Real finished(Real value) {
    return choose(both(is_finite(value), value != 0.0F), bounded(value), real(0.0F));
}
