// A `range`: evenly spaced numbers or colours, as a list or as the name of a colour map.
#pragma once

#include "scene/form.h"

typedef struct spg_range {
    const double *stops; // a colour is an spg_color
    uint32_t count;      // 0 if the field is absent, or reading has failed
    bool is_color;
    bool is_smooth_map;   // categories are spread over it, and do not take its stops in turn
    bool is_category_map; // its colours are not meant to be mixed
} spg_range;

// The stops last until the reader's scratch memory is released. The node may be absent.
spg_range spg_range_read(spg_reader *reader, const spg_node *node, spg_property property);

// The value at a fraction of the way through a range that has stops, clamped to its ends.
double spg_range_at(const spg_range *range, double fraction);
