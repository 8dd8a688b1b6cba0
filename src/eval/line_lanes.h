// Lines as they lie in an spg_spots, so that the CPU renderer sorts them like any other spots:
//   core:  from (2), to (2)
//   frame: colour with its grain, radii, the cut at `from`, the cut at `to`
//   alpha: alphas
// Each of the last four is a pair of 16-bit numbers.
#pragma once

#include "eval/spot_lanes.h"

// clang-format off
#include "kernel/line.h"
// clang-format on

enum {
    RADIUS_DROPPED_BITS = 11, // of its float, which leaves 12 of the fraction
    CUT_BIAS = 32768,
};

FUNCTION Word join_halves(Word low, Word high) {
    return low | high << 16;
}

FUNCTION Word pack_radius(Real radius) {
    return (bits_of(radius) - bits_of(real(LINE_THINNEST))) >> RADIUS_DROPPED_BITS;
}

FUNCTION Real unpack_radius(Word packed) {
    return real_of((packed << RADIUS_DROPPED_BITS) + bits_of(real(LINE_THINNEST)));
}

FUNCTION Word pack_pair(Pair numbers, float scale, float bias) {
    return join_halves(round_to_word(numbers.x * scale + bias),
                       round_to_word(numbers.y * scale + bias));
}

FUNCTION Pair unpack_pair(Word packed, float scale, float bias) {
    return pair((to_real(packed & 0xffffU) - bias) * (1 / scale),
                (to_real(packed >> 16) - bias) * (1 / scale));
}

FUNCTION void store_lines(const spg_spots *spots, size_t first, const Line *line, Word color) {
    store_texels(spots->cores + first * 4, (Texel){bits_of(line->from.x), bits_of(line->from.y),
                                                   bits_of(line->to.x), bits_of(line->to.y)});
    store_texels(spots->frames + first * 4,
                 (Texel){color, join_halves(pack_radius(line->radii.x), pack_radius(line->radii.y)),
                         pack_pair(line->from_cut, 1, CUT_BIAS),
                         pack_pair(line->to_cut, 1, CUT_BIAS)});
    store_words(spots->alphas + first, pack_pair(line->alphas, UINT16_MAX, 0));
}

FUNCTION Line gather_lines(const spg_spots *spots, Word index, Word *color) {
    const Texel core = gather_texels(spots->cores, index);
    const Texel frame = gather_texels(spots->frames, index);
    *color = frame.x;
    return (Line){{real_of(core.x), real_of(core.y)},
                  {real_of(core.z), real_of(core.w)},
                  {unpack_radius(frame.y & 0xffffU), unpack_radius(frame.y >> 16)},
                  unpack_pair(gather_words(spots->alphas, index), UINT16_MAX, 0),
                  unpack_pair(frame.z, 1, CUT_BIAS),
                  unpack_pair(frame.w, 1, CUT_BIAS)};
}

// Half the size of the upright box around a line's own.
FUNCTION Pair reach_of_box(const LineBox *box) {
    const Pair axis = pair(magnitude(box->axis.x), magnitude(box->axis.y));
    return pair(dot_of(box->half_size, axis), dot_of(box->half_size, pair(axis.y, axis.x)));
}
