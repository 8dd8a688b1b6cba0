// Chooses the moments at which a layer's trails have their knots.
#pragma once

#include "frame/pass.h"

// Turns a pass with a turn for each item into one with a turn for each knot.
void spg_trail_lay_out(spg_pass *pass, const spg_timeline *timeline);
