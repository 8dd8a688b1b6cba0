// Painting the lines of a trail where they overlap: see kernel/overlap.h.
#pragma once

#include "eval/line_lanes.h"
#include "render_cpu/queue_lanes.h"

_Static_assert(BLEND_ADD == SPG_BLEND_ADD && BLEND_SCREEN == SPG_BLEND_SCREEN &&
                   BLEND_MULTIPLY == SPG_BLEND_MULTIPLY,
               "the kernel's blends are the public ones");

// The lines of a trail lie in order among the spots, so the newer ones come just before `index`.
STRUCT(NewerLines) {
    const spg_spots *spots;
    uint32_t index;
};

// All lanes are pixels of one line, and so ask for the same number.
FUNCTION size_t index_of_newer(NewerLines lines, Real number) {
    return lines.index - 1 - (uint32_t)(int32_t)number[0];
}

FUNCTION Pair start_of_newer(NewerLines lines, Real number) {
    const uint32_t *core = lines.spots->cores + index_of_newer(lines, number) * 4;
    return pair(real_of(word(core[0])), real_of(word(core[1])));
}

FUNCTION Pair radii_of_newer(NewerLines lines, Real number) {
    return unpack_radii(word(lines.spots->frames[index_of_newer(lines, number) * 4 + 1]));
}

FUNCTION Mask ends_round_newer(NewerLines lines, Real number) {
    return mask(lines.spots->frames[index_of_newer(lines, number) * 4 + 2] >> 16 == 0);
}

FUNCTION Real last_alpha_of_newer(NewerLines lines, Real number) {
    return unpack_alphas(word(lines.spots->alphas[index_of_newer(lines, number)])).y;
}

// clang-format off
#include "kernel/overlap.h"
// clang-format on

// Brings a block on which a colour has left the ink `laid` up to the ink `wanted`.
static __attribute__((noinline)) void top_up_block(Blender blender, uint32_t *block, size_t stride,
                                                   Split color, Real nudge, Real laid,
                                                   Real wanted) {
    if (blender.masks) {
        lay_ink(blender, block, stride, top_up(SPG_BLEND_NORMAL, real(1), real(1), laid, wanted));
        return;
    }
    const Word own[] = {(Word)color.even & 0xffffU, (Word)color.even >> 16,
                        (Word)color.odd & 0xffffU, (Word)color.odd >> 16};
    Word source[4];
    for (size_t i = 0; i < 4; i++) {
        const Real channel = top_up(blender.blend, to_real(own[i]) / BRIGHTEST,
                                    to_real(own[3]) / BRIGHTEST, laid, wanted);
        source[i] = round_to_word(unit(channel) * BRIGHTEST + nudge);
    }
    blend_source(blender, block, stride,
                 (Split){(Halves)join_halves(source[0], source[1]),
                         (Halves)join_halves(source[2], source[3])});
}
