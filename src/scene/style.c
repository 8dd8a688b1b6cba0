#include "scene/style.h"

#include "scene/names.h"
#include "scene/value.h"

static bool is_false(const spg_node *node) {
    return spg_node_is(node, SPG_NODE_BOOLEAN) && !node->count;
}

static spg_rect read_rect(spg_reader *reader, const spg_node *node) {
    double sides[4] = {0};
    spg_form_numbers(reader, node, 4, sides);
    if (sides[0] == sides[2] || sides[1] == sides[3]) {
        SPG_REFUSE(reader, node, "[left, top, right, bottom] has no area");
    }
    return (spg_rect){sides[0], sides[1], sides[2], sides[3]};
}

bool spg_style_fits_items(const spg_node *view) {
    return spg_node_is(view, SPG_NODE_STRING) || spg_node_is(view, SPG_NODE_OBJECT);
}

static void read_view_fields(spg_reader *reader, const spg_node *view, spg_view_fields *fields) {
    spg_names_choose(reader, view, "data", 0);
    spg_form_read(reader, spg_node_text(view) ? NULL : view, SPG_FORM_VIEW, fields->all);
}

static void read_push(spg_reader *reader, const spg_node *node, spg_layer_style *style) {
    spg_push_fields fields;
    const bool off = is_false(node);
    spg_form_read(reader, off ? NULL : node, SPG_FORM_PUSH, fields.all);
    style->push.radius = spg_node_number(fields.radius, off ? 0 : 100);
    style->push.distance = spg_node_number(fields.distance, off ? 0 : 40);
}

void spg_style_read(spg_reader *reader, const spg_target_fields *fields, spg_layer_style *style) {
    style->shape =
        (spg_shape)spg_names_choose(reader, fields->shape, SPG_SHAPE_NAMES, style->shape);
    style->blend =
        (spg_blend)spg_names_choose(reader, fields->blend, SPG_BLEND_NAMES, style->blend);
    style->filter =
        (spg_filter)spg_names_choose(reader, fields->filter, SPG_FILTER_NAMES, style->filter);
    style->fit = (spg_fit)spg_names_choose(reader, fields->fit, SPG_FIT_NAMES, style->fit);
    if (fields->hidden) {
        style->hidden = spg_node_flag(fields->hidden);
    }
    if (fields->anchor) {
        double anchor[2] = {0};
        spg_form_numbers(reader, fields->anchor, 2, anchor);
        style->has_anchor = true;
        style->anchor = (spg_point){anchor[0], anchor[1]};
    }
    if (spg_style_fits_items(fields->view)) {
        spg_view_fields checked;
        read_view_fields(reader, fields->view, &checked);
    } else if (fields->view) {
        style->view = is_false(fields->view) ? (spg_rect){0} : read_rect(reader, fields->view);
    }
    if (fields->parallax) {
        style->has_parallax = true;
        style->parallax = fields->parallax->number;
    }
    if (spg_node_is(fields->wrap, SPG_NODE_BOOLEAN)) {
        style->wrap = fields->wrap->count ? SPG_WRAP_EDGES : SPG_WRAP_NONE;
    } else if (fields->wrap) {
        style->wrap = SPG_WRAP_RECT;
        style->wrap_rect = read_rect(reader, fields->wrap);
    }
    if (fields->push) {
        read_push(reader, fields->push, style);
    }
}

// Items that all lie at one coordinate, or none at all, get a view one unit wide.
static void pad(double *first, double *second, double padding, bool flip) {
    const double low = isfinite(*first) ? *first : 0;
    const double high = isfinite(*first) ? *second : 0;
    const double room = high > low ? (high - low) * padding : 0.5;
    *(flip ? second : first) = low - room;
    *(flip ? first : second) = high + room;
}

void spg_style_fit(spg_reader *reader, const spg_node *view, spg_layer layer, spg_rect extent,
                   spg_layer_style *style) {
    enum {
        BATCH = 256
    };
    spg_item_state items[BATCH];
    for (uint32_t skip = 0, count = BATCH;
         count == BATCH && SPG_CALL(reader, view,
                                    spg_items_get(reader->stage, spg_target_layer(layer), skip,
                                                  items, BATCH, &count));
         skip += BATCH) {
        for (uint32_t i = 0; i < count; i++) {
            if (isfinite(items[i].x + items[i].y)) {
                spg_extent_widen(&extent, items[i].x, items[i].y);
            }
        }
    }
    spg_view_fields fields;
    read_view_fields(reader, view, &fields);
    const double padding = spg_node_number(fields.padding, 0.05);
    pad(&extent.left, &extent.right, padding, spg_node_flag(fields.flip_x));
    pad(&extent.top, &extent.bottom, padding, spg_node_flag(fields.flip_y));
    style->view = extent;
}
