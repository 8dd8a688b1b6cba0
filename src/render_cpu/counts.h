// The ink of a density layer, counted on each pixel. All of it is counted before the frame is
// painted, since its colours depend on the densest pixel.
#pragma once

#include "render_cpu/bands.h"

// Fits them to the bands. `counts` may have served another layer or size before.
spg_status spg_counts_lay_out(spg_counts *counts, spg_memory *memory, const spg_bands *bands);

// Once the peak of each band is known, works out the colours.
void spg_counts_settle(spg_counts *counts, const spg_pass *pass, uint32_t band_count);
