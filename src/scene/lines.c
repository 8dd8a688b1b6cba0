#include "scene/lines.h"

#include "scene/table.h"
#include "scene/value.h"

// `true` stands for an object with no fields. Gives whether the thing is wanted.
static bool read_switch(spg_reader *reader, const spg_node *node, spg_form form,
                        const spg_node **found) {
    const bool is_flag = spg_node_is(node, SPG_NODE_BOOLEAN);
    spg_form_read(reader, is_flag ? NULL : node, form, found);
    return node && (!is_flag || node->count);
}

static bool is_off(const spg_node *flag) {
    return flag && !spg_node_flag(flag);
}

static spg_color read_color(spg_reader *reader, const spg_node *node, spg_color otherwise) {
    return node ? (spg_color)spg_scalar_read(reader, node, SPG_COLOR) : otherwise;
}

static void read_trail(spg_reader *reader, const spg_node *node, spg_trail *trail) {
    spg_trail_fields fields;
    const bool on = read_switch(reader, node, SPG_FORM_TRAIL, fields.all);
    const double width = spg_node_number(fields.width, -1);
    *trail = (spg_trail){on && width != 0 ? spg_node_number(fields.duration, 300) : 0,
                         SPG_MAX(width, 0), is_off(fields.taper), is_off(fields.fade)};
}

static void read_near_links(spg_reader *reader, const spg_node *node, spg_near_links *links) {
    spg_links_fields fields;
    const bool on = read_switch(reader, node, SPG_FORM_LINKS, fields.all);
    const bool by_index = fields.from || fields.to;
    *links = (spg_near_links){0};
    spg_form_either(reader, by_index ? node : NULL, fields.distance, "from and to");
    spg_form_either(reader, by_index ? node : NULL, fields.pointer, "from and to");
    if (!on || by_index) {
        return;
    }
    const spg_node *stray = fields.data ? fields.data : fields.count;
    if (stray) {
        SPG_REFUSE(reader, stray, "needs from and to");
    }
    const double width = fields.width ? spg_scalar_read(reader, fields.width, SPG_PLAIN) : 1;
    if (width != 0) {
        *links = (spg_near_links){spg_node_number(fields.distance, fields.pointer ? 0 : 100),
                                  spg_node_number(fields.pointer, 0), width, fields.color != NULL,
                                  read_color(reader, fields.color, 0)};
    }
}

void spg_lines_read_style(spg_reader *reader, const spg_target_fields *fields,
                          spg_layer_style *style) {
    if (fields->trail) {
        read_trail(reader, fields->trail, &style->trail);
    }
    if (fields->stroke) {
        spg_stroke_fields stroke;
        const bool on = read_switch(reader, fields->stroke, SPG_FORM_STROKE, stroke.all);
        style->stroke.width = spg_node_number(stroke.width, on);
        style->stroke.color = read_color(reader, stroke.color, 0xff000000U);
    }
    if (fields->links) {
        read_near_links(reader, fields->links, &style->links);
    }
}

const spg_links_desc *spg_links_read(spg_reader *reader, const spg_node *node) {
    spg_links_fields fields;
    read_switch(reader, node, SPG_FORM_LINKS, fields.all);
    spg_links_desc *desc =
        fields.from || fields.to ? spg_reader_take(reader, 1, sizeof *desc) : NULL;
    if (!desc) {
        return NULL;
    }
    const spg_subject items = reader->subject;
    spg_subject *lines = &reader->subject;
    *lines = (spg_subject){0};
    spg_count_read(reader, fields.count, SPG_MAX_LINKS, "links");
    spg_table_open(reader, fields.data);
    spg_value_read(reader, fields.from, SPG_PLAIN, &desc->from);
    spg_value_read(reader, fields.to, SPG_PLAIN, &desc->to);
    spg_value_read(reader, fields.width, SPG_PLAIN, &desc->width);
    spg_value_read(reader, fields.color, SPG_COLOR, &desc->color);
    desc->count = spg_subject_count(lines, 1, true);
    reader->subject = items;
    return desc->count ? desc : NULL;
}
