#include "tracks/columns.h"

#include "tracks/length.h"
#include "tracks/sample.h"

// Columns are counted here from TRACK_COLUMN_RELEASED, if the instance has that one.
static uint32_t first_column(const spg_instance *instance) {
    return instance->state & TRACK_HAS_RELEASED ? TRACK_COLUMN_RELEASED : 0;
}

static uint32_t column_count(const spg_instance *instance) {
    return instance->timing_columns + instance->from_columns + instance->feed_count -
           first_column(instance);
}

static uint64_t texel_count(const spg_instance *instance) {
    return ((uint64_t)column_count(instance) * instance->stride + 3) / 4;
}

void spg_columns_free(spg_timeline *timeline, const spg_instance *instance) {
    if (instance->columns) {
        spg_records_give(&timeline->records, instance->columns, (uint32_t)texel_count(instance));
    }
}

uint32_t *spg_columns_edit(spg_timeline *timeline, const spg_instance *instance, uint32_t column,
                           uint32_t item, uint32_t count) {
    SPG_ASSERT(column - first_column(instance) < column_count(instance));
    SPG_ASSERT(item >= instance->first && item + count <= instance->first + instance->stride);
    return spg_words_edit(&timeline->records.words, timeline->memory,
                          spg_instance_address(instance, column, item), count);
}

uint32_t spg_columns_of_from(const spg_instance *instance, uint32_t property) {
    const uint32_t before = (1U << property) - 1;
    return instance->timing_columns + (uint32_t)__builtin_popcount(instance->properties & before) +
           (uint32_t)__builtin_popcount(instance->precise & before);
}

// Moves an instance's columns to a block of the shape that `wanted` describes.
static spg_status reshape(spg_timeline *timeline, uint32_t index, spg_instance wanted) {
    spg_instance *instance = spg_instance_at(timeline, index);
    SPG_TRY(spg_records_take(&timeline->records, texel_count(&wanted), &wanted.columns));
    for (uint32_t i = 0; instance->columns && i < column_count(instance); i++) {
        const uint32_t column = first_column(instance) + i;
        memcpy(spg_columns_edit(timeline, &wanted, column, wanted.first, wanted.count),
               spg_columns_at(timeline, instance, column, wanted.first),
               wanted.count * sizeof(uint32_t));
    }
    spg_columns_free(timeline, instance);
    *instance = wanted;
    spg_instance_publish(timeline, index);
    return SPG_OK;
}

spg_status spg_columns_reserve(spg_timeline *timeline, uint32_t index, uint32_t count) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    if (count <= instance->stride || column_count(instance) == 0) {
        return SPG_OK;
    }
    spg_instance wanted = *instance;
    wanted.stride = SPG_MAX(count, instance->stride * 2);
    return reshape(timeline, index, wanted);
}

spg_status spg_columns_add_released(spg_timeline *timeline, uint32_t index) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    if (instance->state & TRACK_HAS_RELEASED) {
        return SPG_OK;
    }
    spg_instance wanted = *instance;
    wanted.state |= TRACK_HAS_RELEASED;
    SPG_TRY(reshape(timeline, index, wanted));
    spg_fill_words(spg_columns_edit(timeline, instance, TRACK_COLUMN_RELEASED, instance->first,
                                    instance->count),
                   instance->count, 0, 0);
    return SPG_OK;
}

// Each item's distance from a point, as a share of the farthest item's. Shares are left in `words`.
static void measure_distances(const spg_timeline *timeline, const spg_selection *selection,
                              spg_point point, uint32_t *words) {
    spg_scope scope;
    spg_batch batch;
    spg_scope_of_set(&scope, timeline, selection->set);
    spg_batch_begin(&batch, selection->first, selection->first + selection->count);
    float farthest = 0;
    spg_row row = spg_selection_begin(selection);
    for (uint32_t *word = words; spg_batch_next(&batch, timeline->evaluator, &scope);) {
        for (uint32_t i = 0; i < batch.count; i++) {
            const double x = spg_batch_number(&batch, PROPERTY_X, i) - point.x;
            const double y = spg_batch_number(&batch, PROPERTY_Y, i) - point.y;
            float distance = (float)sqrt(x * x + y * y);
            distance = distance < INFINITY && spg_selection_step(selection, batch.first + i, &row)
                           ? distance
                           : 0;
            farthest = SPG_MAX(farthest, distance);
            *word++ = spg_float_bits(distance);
        }
    }
    for (uint32_t i = 0; farthest > 0 && i < selection->count; i++) {
        words[i] = spg_float_bits(spg_bits_float(words[i]) / farthest);
    }
}

static void widen(spg_instance *instance, const spg_interval *run) {
    instance->start = SPG_MIN(instance->start, run->start);
    instance->last_start = SPG_MAX(instance->last_start, run->start);
    instance->period = SPG_MAX(instance->period, run->period);
    if (!(instance->state & TRACK_STOPPED)) {
        instance->cover = SPG_MAX(instance->cover, run->cover);
    }
}

static double least_of(const spg_selection *selection, const uint32_t *words) {
    double least = INFINITY;
    spg_row row = spg_selection_begin(selection);
    for (uint32_t i = 0; i < selection->count; i++) {
        const double number = spg_bits_float(words[i]);
        least = spg_selection_step(selection, selection->first + i, &row) && number < least ? number
                                                                                            : least;
    }
    return least;
}

static void store_duration(uint32_t *words, size_t stride, const spg_timing *timing,
                           double duration) {
    const bool lasts = duration > 0; // which a missing one does not
    words[TRACK_COLUMN_LENGTH * stride] =
        spg_float_bits(lasts ? (float)(duration / timing->duration) : 0);
    words[TRACK_COLUMN_REST * stride] =
        lasts ? (uint32_t)(duration / (duration + timing->rest) * PHASE_ONE) : 0;
}

// A distance or a formula needs a number worked out for each item first. Feed k keeps those in
// column k for the moment, and each item's are read before its timing is written over them.
static void fill_timing(spg_timeline *timeline, spg_instance *instance,
                        const spg_selection *selection, const spg_timing *given,
                        spg_reading reading) {
    spg_timing own = *given;
    const spg_timing *timing = &own;
    const size_t stride = instance->stride;
    uint32_t *words = NULL;
    for (uint32_t column = instance->timing_columns; column-- > 0;) {
        words = spg_columns_edit(timeline, instance, column, selection->first, selection->count);
    }
    uint32_t measuring = 0;
    for (size_t i = 0; i < SPG_TIMING_FEEDS; i++) {
        const spg_feed *feed = &timing->feeds[i];
        if (spg_feed_is(feed, SPG_VALUE_DISTANCE)) {
            measure_distances(timeline, selection, feed->value->point, words + i * stride);
        } else if (spg_feed_is(feed, SPG_VALUE_FORMULA)) {
            spg_values_write(timeline, selection, feed, reading, words + i * stride);
            own.warm_at +=
                feed->rule == SPG_RULE_TIME ? least_of(selection, words + i * stride) : 0;
        } else {
            continue;
        }
        measuring |= 1U << i;
    }
    spg_row row = spg_selection_begin(selection);
    for (uint32_t item = 0; item < selection->count; item++, words++) {
        if (!spg_selection_step(selection, selection->first + item, &row)) {
            continue;
        }
        spg_row rows[SPG_TIMING_FEEDS] = {row, row, row, row};
        for (size_t i = 0; measuring >> i; i++) {
            rows[i].measured = measuring >> i & 1 ? spg_bits_float(words[i * stride]) : 0;
        }
        const spg_interval run = spg_timing_interval(timing, rows);
        if (isnan(run.start)) {
            words[stride] = MISSING_START;
        } else {
            widen(instance, &run);
            spg_store_ticks(words, stride, run.start);
        }
        if (instance->timing_columns > TRACK_COLUMN_RATE) {
            spg_store_rate(words + TRACK_COLUMN_RATE * stride, stride, run.period);
        }
        if (instance->timing_columns > TRACK_COLUMN_LENGTH) {
            store_duration(words, stride, timing, spg_timing_duration(timing, rows));
        }
    }
}

void spg_columns_fill(spg_timeline *timeline, uint32_t index, const spg_selection *selection,
                      const spg_timing *timing, const spg_feed *feeds, spg_reading reading) {
    spg_instance *instance = spg_instance_at(timeline, index);
    const uint32_t first = selection->first;
    const uint32_t count = selection->count;
    if (instance->state & TRACK_HAS_RELEASED) {
        spg_fill_words(spg_columns_edit(timeline, instance, TRACK_COLUMN_RELEASED, first, count),
                       count, instance->released, 0);
    }
    if (instance->state & TRACK_CANCELLED) {
        return; // it shows only the base
    }
    const double start = instance->start;
    if (instance->timing_columns && count) {
        fill_timing(timeline, instance, selection, timing, reading);
    } else if (!instance->timing_columns && instance->last_start == -INFINITY) {
        spg_row row = spg_selection_begin(selection);
        if (count) {
            spg_selection_step(selection, first, &row);
        }
        const spg_interval run = spg_timing_interval(timing, (spg_row[]){row, row, row, row});
        widen(instance, &run);
    }
    if (instance->start != start || start == INFINITY) {
        spg_store_ticks(spg_instance_edit_record(timeline, index)->start, 1, instance->start);
    }
    spg_length_cover(timeline, instance);
    const uint32_t first_feed = instance->timing_columns + instance->from_columns;
    for (uint32_t i = 0; i < instance->feed_count; i++) {
        spg_values_write(timeline, selection, &feeds[i], reading,
                         spg_columns_edit(timeline, instance, first_feed + i, first, count));
    }
}

// Items at one speed all take as long as the last to start. With speeds of their own, the end of
// the whole track has to serve.
double spg_columns_item_end(const spg_timeline *timeline, uint32_t index, uint32_t item) {
    const spg_instance *instance = spg_instance_at(timeline, index);
    if (instance->timing_columns != TRACK_COLUMN_RATE || instance->state & TRACK_STOPPED) {
        return spg_instance_finish(instance);
    }
    const double start = spg_load_ticks(
        spg_columns_at(timeline, instance, TRACK_COLUMN_START, item), instance->stride);
    return spg_instance_finish(instance) - SPG_MAX(instance->last_start - start, 0);
}

void spg_columns_compact(spg_timeline *timeline, uint32_t index) {
    spg_instance *instance = spg_instance_at(timeline, index);
    for (uint32_t i = 0; i < column_count(instance); i++) {
        spg_set_squeeze(instance->set,
                        spg_columns_edit(timeline, instance, first_column(instance) + i,
                                         instance->first, instance->count),
                        instance->first, instance->count);
    }
    const uint32_t end = spg_set_new_index(instance->set, instance->first + instance->count);
    instance->first = spg_set_new_index(instance->set, instance->first);
    instance->count = end - instance->first;
    if (instance->columns) {
        spg_instance_publish(timeline, index);
    }
}
