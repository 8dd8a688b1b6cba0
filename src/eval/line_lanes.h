// Lines as they lie in an spg_spots, so that the CPU renderer sorts them like any other spots:
//   core:  from (2), to (2)
//   frame: colour with its grain, radii, cuts, overlaps (a byte each) with the head's radius
//   alpha: alphas
// Each of the last four words has two halves of 16 bits.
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
FUNCTION Word pack_cut(Pair normal) {
    return choose_word(
        is_cut(normal),
        round_to_word(normal.y + (LINE_CUT_LENGTH + 1)) | bits_of(normal.x) >> 31 << 15, word(0));
}

FUNCTION Pair unpack_cut(Word packed) {
    const Real y = to_real(packed & 0x7fffU) - (LINE_CUT_LENGTH + 1);
    const Real x = with_sign(LINE_CUT_LENGTH - magnitude(y), real_of(packed << 16));
    return where(packed != 0U, pair(x, y));
}

FUNCTION Pair unpack_radii(Word packed) {
    return pair(unpack_radius(packed & 0xffffU), unpack_radius(packed >> 16));
}

FUNCTION Pair unpack_alphas(Word packed) {
    return pair(to_real(packed & 0xffffU) / UINT16_MAX, to_real(packed >> 16) / UINT16_MAX);
}

FUNCTION void store_lines(const spg_spots *spots, size_t first, const Line *line, Word color) {
    store_texels(spots->cores + first * 4, (Texel){bits_of(line->from.x), bits_of(line->from.y),
                                                   bits_of(line->to.x), bits_of(line->to.y)});
    store_texels(spots->frames + first * 4,
                 (Texel){color, join_halves(pack_radius(line->radii.x), pack_radius(line->radii.y)),
                         join_halves(pack_cut(line->from_cut), pack_cut(line->to_cut)),
                         join_halves(round_to_word(line->overlaps.x + line->overlaps.y * 256.0F),
                                     pack_radius(line->head_radius))});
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
                  unpack_radii(frame.y),
                  unpack_alphas(alphas),
                  unpack_cut(frame.z & 0xffffU),
                  unpack_cut(frame.z >> 16),
                  {to_real(frame.w & 255U), to_real(frame.w >> 8 & 255U)},
                  unpack_radius(frame.w >> 16)};
}

// Half the size of the upright box around a line's own.
FUNCTION Pair reach_of_box(const LineBox *box) {
    const Pair axis = pair(magnitude(box->axis.x), magnitude(box->axis.y));
    return pair(dot_of(box->half_size, axis), dot_of(box->half_size, pair(axis.y, axis.x)));
}
