// How the items of a pass get onto a band. Most are blended there one by one. A crowded pass under
// normal blending is painted on scratch pixels instead, which are then laid over the band once.
#pragma once

#include "frame/pass.h"

typedef enum spg_method {
    SPG_METHOD_DIRECT,
    // Items of one colour give the same picture in any order, and all that a pixel needs to know is
    // how much of it they cover together. A mask holds that share as one float a pixel.
    SPG_METHOD_MASK,
    // From front to back, each item under those before it, so that blocks of pixels which are
    // already opaque can be skipped.
    SPG_METHOD_UNDER,
} spg_method;

spg_method spg_method_of(const spg_pass *pass);

// Whether its items are discs, no higher than a band, that go on a mask or are counted.
bool spg_pass_is_stamped(const spg_pass *pass);

// Of a pass that is painted on a mask; its alpha is not used.
spg_color spg_mask_color(const spg_pass *pass);
