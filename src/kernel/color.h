// Arithmetic on packed colours. Channels run from 0 to 255.
#pragma once

FUNCTION Real channel_of(Word color, int channel) {
    return to_real((color >> (channel * 8)) & 255U);
}

FUNCTION Word channel_bits(Real value, int channel) {
    return round_to_word(lesser(greater(value, real(0.0F)), real(255.0F))) << (channel * 8);
}

// Premultiplied on the way, as CSS does it: the more opaque end has more say in the hue.
LARGE_FUNCTION Word mix_colors(Word from, Word to, Real fraction) {
    Real alpha = channel_of(from, 3) + (channel_of(to, 3) - channel_of(from, 3)) * fraction;
    Real share = choose(alpha > 0.0F, channel_of(to, 3) * fraction / alpha, fraction);
    Word mixed = channel_bits(alpha, 3);
    for (int i = 0; i < 3; i++) {
        Real first = channel_of(from, i);
        mixed |= channel_bits(first + (channel_of(to, i) - first) * share, i);
    }
    return mixed;
}
