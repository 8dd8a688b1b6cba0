#include "framing.h"

#include "base/color.h"

#include <spangle/stage.h>

#include <math.h>

spg_region framing_find_area(spg_stage *stage, bool contained, uint32_t width, uint32_t height) {
    if (!contained) {
        return (spg_region){0, 0, width, height};
    }
    // A margin is whole pixels, and the same on both sides, so that the middle stays in the middle.
    const spg_stage_info info = spg_stage_describe(stage);
    const double scale = fmin(width / info.width, height / info.height);
    const uint32_t x = (uint32_t)((width - fmax(1, info.width * scale)) / 2 + 0.499);
    const uint32_t y = (uint32_t)((height - fmax(1, info.height * scale)) / 2 + 0.499);
    return (spg_region){x, y, width - 2 * x, height - 2 * y};
}

void framing_find_margins(spg_region area, uint32_t width, uint32_t height, spg_region margins[2]) {
    if (area.x) {
        margins[0] = (spg_region){0, 0, area.x, height};
        margins[1] = (spg_region){width - area.x, 0, area.x, height};
    } else {
        margins[0] = (spg_region){0, 0, width, area.y};
        margins[1] = (spg_region){0, height - area.y, width, area.y};
    }
}

spg_color framing_margin_color(spg_stage *stage, bool premultiplied) {
    const spg_color color = spg_stage_describe(stage).background;
    return premultiplied || color >> 24 == 0 ? spg_premultiply(color) : color;
}
