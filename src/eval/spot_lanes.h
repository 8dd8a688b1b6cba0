// The parts of the kernel that need no scope, in C, and spots as they lie in memory.
#pragma once

#include "base/gather.h"
#include "eval/scope.h"
#include "kernel/layout.h"
#include "kernel/pipeline.h"

typedef uint32_t Uint;

// clang-format off
#include "kernel/arithmetic.h"
#include "kernel/color.h"
#include "kernel/spot.h"
#include "kernel/stroke.h"
// clang-format on

// Those that are round have no second texel.
FUNCTION Spot gather_spots(const spg_spots *spots, Word index, bool round) {
    const Texel core = gather_texels(spots->cores, index);
    Texel frame = {core.z, bits_of(real(1)), word(0), word(0)};
    if (!round) {
        frame = gather_texels(spots->frames, index);
    }
    return (Spot){{real_of(core.x), real_of(core.y)},          {real_of(core.z), real_of(frame.x)},
                  {real_of(frame.y), real_of(frame.z)},        core.w,
                  real_of(gather_words(spots->alphas, index)), frame.w};
}

FUNCTION Lens lens_of_scope(const spg_scope *scope) {
    const float *lens = scope->view + VIEW_LENS;
    return lens_of(real(lens[0]), real(lens[1]), real(lens[2]), real(lens[3]));
}

// The shares of a pixel that an outlined spot's two colours get, were they opaque.
FUNCTION Pair stroke_inks(const spg_scope *scope, const Spot *spot, Pair local) {
    const float *view = scope->view;
    const Pair covers =
        stroke_covers(scope->pipeline.shape, local, spot->half_size,
                      pair(real(view[VIEW_STROKE_RADIUS]), real(view[VIEW_STROKE_REACH])),
                      real(view[VIEW_STROKE_COLOR + 3]));
    return pair(covers.x * to_real(spot->level) * (1.0F / (255 << LEVEL_SHIFT)), covers.y);
}

// The pixels, from 0 to `size`, whose middles lie within `reach` of `centre`: the first, and the
// one past the last.
FUNCTION Wide pixels_near(Real centre, Real reach, Real low, Real high) {
    return wide(round_to_word(limit(centre - reach, low, high)),
                round_to_word(limit(centre + reach, low, high)));
}
