// Items share one list of times, with an array of values at each, while that is about as large as
// the table. Where each item has times of its own, it gets keys of its own.
#include "scene/series.h"

#include "scene/column.h"
#include "scene/kept.h"
#include "scene/range.h"
#include "scene/sort.h"
#include "scene/value.h"
#include "stage/services.h"

enum {
    MOST_VALUES_A_ROW = 8, // in shared keys
    FREE_VALUES = 1 << 16,
};

struct spg_series {
    const spg_series *older; // of the same call
    const spg_node *description;
    const double *times; // of each row
    uint32_t *rows;      // by item, and then by time
    uint32_t *starts;    // where each item's begin among those, and then where the last's end
    double *moments;     // the distinct times, rising
    uint32_t item_count, moment_count;
    bool even;
    const double *values[SPG_PROPERTY_COUNT]; // of each row
};

// For each row, its item's place in the subject, or the number of items if it has none.
static const uint32_t *find_items(spg_reader *reader, uint32_t row_count) {
    const uint32_t count = reader->subject.count;
    const spg_grouping *grouping = spg_grouping_read(reader);
    const spg_member *members = spg_subject_members(reader);
    uint32_t *places =
        spg_reader_take(reader, grouping ? grouping->count : 0, sizeof *places); // plus 1
    uint32_t *items = spg_reader_take(reader, row_count, sizeof *items);
    spg_subject_rows(reader); // which warns of keys that match no item
    if (!grouping || !items) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t group = spg_grouping_find(grouping, members[i].key, i);
        if (group != SPG_NO_GROUP) {
            places[group] = i + 1;
        }
    }
    for (uint32_t row = 0; row < row_count; row++) {
        const uint32_t group = grouping->groups[row];
        items[row] = group != SPG_NO_GROUP && places[group] ? places[group] - 1 : count;
    }
    return items;
}

// `order` is `count` rows by time. Counts each item's and then deals them out.
static void deal_rows(spg_reader *reader, spg_series *series, const uint32_t *order, uint32_t count,
                      const uint32_t *items) {
    uint32_t *ends = series->starts + 1;
    for (uint32_t i = 0; i < count; i++) {
        ends[items[order[i]] + 1]++;
    }
    for (uint32_t item = 0; item < series->item_count; item++) {
        ends[item + 1] += ends[item];
    }
    for (uint32_t i = 0; i < count; i++) {
        const double time = series->times[order[i]];
        series->rows[ends[items[order[i]]]++] = order[i];
        if (!i || time != series->moments[series->moment_count - 1]) {
            series->moments[series->moment_count++] = time;
        }
    }
    uint32_t repeats = 0;
    const uint32_t *first = NULL;
    for (const uint32_t *row = series->rows; row + 1 < series->rows + count; row++) {
        if (items[row[0]] == items[row[1]] && series->times[row[0]] == series->times[row[1]]) {
            first = repeats++ ? first : row;
        }
    }
    if (repeats) {
        SPG_WARN(
            reader,
            "time: %u rows replace another of the same key and time, as data row %u does row %u",
            repeats, first[1] + 1, first[0] + 1);
    }
}

static const double *read_column(spg_reader *reader, const spg_node *node, spg_property property,
                                 const char *fate) {
    spg_column_fields fields;
    uint32_t count = 0;
    if (!spg_form_read(reader, node, SPG_FORM_COLUMN, fields.all) || !fields.head) {
        SPG_REFUSE(reader, node, "needs a column");
        return NULL;
    }
    const double *values = spg_column_map(reader, &fields, property, &count);
    uint32_t empty = 0;
    for (uint32_t row = 0; values && row < count; row++) {
        empty += !isfinite(values[row]);
    }
    if (empty) {
        SPG_WARN(reader, "column \"%s\": %u of %u cells are empty, and %s", fields.head->text,
                 empty, count, fate);
    }
    return values;
}

spg_series *spg_series_read(spg_reader *reader, const spg_node *description, const spg_node *time) {
    spg_subject *subject = &reader->subject;
    if (!time) {
        return NULL;
    }
    if (!subject->key) {
        SPG_REFUSE(reader, time, "needs a layer with a key, which tells whose rows are whose");
    }
    const uint32_t row_count = subject->table.row_count;
    spg_series made = {subject->series, description,
                       read_column(reader, time, SPG_PLAIN, "their rows are left out"),
                       .item_count = subject->count};
    const uint32_t *items = reader->status == SPG_OK ? find_items(reader, row_count) : NULL;
    uint32_t *order = spg_reader_take(reader, row_count, sizeof *order);
    made.rows = spg_reader_take(reader, row_count, sizeof *made.rows);
    made.starts = spg_reader_take(reader, (size_t)made.item_count + 2, sizeof *made.starts);
    made.moments = spg_reader_take(reader, (size_t)row_count + 1, sizeof *made.moments);
    spg_series *series = spg_reader_take(reader, 1, sizeof made);
    if (!series || !items || !made.times) {
        return NULL;
    }
    uint32_t count = 0;
    for (uint32_t row = 0; row < row_count; row++) {
        order[count] = row;
        count += items[row] < made.item_count && isfinite(made.times[row]);
    }
    spg_sort_by(reader, order, count, made.times);
    deal_rows(reader, &made, order, count, items);
    made.moment_count = SPG_MAX(made.moment_count, 1);
    made.even =
        made.moment_count <= SPG_MAX_KEYS && (double)made.moment_count * made.item_count <=
                                                 (double)MOST_VALUES_A_ROW * count + FREE_VALUES;
    *series = made;
    subject->series = series;
    return series;
}

// An item's value at each of some rising times, `stride` apart in `to`. It lies between the item's
// nearest rows that have one, and is NaN where there is none on either side.
static void bridge(const spg_series *series, spg_property property, uint32_t item,
                   const double *times, uint32_t count, double *to, size_t stride) {
    const double *values = series->values[property];
    const uint32_t *next = series->rows + series->starts[item];
    const uint32_t *end = series->rows + series->starts[item + 1];
    uint32_t last = SPG_NO_ROW;
    for (uint32_t i = 0; i < count; i++, to += stride) {
        for (; next < end && (series->times[*next] <= times[i] || !isfinite(values[*next]));
             next++) {
            last = isfinite(values[*next]) ? *next : last;
        }
        const double passed = last == SPG_NO_ROW ? NAN : times[i] - series->times[last];
        *to = passed == 0 ? values[last] : NAN;
        if (passed > 0 && next < end) {
            const spg_range between = {(double[]){values[last], values[*next]}, 2,
                                       property == SPG_COLOR};
            *to = spg_range_at(
                &between,
                property == SPG_FRAME ? 0 : passed / (series->times[*next] - series->times[last]));
        }
    }
}

// `values` holds an array of `count` for each key.
static void fill_keys(spg_key *keys, spg_channel *channel, const double *times,
                      const double *values, uint32_t count) {
    for (uint32_t i = 0; i < channel->key_count; i++) {
        keys[i] = (spg_key){times[i], spg_value_doubles(values + (size_t)i * count, count)};
        keys[i].value.packed = channel->property == SPG_COLOR;
        keys[i].value.has_gaps = true;
        keys[i].ease.name = channel->property == SPG_FRAME ? "step-end" : NULL;
    }
    channel->keys = keys;
}

void spg_series_read_keys(spg_reader *reader, spg_series *series, const spg_node *value,
                          spg_channel *channel) {
    series->values[channel->property] =
        read_column(reader, value, channel->property, "are bridged where they lie between others");
    if (!series->even) {
        return;
    }
    const uint32_t count = series->moment_count;
    spg_key *keys = spg_reader_take(reader, count, sizeof *keys);
    double *values = spg_reader_take(reader, (size_t)count * series->item_count, sizeof *values);
    for (uint32_t item = 0; values && item < series->item_count; item++) {
        bridge(series, channel->property, item, series->moments, count, values + item,
               series->item_count);
    }
    if (values) {
        channel->key_count = count;
        fill_keys(keys, channel, series->moments, values, series->item_count);
    }
}

const spg_series *spg_series_find_uneven(const spg_reader *reader, const spg_node *description) {
    const spg_series *series = reader->subject.series;
    while (series && (series->even || series->description != description)) {
        series = series->older;
    }
    return series;
}

// An item's own times, and the first and the last of all, at which it may have no value.
static uint32_t list_times(const spg_series *series, uint32_t item, double *times) {
    uint32_t count = 0;
    times[count++] = series->moments[0];
    for (uint32_t at = series->starts[item]; at <= series->starts[item + 1]; at++) {
        times[count] = at < series->starts[item + 1] ? series->times[series->rows[at]]
                                                     : series->moments[series->moment_count - 1];
        count += times[count] > times[count - 1];
    }
    return count;
}

// One item's part of a value that is given for all.
static void narrow(spg_reader *reader, const spg_series *series, spg_value *value, uint32_t item) {
    if (value->kind == SPG_VALUE_ARRAY && value->count == series->item_count) {
        spg_value_narrow(value, item, 1);
    } else if (value->kind > SPG_VALUE_PICK) {
        SPG_REFUSE(reader, series->description,
                   "items with times of their own can be staggered only by a column, an array or "
                   "at random");
    }
}

spg_track spg_series_create(spg_reader *reader, const spg_series *series, spg_target target,
                            const spg_track_desc *desc) {
    size_t room = 0;
    for (uint32_t item = 0; item < series->item_count; item++) {
        room = SPG_MAX(room, series->starts[item + 1] - series->starts[item] + 2);
    }
    const spg_member *members = spg_subject_members(reader);
    double *times = spg_reader_take(reader, room * (desc->channel_count + 1), sizeof *times);
    spg_key *keys = spg_reader_take(reader, room * desc->channel_count, sizeof *keys);
    spg_channel *channels = spg_reader_take(reader, desc->channel_count, sizeof *channels);
    spg_track whole = {0};
    for (uint32_t item = 0; reader->status == SPG_OK && item < series->item_count; item++) {
        const uint32_t count = list_times(series, item, times);
        spg_track_desc own = *desc;
        own.channels = channels;
        for (size_t i = 0; i < desc->channel_count; i++) {
            channels[i] = desc->channels[i];
            if (!channels[i].keys && series->values[channels[i].property]) {
                double *values = times + room * (i + 1);
                channels[i].key_count = count;
                bridge(series, channels[i].property, item, times, count, values, 1);
                fill_keys(keys + room * i, &channels[i], times, values, 1);
            }
        }
        spg_value *const timing[] = {&own.start, &own.delay, &own.speed, &own.duration};
        for (size_t i = 0; i < SPG_COUNT_OF(timing); i++) {
            narrow(reader, series, timing[i], item);
        }
        const spg_target one = spg_target_selection(target.items.layer, &members[item].number, 1);
        (void)SPG_CALL(reader, series->description,
                       spg_track_extend(reader->stage, one, &own, &whole));
    }
    if (reader->status != SPG_OK && whole.id.generation) {
        spg_track_cancel(reader->stage, whole);
    }
    return whole;
}
