#include "scene/table.h"

#include "scene/column.h"
#include "scene/kept.h"
#include "scene/table_cache.h"
#include "scene/value.h"

// The CSV reader gives a column in doubt as an object that states its length.
static uint32_t column_length(const spg_node *column) {
    if (column->type == SPG_NODE_OBJECT) {
        return spg_node_whole(spg_node_member(column, "length"), UINT32_MAX);
    }
    return column->type == SPG_NODE_LIST || spg_node_is_typed_array(column) ? column->count
                                                                            : UINT32_MAX;
}

uint32_t spg_table_row_count(const spg_node *table) {
    return table->type == SPG_NODE_OBJECT && table->count ? column_length(table->children)
                                                          : table->count;
}

static void count_items(spg_reader *reader) {
    spg_subject *subject = &reader->subject;
    const spg_grouping *grouping =
        subject->key && !subject->counted ? spg_grouping_read(reader) : NULL;
    spg_subject_count(subject, grouping ? grouping->count : subject->table.row_count, false);
}

void spg_table_open(spg_reader *reader, const spg_node *data) {
    const spg_node *table = spg_table_fetch(reader, data);
    if (!data || !spg_reader_has_files(reader) || !table) {
        return;
    }
    const bool rows = table->type == SPG_NODE_LIST;
    bool valid = rows || table->type == SPG_NODE_OBJECT;
    const uint32_t count = spg_table_row_count(table);
    for (uint32_t i = 0; valid && i < table->count; i++) {
        const spg_node *child = &table->children[i];
        valid = rows ? child->type == SPG_NODE_OBJECT
                     : column_length(child) == count && count < UINT32_MAX;
    }
    if (!valid) {
        SPG_REFUSE(reader, data, "expected a list of objects, or an object of lists of one length");
        return;
    }
    reader->subject.table = (spg_table){table, count};
    count_items(reader);
}

// An item takes the value of its key's first row, which loses whatever its other rows hold.
static void warn_of_merging(spg_reader *reader, const char *name, const double *values) {
    const spg_table *table = &reader->subject.table;
    const spg_grouping *grouping = table->grouping;
    uint32_t lost = 0;
    for (uint32_t row = 0; grouping && grouping->count < table->row_count && row < table->row_count;
         row++) {
        const uint32_t group = grouping->groups[row];
        lost += group != SPG_NO_GROUP && isfinite(values[row]) &&
                values[row] != values[grouping->first_rows[group]];
    }
    if (lost) {
        SPG_WARN(reader,
                 "column \"%s\": %u rows differ from the first row of their key, which alone "
                 "counts here",
                 name, lost);
    }
}

void spg_column_read(spg_reader *reader, const spg_column_fields *fields, spg_property property,
                     spg_value *value) {
    uint32_t length = 0;
    const double *values = spg_column_map(reader, fields, property, &length);
    if (!values) {
        return;
    }
    count_items(reader);
    const bool resample = spg_node_flag(fields->resample);
    const uint32_t *rows = resample ? NULL : spg_subject_rows(reader);
    const uint32_t count = rows || (resample && length) ? reader->subject.count : length;
    if (rows) {
        warn_of_merging(reader, fields->head->text, values);
    }
    uint32_t filled = 0;
    while (count == length && filled < count && isfinite(values[filled]) &&
           (!rows || rows[filled] == filled)) {
        filled++;
    }
    if (filled == count) {
        value->kind = SPG_VALUE_ARRAY;
        value->data = values;
        value->count = count;
        return;
    }
    double *numbers = spg_value_make_array(reader, count, value);
    uint32_t empty = 0;
    for (uint32_t i = 0; numbers && i < count; i++) {
        const uint32_t row = rows ? rows[i] : spg_resample(i, count, length);
        numbers[i] = row < length && isfinite(values[row]) ? values[row] : NAN;
        value->has_gaps |= isnan(numbers[i]) != 0;
        const spg_member *members = reader->subject.members;
        empty += isnan(numbers[i]) && !(row >= length && members && members[i].leaving);
    }
    if (empty) {
        SPG_WARN(reader, "column \"%s\": %u of %u items are hidden because of empty cells",
                 fields->head->text, empty, count);
    }
}
