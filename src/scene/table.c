#include "scene/table.h"

#include "scene/column.h"
#include "scene/value.h"
#include "stage/services.h"

// The CSV reader gives a column in doubt as an object that states its length.
static uint32_t column_length(const spg_node *column) {
    return spg_node_is(column, SPG_NODE_OBJECT)
               ? spg_node_whole(spg_node_member(column, "length"), UINT32_MAX)
           : column->type >= SPG_NODE_LIST && column->type <= SPG_NODE_BYTES ? column->count
                                                                             : UINT32_MAX;
}

void spg_table_open(spg_reader *reader, const spg_node *data) {
    const spg_node *table = spg_reader_file(reader, data, SPG_FILE_TABLE);
    if (!data || !spg_reader_has_files(reader) || !table) {
        return;
    }
    const bool rows = table->type == SPG_NODE_LIST;
    bool valid = rows || table->type == SPG_NODE_OBJECT;
    const uint32_t count =
        rows || !valid || !table->count ? table->count : column_length(table->children);
    for (uint32_t i = 0; valid && i < table->count; i++) {
        const spg_node *child = &table->children[i];
        valid = rows ? child->type == SPG_NODE_OBJECT
                     : column_length(child) == count && count < UINT32_MAX;
    }
    if (!valid) {
        SPG_REFUSE(reader, data, "expected a list of objects, or an object of lists of one length");
        return;
    }
    reader->subject.table = table;
    reader->subject.row_count = count;
    spg_subject_count(&reader->subject, count, false);
}

// Marks the item, and returns a value that the stage accepts in place of its empty cell.
static double stand_in(spg_reader *reader, spg_property property, uint32_t item) {
    spg_subject *subject = &reader->subject;
    const bool unseen = property <= SPG_SCALE && property != SPG_ROTATION && property != SPG_FRAME;
    if (!subject->empty) {
        subject->empty = spg_reader_take(reader, subject->count, 1);
    }
    if (subject->empty && item < subject->count) {
        subject->empty[item] =
            SPG_MAX(subject->empty[item], unseen ? SPG_EMPTY_UNSEEN : SPG_EMPTY_SEEN);
    }
    if (property <= SPG_Y) {
        return NAN;
    }
    return property == SPG_PLAIN; // a speed must be above 0
}

void spg_column_read(spg_reader *reader, const spg_column_fields *fields, spg_property property,
                     spg_value *value) {
    uint32_t length = 0;
    const double *rows = spg_column_map(reader, fields, property, &length);
    const uint32_t count =
        spg_subject_count(&reader->subject, length, spg_node_flag(fields->resample));
    uint32_t filled = 0;
    while (rows && count == length && filled < count && isfinite(rows[filled])) {
        filled++;
    }
    if (filled == count) {
        value->kind = SPG_VALUE_ARRAY;
        value->data = rows;
        value->count = count;
        return;
    }
    double *numbers = spg_value_make_array(reader, count, value);
    uint32_t empty = 0;
    for (uint32_t i = 0; rows && numbers && i < count; i++) {
        const double number = rows[spg_resample(i, count, length)];
        numbers[i] = isfinite(number) ? number : stand_in(reader, property, i);
        empty += !isfinite(number);
    }
    if (empty) {
        SPG_WARN(reader, "column \"%s\": %u of %u items are hidden because of empty cells",
                 fields->head->text, empty, count);
    }
}

void spg_table_prepare_hiding(spg_reader *reader, spg_target target) {
    if (reader->subject.empty && target.items.layer.id.generation) {
        (void)SPG_CALL(reader, NULL,
                       spg_layer_reserve_positions(reader->stage, target.items.layer));
    }
}

void spg_table_hide(spg_reader *reader, spg_target target, spg_emptiness least) {
    const spg_subject *subject = &reader->subject;
    if (!subject->empty) {
        return;
    }
    spg_values nowhere = {0};
    nowhere.x = nowhere.y = spg_value_constant(NAN);
    for (uint32_t i = 0; reader->status == SPG_OK && i < subject->count; i++) {
        spg_items item = spg_items_at(target.items, i);
        if (subject->empty[i] < least ||
            (target.kind == SPG_TARGET_LAYER &&
             spg_layer_item(reader->stage, target.items.layer, i, &item) != SPG_OK)) {
            continue;
        }
        const spg_status status = spg_target_set(reader->stage, spg_target_items(item), &nowhere);
        spg_reader_note(reader, NULL, status == SPG_ERROR_STALE ? SPG_OK : status);
    }
}
