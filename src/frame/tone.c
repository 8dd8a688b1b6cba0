#include "frame/tone.h"

#include "base/color_maps.h"

#include <spangle/color.h>

uint32_t spg_tone_stops(const spg_tone *tone, spg_color stops[SPG_MAX_TONE_COLORS]) {
    const uint32_t count = tone->color_count ? tone->color_count : SPG_SMOOTH_STOPS;
    for (uint32_t i = 0; i < count; i++) {
        stops[i] = tone->color_count ? tone->colors[i] : spg_color_pack(spg_color_maps[i], 1);
    }
    return count;
}
