// Where a stage lies in a picture that may be of another shape.
#pragma once

#include <spangle/color.h>
#include <spangle/cpu.h>

// The whole picture or, if the stage is `contained`, the largest centred part that has its shape.
spg_region framing_find_area(spg_stage *stage, bool contained, uint32_t width, uint32_t height);

// The two margins beside that area. Either may be empty.
void framing_find_margins(spg_region area, uint32_t width, uint32_t height, spg_region margins[2]);

// The stage's background colour, which fills the margins.
spg_color framing_margin_color(spg_stage *stage, bool premultiplied);
