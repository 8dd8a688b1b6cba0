#include "stage/table.h"

#include "stage/batch.h"
#include "stage/group.h"

static uint32_t column_count(const spg_part *part) {
    return part->timing_columns + part->origin_columns + part->source_count;
}

static uint64_t texel_count(const spg_part *part, uint32_t stride) {
    return ((uint64_t)column_count(part) * stride + 3) / 4;
}

void spg_table_free(spg_world *world, spg_part *part) {
    if (part->table) {
        spg_records_give(&world->records, part->table, (uint32_t)texel_count(part, part->stride));
    }
}

uint32_t *spg_table_edit(spg_world *world, const spg_part *part, uint32_t column, uint32_t first,
                         uint32_t count) {
    return spg_words_edit(&world->records.words, world->memory,
                          part->table * 4 + column * part->stride + first - part->first, count);
}

spg_status spg_table_reserve(spg_world *world, uint32_t index, uint32_t count) {
    spg_part *part = spg_part_at(world, index);
    if (count <= part->stride || column_count(part) == 0) {
        return SPG_OK;
    }
    spg_part old = *part;
    const uint32_t stride = SPG_MAX(count, old.stride * 2);
    SPG_TRY(spg_records_take(&world->records, texel_count(part, stride), &part->table));
    part->stride = stride;
    for (uint32_t column = 0; old.table && column < column_count(part); column++) {
        memcpy(spg_table_edit(world, part, column, part->first, part->count),
               spg_records_at(&world->records, old.table) + (size_t)column * old.stride,
               part->count * sizeof(uint32_t));
    }
    spg_table_free(world, &old);
    spg_part_publish(world, index);
    return SPG_OK;
}

// Leaves each item's distance from the point in `words`, and gives the greatest.
static float measure(spg_world *world, const spg_selection *selection, spg_point point,
                     uint32_t *words) {
    spg_scope scope;
    spg_scope_of_set(&scope, world, selection->set);
    point.x -= selection->set->origin[0];
    point.y -= selection->set->origin[1];
    float farthest = 0;
    spg_batch batch = {selection->first, selection->first + selection->count};
    while (spg_batch_next(&batch, world, &scope)) {
        for (uint32_t i = 0; i < batch.count; i++) {
            const double x = spg_bits_float(batch.values[PROPERTY_X][i]) - point.x;
            const double y = spg_bits_float(batch.values[PROPERTY_Y][i]) - point.y;
            float distance = (float)sqrt(x * x + y * y);
            distance =
                distance < INFINITY && spg_set_has(selection->set, batch.first + i) ? distance : 0;
            farthest = SPG_MAX(farthest, distance);
            *words++ = spg_float_bits(distance);
        }
    }
    return farthest;
}

static void widen(spg_part *part, const spg_interval *run) {
    spg_interval *all = &part->interval;
    all->start = SPG_MIN(all->start, run->start);
    all->period = SPG_MAX(all->period, run->period);
    part->last_start = SPG_MAX(part->last_start, run->start);
    if (!(part->state & TRACK_STOPPED)) {
        all->end = SPG_MAX(all->end, run->end);
        all->cover = SPG_MAX(all->cover, run->cover);
    }
}

// Until an item's timing is written, its timing columns hold its distances.
static void fill_timing(spg_world *world, spg_part *part, const spg_selection *selection,
                        const spg_timing *timing) {
    const spg_source *sources[] = {&timing->start, &timing->delay, &timing->speed};
    uint32_t *words = NULL;
    for (uint32_t column = part->timing_columns; column-- > 0;) {
        words = spg_table_edit(world, part, column, selection->first, selection->count);
    }
    float farthest[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        if (sources[i]->value.kind == SPG_VALUE_DISTANCE) {
            farthest[i] =
                measure(world, selection, sources[i]->value.point, words + i * part->stride);
        }
    }
    spg_row row = spg_selection_begin(selection);
    for (uint32_t item = 0; item < selection->count; item++, words++) {
        if (!spg_selection_step(selection, selection->first + item, &row)) {
            continue;
        }
        spg_row rows[3] = {row, row, row};
        for (size_t i = 0; i < 3; i++) {
            if (farthest[i] > 0) {
                rows[i].distance = spg_bits_float(words[i * part->stride]) / farthest[i];
            }
        }
        const spg_interval run = spg_timing_interval(timing, rows);
        widen(part, &run);
        spg_store_ticks(words, part->stride, run.start);
        if (part->timing_columns > 2) {
            spg_store_rate(words + (size_t)2 * part->stride, part->stride, run.period);
        }
    }
}

void spg_table_fill(spg_world *world, uint32_t index, const spg_selection *selection,
                    const spg_timing *timing, const spg_source *sources) {
    spg_part *part = spg_part_at(world, index);
    if (part->state & TRACK_RELEASED) {
        return;
    }
    if (part->timing_columns && selection->count) {
        fill_timing(world, part, selection, timing);
    } else if (!part->timing_columns && part->last_start == -INFINITY) {
        spg_row row = spg_selection_begin(selection);
        if (selection->count) {
            spg_selection_step(selection, selection->first, &row);
        }
        const spg_interval run = spg_timing_interval(timing, (spg_row[]){row, row, row});
        widen(part, &run);
        spg_store_ticks(spg_part_texels(world, index) + 1, 1, run.start);
    }
    spg_group_cover(world, spg_group_at(world, part->group), &part->interval);
    const uint32_t first_column = part->timing_columns + part->origin_columns;
    for (uint32_t i = 0; i < part->source_count; i++) {
        spg_selection_write(
            selection, &sources[i],
            spg_table_edit(world, part, first_column + i, selection->first, selection->count));
    }
}

void spg_table_compact(spg_world *world, uint32_t index) {
    spg_part *part = spg_part_at(world, index);
    for (uint32_t column = 0; column < column_count(part); column++) {
        spg_set_squeeze(part->set, spg_table_edit(world, part, column, part->first, part->count),
                        part->first, part->count);
    }
    const uint32_t end = spg_set_new_index(part->set, part->first + part->count);
    part->first = spg_set_new_index(part->set, part->first);
    part->count = end - part->first;
    if (part->table) {
        spg_part_publish(world, index);
    }
}
