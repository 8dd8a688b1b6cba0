// Positions with more digits than a float has, for timestamps and deep zooms. GPUs have no doubles,
// so a number is a float and a signed remainder in units of 2^-53 of the float's power of two. One
// at rest is exactly the double that was given. One on its way is as precise as a float of the
// distance that it has come.
#pragma once

STRUCT(Number) {
    Word bits; // a float's, or a colour
    Word remainder;
};

FUNCTION Number number_of(Word bits, Word remainder) {
    Number result;
    result.bits = bits;
    result.remainder = remainder;
    return result;
}

FUNCTION Number choose_number(Mask condition, Number yes, Number no) {
    return number_of(choose_word(condition, yes.bits, no.bits),
                     choose_word(condition, yes.remainder, no.remainder));
}

FUNCTION Real remainder_unit(Word bits) {
    return real_of(bits & 0x7f800000U) * 1.1102230246e-16F;
}

FUNCTION Real remainder_value(Number number) {
    return to_real(number.remainder) * remainder_unit(number.bits);
}

// How far it lies past the sum of two floats. Its remainder has more bits than a float, so it goes
// in as two halves, and where the number is near that sum nothing is lost.
FUNCTION Real distance_past(Number number, Real mark, Real rest) {
    Real size = remainder_unit(number.bits);
    Real coarse = (real_of(number.bits) - mark) + to_real(number.remainder & 0xffff0000U) * size;
    return (coarse - rest) + to_real(number.remainder & 0xffffU) * size;
}

// Clearing the sum's last bit keeps a compiler with fast maths from reasoning that nothing is left.
LARGE_FUNCTION Number shift_number(Number number, Real amount) {
    Real rest = remainder_value(number) + amount;
    Word sum = bits_of(real_of(number.bits) + rest) & 0xfffffffeU;
    Real left = ((real_of(number.bits) - real_of(sum)) + rest) / remainder_unit(sum);
    return choose_number(amount == 0.0F, number,
                         number_of(sum, to_word(limit(left, real(-2.0e9F), real(2.0e9F)))));
}

// From the nearer end, so that it both leaves and arrives exactly.
LARGE_FUNCTION Number mix_numbers(Number from, Number to, Real fraction) {
    Real way = distance_past(to, real_of(from.bits), remainder_value(from));
    Mask late = fraction > 0.5F;
    return shift_number(choose_number(late, to, from),
                        way * choose(late, fraction - 1.0F, fraction));
}
