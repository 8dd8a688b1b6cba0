#include "scene/value.h"

#include "base/text.h"
#include "scene/date.h"
#include "scene/formula.h"
#include "scene/names.h"
#include "scene/sample.h"
#include "scene/table.h"

uint32_t spg_frame_read(spg_reader *reader, const spg_node *node, spg_image image) {
    const char *name = spg_node_text(node);
    if (!name) {
        return spg_node_whole(node, 0);
    }
    const int32_t index = spg_image_find_frame(reader->stage, image, name);
    if (index >= 0 || reader->status != SPG_OK) {
        return SPG_MAX(index, 0);
    }
    spg_guess guess = {.word = name};
    for (uint32_t i = 0; (name = spg_image_frame_name(reader->stage, image, i)); i++) {
        spg_guess_offer(&guess, name);
    }
    spg_guess_refuse(reader, node, "frame", &guess);
    return 0;
}

static spg_color read_color(spg_reader *reader, const spg_node *node) {
    const uint32_t tint = spg_node_whole(node, UINT32_MAX);
    spg_color color = 0;
    if (tint <= 0xffffff && tint == node->number) {
        return spg_color_pack(tint, 1);
    }
    if (!spg_color_parse(spg_node_text(node), &color)) {
        spg_reader_expected(reader, node, "a CSS colour or a whole number 0xRRGGBB");
    }
    return color;
}

double spg_scalar_read(spg_reader *reader, const spg_node *node, spg_property property) {
    if (property == SPG_COLOR) {
        return read_color(reader, node);
    }
    if (node->type == SPG_NODE_NUMBER) {
        return node->number;
    }
    if (property == SPG_FRAME && node->type == SPG_NODE_STRING) {
        reader->subject.named = true;
        return spg_frame_read(reader, node, reader->subject.image);
    }
    if (property <= SPG_Y && isfinite(spg_date_or_number(node))) {
        return spg_date_or_number(node);
    }
    if (property > SPG_Y || node->type != SPG_NODE_NULL) {
        spg_reader_expected(reader, node, "a number");
    }
    return NAN;
}

uint32_t spg_subject_count(spg_subject *subject, uint32_t length, bool resample) {
    if (!subject->counted) {
        subject->counted = true;
        subject->count = length;
    }
    return resample && length ? subject->count : length;
}

void spg_count_read(spg_reader *reader, const spg_node *node, uint32_t limit, const char *things) {
    if (node && spg_reader_limit(reader, node, node->number, limit, things)) {
        spg_subject_count(&reader->subject, spg_node_whole(node, 0), false);
    }
}

double *spg_value_make_array(spg_reader *reader, uint32_t count, spg_value *value) {
    double *numbers = spg_reader_take(reader, count, sizeof *numbers);
    value->kind = SPG_VALUE_ARRAY;
    value->data = numbers;
    value->count = numbers ? count : 0;
    return numbers;
}

void spg_value_narrow(spg_value *value, uint32_t first, uint32_t count) {
    const size_t size = value->element == SPG_ELEMENT_DOUBLE ? 8 : 4;
    if (count) {
        value->data = (const char *)value->data + first * (value->stride ? value->stride : size);
    }
    value->count = count;
}

// Reads `count` values from every `stride`th element. A typed array is passed on where it lies if
// the stage can read it so. SPG_PLAIN keeps colours that are packed already as they are.
static void read_list(spg_reader *reader, const spg_node *list, spg_property property,
                      const spg_array_fields *how, spg_value *value) {
    const uint32_t offset = SPG_MIN(spg_node_whole(how->offset, 0), list->count);
    const uint32_t stride = SPG_MIN(spg_node_whole(how->stride, 1), list->count + 1);
    if (stride == 0) {
        spg_reader_expected(reader, how->stride, "a number above 0");
        return;
    }
    const uint32_t length = (uint32_t)(((uint64_t)list->count - offset + stride - 1) / stride);
    const uint32_t count =
        value->kind == SPG_VALUE_PICK
            ? length
            : spg_subject_count(&reader->subject, length, spg_node_flag(how->resample));
    if (list->type >= SPG_NODE_DOUBLES && list->type <= SPG_NODE_UINT32S && count == length) {
        const uint32_t size = list->type == SPG_NODE_DOUBLES ? 8 : 4;
        value->kind = SPG_VALUE_ARRAY;
        value->element = (spg_element)(list->type - SPG_NODE_DOUBLES);
        value->data = count ? (const char *)list->data + (size_t)offset * size : list->data;
        value->count = count;
        value->stride = stride * size;
        value->packed = false;
        return;
    }
    double *numbers = spg_value_make_array(reader, count, value);
    for (uint32_t i = 0; reader->status == SPG_OK && i < count; i++) {
        const uint32_t at = offset + spg_resample(i, count, length) * stride;
        numbers[i] = spg_scalar_read(reader, spg_reader_at(reader, list, at), property);
    }
}

static void read_bounds(spg_reader *reader, const spg_node *list, spg_property property,
                        spg_value *value) {
    if (spg_node_length(list) != 2) {
        spg_reader_expected(reader, list, "a list of two");
        return;
    }
    value->a = spg_scalar_read(reader, spg_reader_at(reader, list, 0), property);
    value->b = spg_scalar_read(reader, spg_reader_at(reader, list, 1), property);
}

// Numbers are the ids of the C interface, where 0 is none.
static uint32_t read_id(const spg_node *node) {
    const char *name = spg_node_text(node);
    const uint32_t id = name ? spg_text_hash(name) : spg_node_whole(node, 0);
    return node && !id ? UINT32_MAX : id;
}

static void read_distance(spg_reader *reader, const spg_node *node,
                          const spg_distance_fields *fields, spg_value *value) {
    double point[2] = {0};
    if (!fields->range) {
        SPG_REFUSE(reader, node, "needs a range");
    }
    spg_form_numbers(reader, fields->head, 2, point);
    read_bounds(reader, fields->range, SPG_PLAIN, value);
    value->kind = SPG_VALUE_DISTANCE;
    value->point = (spg_point){point[0], point[1]};
}

static const spg_array_fields every_element;

static void read_form(spg_reader *reader, const spg_node *node, spg_property property,
                      spg_value *value) {
    union {
        spg_random_fields random; // a pick's are the same, and every form begins with its head
        spg_distance_fields distance;
        spg_array_fields array;
        spg_column_fields column;
        spg_sample_fields sample;
        spg_formula_fields formula;
    } fields;
    const spg_form form = spg_form_of_value(reader, node);
    if (form == SPG_FORM_COUNT || !spg_form_read(reader, node, form, fields.array.all)) {
        return;
    }
    const spg_node *head = fields.array.head;
    if (!head) {
        SPG_REFUSE(reader, node, "the value is null");
        return;
    }
    switch (form) {
    case SPG_FORM_RANDOM:
        read_bounds(reader, head, property, value);
        value->kind = SPG_VALUE_RANDOM;
        value->id = read_id(fields.random.id);
        break;
    case SPG_FORM_PICK:
        value->kind = SPG_VALUE_PICK; // so that its length is not taken for the items' count
        read_list(reader, head, property, &every_element, value);
        value->kind = SPG_VALUE_PICK;
        value->id = read_id(fields.random.id);
        break;
    case SPG_FORM_SPREAD:
        read_bounds(reader, head, property, value);
        value->kind = SPG_VALUE_SPREAD;
        break;
    case SPG_FORM_DISTANCE:
        read_distance(reader, node, &fields.distance, value);
        break;
    case SPG_FORM_PACKED:
        if (property != SPG_COLOR) {
            SPG_REFUSE(reader, node, "only color can be packed");
        } else if (head->type == SPG_NODE_NUMBER) {
            value->a = head->number;
        } else {
            read_list(reader, head, SPG_PLAIN, &every_element, value);
        }
        value->packed = true;
        break;
    case SPG_FORM_ARRAY:
        read_list(reader, head, property, &fields.array, value);
        break;
    case SPG_FORM_FORMULA:
        spg_formula_read_value(reader, node, property, value);
        break;
    case SPG_FORM_COLUMN:
        spg_column_read(reader, &fields.column, property, value);
        break;
    default:
        spg_sample_read(reader, &fields.sample, property, value);
    }
}

void spg_value_read(spg_reader *reader, const spg_node *node, spg_property property,
                    spg_value *value) {
    spg_subject *subject = &reader->subject;
    if (!node || reader->status != SPG_OK) {
        return;
    }
    subject->named = false;
    subject->positioned |= property <= SPG_Y;
    value->kind = SPG_VALUE_CONSTANT;
    value->packed = property == SPG_COLOR;
    if (node->type == SPG_NODE_OBJECT) {
        read_form(reader, node, property, value);
    } else if (node->type == SPG_NODE_LIST || spg_node_is_typed_array(node)) {
        read_list(reader, node, property, &every_element, value);
    } else {
        value->a = spg_scalar_read(reader, node, property);
    }
}
