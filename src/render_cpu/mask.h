// Items of one colour give the same picture in any order, and all that a pixel needs to know of
// them is how much of it they cover together. A crowded pass of that kind is painted on a mask,
// which holds that share as one float a pixel, and its colour is then painted through the mask
// once.
#pragma once

#include "frame/pass.h"

// Whether a pass is painted so.
bool spg_mask_suits(const spg_pass *pass);

// Whether its items are discs that are no higher than a band, and that go on a mask or are counted.
bool spg_mask_stamps(const spg_pass *pass);

// Of a pass that is; its alpha is not used.
spg_color spg_mask_color(const spg_pass *pass);
