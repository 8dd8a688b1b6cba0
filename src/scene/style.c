#include "scene/style.h"

#include "scene/lines.h"
#include "scene/names.h"
#include "scene/range.h"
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

// A view that follows the data begins as none, which has the stage fit it anew.
static void read_view(spg_reader *reader, const spg_node *view, spg_layer_style *style) {
    const bool follows = spg_node_is(view, SPG_NODE_STRING) || spg_node_is(view, SPG_NODE_OBJECT);
    spg_view_fields fields;
    spg_names_choose(reader, follows ? view : NULL, "data", 0);
    spg_form_read(reader, spg_node_is(view, SPG_NODE_OBJECT) ? view : NULL, SPG_FORM_VIEW,
                  fields.all);
    style->view = follows || is_false(view) ? (spg_rect){0} : read_rect(reader, view);
    style->data_view.on = follows;
    style->data_view.flip_x = spg_node_flag(fields.flip_x);
    style->data_view.flip_y = spg_node_flag(fields.flip_y);
    style->data_view.padding = spg_node_number(fields.padding, 0.05);
}

static void read_push(spg_reader *reader, const spg_node *node, spg_layer_style *style) {
    spg_push_fields fields;
    const bool off = is_false(node);
    spg_form_read(reader, off ? NULL : node, SPG_FORM_PUSH, fields.all);
    style->push.radius = spg_node_number(fields.radius, off ? 0 : 100);
    style->push.distance = spg_node_number(fields.distance, off ? 0 : 40);
}

// A range with more stops than a tone holds is sampled evenly.
static void read_tone(spg_reader *reader, const spg_node *node, spg_tone *tone) {
    spg_tone_fields fields;
    spg_form_read(reader, node, SPG_FORM_TONE, fields.all);
    const spg_range range = spg_range_read(reader, fields.range, SPG_COLOR);
    tone->color_count = SPG_MIN(range.count, SPG_MAX_TONE_COLORS);
    for (uint32_t i = 0; i < tone->color_count; i++) {
        tone->colors[i] = (spg_color)(range.count == tone->color_count
                                          ? range.stops[i]
                                          : spg_range_at(&range, i / (tone->color_count - 1.0)));
    }
    tone->scale =
        (spg_tone_scale)spg_names_choose(reader, fields.scale, SPG_TONE_SCALE_NAMES, SPG_TONE_LOG);
    tone->max = spg_node_number(fields.max, 0);
}

void spg_style_read(spg_reader *reader, const spg_target_fields *fields, spg_layer_style *style) {
    style->shape =
        (spg_shape)spg_names_choose(reader, fields->shape, SPG_SHAPE_NAMES, style->shape);
    style->blend =
        (spg_blend)spg_names_choose(reader, fields->blend, SPG_BLEND_NAMES, style->blend);
    style->filter =
        (spg_filter)spg_names_choose(reader, fields->filter, SPG_FILTER_NAMES, style->filter);
    style->fit = (spg_fit)spg_names_choose(reader, fields->fit, SPG_FIT_NAMES, style->fit);
    style->orient =
        (spg_orient)spg_names_choose(reader, fields->orient, SPG_ORIENT_NAMES, style->orient);
    style->stretch = spg_node_number(fields->stretch, style->stretch);
    if (fields->hidden) {
        style->hidden = spg_node_flag(fields->hidden);
    }
    if (fields->anchor) {
        double anchor[2] = {0};
        spg_form_numbers(reader, fields->anchor, 2, anchor);
        style->has_anchor = true;
        style->anchor = (spg_point){anchor[0], anchor[1]};
    }
    if (fields->view) {
        read_view(reader, fields->view, style);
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
    if (fields->tone) {
        read_tone(reader, fields->tone, &style->tone);
    }
    spg_lines_read_style(reader, fields, style);
    if (fields->push) {
        read_push(reader, fields->push, style);
    }
}
