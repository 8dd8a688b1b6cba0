#include "scene/table.h"

#include "scene/column.h"
#include "scene/value.h"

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
        numbers[i] = isfinite(number) ? number : NAN;
        empty += !isfinite(number);
    }
    if (empty) {
        value->has_gaps = true;
        SPG_WARN(reader, "column \"%s\": %u of %u items are hidden because of empty cells",
                 fields->head->text, empty, count);
    }
}
