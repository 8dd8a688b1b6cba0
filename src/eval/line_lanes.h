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

// Its y and the sign of its x are all that there is to it.
FUNCTION Word pack_normal(Pair normal) {
    return choose_word(
        is_cut(normal),
        round_to_word(normal.y + (LINE_CUT_LENGTH + 1)) | bits_of(normal.x) >> 31 << 15, word(0));
}

FUNCTION Pair unpack_normal(Word packed) {
    const Real y = to_real(packed & 0x7fffU) - (LINE_CUT_LENGTH + 1);
    const Real x = with_sign(LINE_CUT_LENGTH - magnitude(y), real_of(packed << 16));
    return pair(choose(packed != 0U, x, real(0)), choose(packed != 0U, y, real(0)));
}

FUNCTION Word pack_cut(Cut cut) {
    return join_halves(pack_normal(cut.left), pack_normal(cut.right));
}

FUNCTION Cut unpack_cut(Word packed) {
    return (Cut){unpack_normal(packed & 0xffffU), unpack_normal(packed >> 16)};
}

FUNCTION void store_lines(const spg_spots *spots, size_t first, const Line *line, Word color) {
    store_texels(spots->cores + first * 4, (Texel){bits_of(line->from.x), bits_of(line->from.y),
                                                   bits_of(line->to.x), bits_of(line->to.y)});
    store_texels(spots->frames + first * 4,
                 (Texel){color, join_halves(pack_radius(line->radii.x), pack_radius(line->radii.y)),
                         pack_cut(line->from_cut), pack_cut(line->to_cut)});
    store_words(spots->alphas + first, join_halves(round_to_word(line->alphas.x * UINT16_MAX),
                                                   round_to_word(line->alphas.y * UINT16_MAX)));
}

FUNCTION Line gather_lines(const spg_spots *spots, Word index, Word *color) {
    const Texel core = gather_texels(spots->cores, index);
    const Texel frame = gather_texels(spots->frames, index);
    const Word alphas = gather_words(spots->alphas, index);
    *color = frame.x;
    return (Line){{real_of(core.x), real_of(core.y)},
                  {real_of(core.z), real_of(core.w)},
                  {unpack_radius(frame.y & 0xffffU), unpack_radius(frame.y >> 16)},
                  {to_real(alphas & 0xffffU) / UINT16_MAX, to_real(alphas >> 16) / UINT16_MAX},
                  unpack_cut(frame.z),
                  unpack_cut(frame.w)};
}

// Half the size of the upright box around a line's own.
FUNCTION Pair reach_of_box(const LineBox *box) {
    const Pair axis = pair(magnitude(box->axis.x), magnitude(box->axis.y));
    return pair(dot_of(box->half_size, axis), dot_of(box->half_size, pair(axis.y, axis.x)));
}
