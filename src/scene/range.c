#include "scene/range.h"

#include "base/assert.h"
#include "base/color_maps.h"
#include "scene/names.h"
#include "scene/value.h"

spg_range spg_range_read(spg_reader *reader, const spg_node *node, spg_property property) {
    spg_range range = {.count = spg_node_length(node), .is_color = property == SPG_COLOR};
    const bool named = spg_node_text(node) && range.is_color;
    const size_t map = named ? spg_names_choose(reader, node, SPG_COLOR_MAP_NAMES, 0) : 0;
    if (named) {
        range.is_smooth_map = map < SPG_SMOOTH_MAPS;
        range.is_category_map = !range.is_smooth_map;
        range.count = range.is_smooth_map ? SPG_SMOOTH_STOPS : SPG_CATEGORY_STOPS;
    } else if (node && !range.count) {
        spg_reader_expected(reader, node, "a list with values in it");
    }
    double *stops = spg_reader_take(reader, range.count, sizeof *stops);
    for (uint32_t i = 0; stops && i < range.count; i++) {
        stops[i] = named ? spg_color_pack(spg_color_maps[map * SPG_SMOOTH_STOPS + i], 1)
                         : spg_scalar_read(reader, spg_reader_at(reader, node, i), property);
    }
    range.stops = stops;
    range.count = reader->status == SPG_OK ? range.count : 0;
    return range;
}

double spg_range_at(const spg_range *range, double fraction) {
    SPG_ASSERT(range->count > 0);
    const uint32_t last = range->count - 1;
    const double place = SPG_UNIT(fraction) * last;
    const uint32_t stop = (uint32_t)place;
    const double from = range->stops[stop];
    const double to = range->stops[SPG_MIN(stop + 1, last)];
    if (range->is_color) {
        return spg_color_mix((spg_color)from, (spg_color)to, place - stop);
    }
    return from + (to - from) * (place - stop);
}
