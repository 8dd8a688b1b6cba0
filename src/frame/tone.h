// The colours of a density layer.
#pragma once

#include <spangle/layer.h>

// Below this, the densest pixel in view counts as this, so that nothing is divided by 0.
#define SPG_LEAST_PEAK 1e-4F

// Writes the stops of a tone's range, which has a default, and gives their number.
uint32_t spg_tone_stops(const spg_tone *tone, spg_color stops[SPG_MAX_TONE_COLORS]);
