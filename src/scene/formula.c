#include "scene/formula.h"

#include "scene/range.h"
#include "scene/value.h"

static void read_range(spg_reader *reader, const spg_node *node, spg_property property,
                       spg_formula *formula) {
    const spg_range range = spg_range_read(reader, node, property);
    spg_color *colors = spg_reader_take(reader, range.count, sizeof *colors);
    for (uint32_t i = 0; colors && range.is_color && i < range.count; i++) {
        colors[i] = (spg_color)range.stops[i];
    }
    formula->range_count = range.count;
    formula->range = range.is_color ? NULL : range.stops;
    formula->colors = range.is_color ? colors : NULL;
}

// NOLINTBEGIN(misc-no-recursion): bounded by SPG_MAX_FORMULA_LETS
void spg_formula_read(spg_reader *reader, const spg_node *node, spg_property property,
                      spg_formula *formula) {
    spg_formula_fields fields;
    reader->subject.positioned |= property <= SPG_Y;
    formula->text = spg_node_text(node);
    if (spg_node_member(node, "formula")) {
        spg_form_read(reader, node, SPG_FORM_FORMULA, fields.all);
        formula->text = spg_node_text(fields.head);
        formula->lets = spg_lets_read(reader, fields.let, &formula->let_count);
        if (fields.range) {
            read_range(reader, fields.range, property, formula);
        }
    } else if (!formula->text) {
        spg_let *let = spg_reader_take(reader, 1, sizeof *let);
        *formula = (spg_formula){"value", let, 1};
        if (let) {
            let->name = formula->text;
            spg_value_read(reader, node, SPG_PLAIN, &let->value);
        }
    }
}

// Nested ones count together, since a few params could otherwise stand for billions of names.
const spg_let *spg_lets_read(spg_reader *reader, const spg_node *object, uint32_t *count) {
    const uint32_t given = object ? object->count : 0;
    const bool outermost = reader->let_count == 0;
    reader->let_count += given;
    spg_reader_limit(reader, object, reader->let_count, SPG_MAX_FORMULA_LETS, "names");
    spg_let *lets = spg_reader_take(reader, given, sizeof *lets);
    for (uint32_t i = 0; reader->status == SPG_OK && i < given; i++) {
        const spg_node *member = spg_reader_resolve(reader, &object->children[i]);
        if (member->type == SPG_NODE_NULL) {
            continue;
        }
        spg_let *let = &lets[(*count)++];
        let->name = object->children[i].name;
        if (member->type == SPG_NODE_BOOLEAN) {
            let->value = spg_value_constant(member->count);
        } else if (member->type == SPG_NODE_STRING) {
            spg_formula_read_value(reader, member, SPG_PLAIN, &let->value);
        } else {
            spg_value_read(reader, member, SPG_PLAIN, &let->value);
        }
    }
    reader->let_count = outermost ? 0 : reader->let_count;
    return lets;
}

void spg_formula_read_value(spg_reader *reader, const spg_node *node, spg_property property,
                            spg_value *value) {
    spg_formula *formula = spg_reader_take(reader, 1, sizeof *formula);
    if (formula) {
        spg_formula_read(reader, node, property, formula);
    }
    *value = spg_value_formula(formula);
}
// NOLINTEND(misc-no-recursion)

spg_status spg_scene_set_track(spg_stage *stage, const spg_scene_host *host, spg_track track,
                               const spg_node *constants) {
    spg_reader state;
    spg_reader *reader = &state;
    uint32_t count = 0;
    if (!spg_reader_begin(reader, stage, host)) {
        return SPG_ERROR_INVALID;
    }
    if (constants && constants->type != SPG_NODE_OBJECT) {
        spg_reader_expected(reader, constants, "an object");
    }
    const spg_let *lets =
        spg_lets_read(reader, reader->status == SPG_OK ? constants : NULL, &count);
    (void)SPG_CALL(reader, constants, spg_track_set(stage, track, lets, count));
    return spg_reader_end(reader, constants);
}
