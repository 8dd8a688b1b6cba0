#include "stage/birthplaces.h"

#include "stage/emitters.h"
#include "tracks/columns.h"
#include "tracks/slots.h"

// Edits that move a source again within this many milliseconds are joined by a straight line. After
// a longer rest an edit is a jump, which leaves the items born before it where they are.
#define LONGEST_GLIDE 250.0
#define TICK (1 / SPG_TICKS_PER_MS)

enum {
    MOST_ROWS = 4096,
    SAMPLES = 4, // of a row: just before it, and at its start, middle and end
};

typedef struct cell {
    float x, y; // x is not a number where there is no source
    float x_speed, y_speed;
} cell;

static spg_instance *instance_of(const spg_world *world, const spg_birthplaces *table) {
    return spg_instance_at(&world->timeline, table->instance.index);
}

static double step_length(const spg_birthplaces *table) {
    return (double)(1U << table->shift);
}

static int64_t step_at(const spg_birthplaces *table, double time) {
    time = SPG_MIN(SPG_MAX(time, -4 * SPG_MAX_TIME), 4 * SPG_MAX_TIME);
    return (int64_t)floor((time + TICK / 2) / step_length(table));
}

// Its first texel holds the number of those that follow.
static cell *edit_row(spg_world *world, const spg_birthplaces *table, int64_t step) {
    const uint32_t row = (uint32_t)step & (table->row_count - 1);
    return (cell *)spg_records_edit(&world->timeline.records, table->rows + row * table->row_texels,
                                    table->row_texels);
}

// The last moment at which an item can be born.
static double last_birth(const spg_world *world, const spg_birthplaces *table) {
    const spg_instance *instance = instance_of(world, table);
    const spg_track_record *record = spg_instance_record(&world->timeline, table->instance.index);
    const spg_motion_record *motion =
        (const spg_motion_record *)spg_records_at(&world->timeline.records, instance->motion);
    double last = motion->last_cycle ? spg_instance_finish(instance) : instance->last_start;
    last = instance->set->in_effect ? SPG_MIN(last, spg_emitters_now(world, table)) : last;
    return instance->state & TRACK_STOPPED ? SPG_MIN(last, spg_load_ticks(record->stop, 1)) : last;
}

// How long before the latest birth an item that still shows can have been born. The plays of
// an effect are of all ages.
static double memory_span(const spg_world *world, const spg_birthplaces *table) {
    const spg_instance *instance = instance_of(world, table);
    const double whole = SPG_MAX(last_birth(world, table) - instance->start, 0);
    const bool forgets = (instance->transient || table->endless) && !instance->set->in_effect;
    const double span = forgets ? SPG_MIN(whole, instance->period) : whole;
    return SPG_MIN(span, 2 * SPG_MAX_TIME);
}

// The steps that the kernel may read at a time.
static void find_window(const spg_world *world, const spg_birthplaces *table, double time,
                        int64_t *first, int64_t *end) {
    const double start = instance_of(world, table)->start;
    const double latest = SPG_MIN(time, SPG_MAX(last_birth(world, table), start));
    *first = step_at(table, SPG_MIN(SPG_MAX(latest - memory_span(world, table), start), latest));
    *end = step_at(table, latest) + 1;
}

static void publish(spg_world *world, const spg_birthplaces *table) {
    spg_records *records = &world->timeline.records;
    const spg_birthplaces_record *old = (void *)spg_records_at(records, table->header);
    spg_birthplaces_record record = *old;
    const bool empty = table->first >= table->end; // and so it reads the null records
    spg_store_ticks(record.oldest, 1, (double)table->first * step_length(table));
    record.shift = table->shift;
    record.span = empty ? 0 : (uint32_t)(table->end - table->first) * BIRTHPLACE_TICKS - 1;
    record.rows = empty ? 0 : table->rows;
    record.row_texels = empty ? 0 : table->row_texels;
    record.oldest_row = (uint32_t)table->first;
    record.row_mask = table->row_count - 1;
    spg_records_update(records, table->header, &record, SPG_TEXELS_OF(record));
}

// Whether each emitter exists lies after the samples.
static const bool *clear_presence(spg_birthplaces *table) {
    return memset(table->samples + (size_t)SAMPLES * table->emitter_count, 0, table->emitter_count);
}

static void cover(spg_world *world, spg_birthplaces *table, double time);

// A source that has a source of its own needs that one's rows for the same time.
// NOLINTNEXTLINE(misc-no-recursion): chains have no circles, and at most SPG_MAX_SOURCE_CHAIN links
static void sample(spg_world *world, spg_birthplaces *table, double time, uint32_t which) {
    spg_leader_walk walk = {0};
    for (spg_birthplaces *leader = NULL;
         (leader = spg_emitters_next_leader(world, table, &walk));) {
        cover(world, leader,
              spg_composition_recall(&world->timeline, instance_of(world, leader)->composition,
                                     instance_of(world, table)->composition, time));
    }
    const size_t count = table->emitter_count;
    spg_emitters_find(world, table, time, table->samples + which * count,
                      (bool *)(table->samples + SAMPLES * count));
}

// If nearly all of the way lies in one half of the step, the source jumped, and the other half
// gives its velocity.
static cell cell_between(spg_point start, spg_point middle, spg_point end, double seconds) {
    const double early = fabs(middle.x - start.x) + fabs(middle.y - start.y);
    const double late = fabs(end.x - middle.x) + fabs(end.y - middle.y);
    const spg_point from = early > 8 * late ? middle : start;
    const spg_point to = late > 8 * early ? middle : end;
    seconds /= early > 8 * late || late > 8 * early ? 2 : 1;
    const bool known = isfinite(early + late);
    return (cell){(float)start.x, (float)start.y, known ? (float)((to.x - from.x) / seconds) : 0,
                  known ? (float)((to.y - from.y) / seconds) : 0};
}

static void note_cell(spg_birthplaces *table, int64_t step, const cell *written) {
    if (!isnan(written->x) && (!table->thins || written->x_speed != 0 || written->y_speed != 0)) {
        table->last_birth = SPG_MAX(table->last_birth, step);
    }
}

// A source that has just ended still counts, so that a burst can begin where a rocket ends.
// NOLINTNEXTLINE(misc-no-recursion): as for sample()
static void write_row(spg_world *world, spg_birthplaces *table, int64_t step) {
    const spg_layer_data *layer = spg_emitters_layer(world, table);
    const size_t count = table->emitter_count;
    const double start = (double)step * step_length(table);
    const double length = step_length(table) - TICK;
    const double times[SAMPLES] = {start - TICK, start, start + length / 2, start + length};
    const spg_point *samples = table->samples;
    const bool *present = clear_presence(table);
    for (uint32_t i = !layer || !(layer->items.pipeline.features & FEATURE_TRANSIENT); i < SAMPLES;
         i++) {
        sample(world, table, times[i], i);
    }
    cell *row = edit_row(world, table, step);
    row->x = spg_bits_float(table->emitter_count);
    for (size_t i = 0; i < count; i++) {
        row[i + 1] = cell_between(samples[count + i], samples[2 * count + i],
                                  samples[3 * count + i], length / 1000);
        row[i + 1].x = present[i] ? row[i + 1].x : NAN;
        note_cell(table, step, &row[i + 1]);
    }
}

// Writes the rows that the kernel lacks for a time. The ring drops those farthest from them.
// NOLINTNEXTLINE(misc-no-recursion): as for sample()
static void cover(spg_world *world, spg_birthplaces *table, double time) {
    int64_t first = 0;
    int64_t end = 0;
    if (!table->usable) {
        return;
    }
    find_window(world, table, time, &first, &end);
    SPG_ASSERT(end - first <= table->row_count);
    if (table->first >= table->end || first > table->end || end < table->first) {
        table->first = table->end = first;
    }
    for (int64_t step = first; step < table->first; step++) {
        write_row(world, table, step);
    }
    table->first = SPG_MIN(table->first, first);
    table->end = SPG_MIN(table->end, table->first + table->row_count);
    while (table->end < end) {
        write_row(world, table, table->end++);
    }
    table->first = SPG_MAX(table->first, table->end - table->row_count);
    publish(world, table);
}

static void free_rows(spg_world *world, const spg_birthplaces *table) {
    if (table->rows) {
        spg_records_give(&world->timeline.records, table->rows,
                         table->row_count * table->row_texels);
    }
}

// Steps are a millisecond where the rows for that are few enough, and the more emitters there are
// the fewer rows. A larger ring takes over what the old one remembers.
static spg_status make_room(spg_world *world, spg_birthplaces *table) {
    const uint32_t count = table->emitter_count;
    const double span = memory_span(world, table);
    SPG_TRY(spg_memory_reserve(world->memory, (void *)&table->samples, count + 1,
                               SAMPLES * sizeof(spg_point) + sizeof(bool)));
    if (count < table->row_texels && span / step_length(table) + 3 <= table->row_count) {
        return SPG_OK;
    }
    spg_birthplaces grown = *table;
    grown.row_texels = 1 + (count < table->row_texels ? table->row_texels - 1
                                                      : SPG_MAX(count, table->row_texels * 3 / 2));
    const double most = SPG_MAX(SPG_MIN(MOST_ROWS, 3 * MOST_ROWS / sqrt(grown.row_texels)), 8);
    for (grown.row_count = 4; span * 1.125 / step_length(&grown) + 3 > grown.row_count;) {
        if (grown.row_count * 2 <= most || grown.shift == 31) {
            grown.row_count *= 2;
        } else {
            grown.shift++;
        }
    }
    SPG_TRY(spg_records_take(&world->timeline.records, (uint64_t)grown.row_count * grown.row_texels,
                             &grown.rows));
    const int64_t ratio = (int64_t)1 << (grown.shift - table->shift);
    grown.end = step_at(&grown, (double)(table->end - 1) * step_length(table)) + 1;
    grown.first = SPG_MAX(-step_at(&grown, (double)-table->first * step_length(table)),
                          grown.end - grown.row_count);
    grown.first = table->first < table->end ? grown.first : grown.end;
    grown.last_birth = grown.end;
    for (int64_t step = grown.first; step < grown.end; step++) {
        memcpy(edit_row(world, &grown, step), edit_row(world, table, step * ratio),
               table->row_texels * sizeof(cell));
    }
    free_rows(world, table);
    *table = grown;
    return SPG_OK;
}

// Spreads a move that an edit has just made over the rows since the move before it.
static void glide(spg_world *world, spg_birthplaces *table, const spg_emitter *emitter,
                  spg_point way) {
    const double from = emitter->moved_before;
    const double length = emitter->moved - from;
    for (int64_t step = SPG_MAX(-step_at(table, -from), table->first); step < table->end; step++) {
        cell *row = edit_row(world, table, step);
        const double share = ((double)step * step_length(table) - from) / length;
        if (emitter->old_lane < spg_float_bits(row->x)) {
            cell *own = row + 1 + emitter->old_lane;
            own->x += (float)(way.x * share);
            own->y += (float)(way.y * share);
            own->x_speed += (float)(way.x * 1000 / length);
            own->y_speed += (float)(way.y * 1000 / length);
            note_cell(table, step, own);
        }
    }
}

// Compares where the emitters are with where they were at the last update. If the clock has not
// moved since, the difference is the work of edits.
static void watch(spg_world *world, spg_birthplaces *table, double now) {
    clear_presence(table);
    sample(world, table, now, 0);
    for (uint32_t i = 0; i < table->emitter_count; i++) {
        spg_emitter *emitter = &table->emitters[i];
        const spg_point place = table->samples[i];
        const spg_point way = {place.x - emitter->shown.x, place.y - emitter->shown.y};
        emitter->shown = place;
        if (now != table->seen || isnan(place.x) || (way.x == 0 && way.y == 0)) {
            continue;
        }
        if (emitter->moved != now) {
            emitter->moved_before = emitter->moved;
            emitter->moved = now;
        }
        const double rest = now - emitter->moved_before;
        if (!isnan(way.x) && rest > 0 && rest <= LONGEST_GLIDE) {
            glide(world, table, emitter, way);
        }
    }
}

// A row that begins just now holds no past, so it is written anew with each edit. So are all rows
// until the clock first moves.
static void forget_future(const spg_world *world, spg_birthplaces *table, double now) {
    if (table->follower->part.of) {
        return;
    }
    const uint32_t composition = instance_of(world, table)->composition;
    const double laps = spg_composition_at(&world->timeline, composition)->clock.laps;
    table->has_past = laps == table->laps && (table->has_past || now != table->seen);
    table->laps = laps;
    table->end = table->has_past ? SPG_MIN(table->end, -step_at(table, -now)) : table->first;
}

static bool is_settled(const spg_world *world, const spg_birthplaces *table, double now) {
    int64_t first = 0;
    int64_t end = 0;
    find_window(world, table, now, &first, &end);
    return first >= table->first && end <= table->end &&
           (table->follower->part.of ||
            now > last_birth(world, table) + LONGEST_GLIDE + step_length(table));
}

spg_status spg_birthplaces_update(spg_world *world) {
    spg_status status = SPG_OK;
    spg_birthplaces_sweep(world);
    for (uint32_t i = 0; i < world->birthplace_count; i++) {
        spg_birthplaces *table = world->birthplaces[i];
        const spg_layer_data *within = table->follower->part.of;
        const bool has_items =
            instance_of(world, table)->start < INFINITY && (!within || within->effect->built);
        spg_status own = has_items ? spg_emitters_list(world, table) : SPG_OK;
        own = has_items && own == SPG_OK ? make_room(world, table) : own;
        status = own == SPG_OK ? status : own;
        table->usable = has_items && own == SPG_OK;
        forget_future(world, table, spg_emitters_now(world, table));
    }
    for (uint32_t i = 0; i < world->birthplace_count; i++) {
        spg_birthplaces *table = world->birthplaces[i];
        const double now = spg_emitters_now(world, table);
        if (table->usable && !is_settled(world, table, now)) {
            watch(world, table, now);
        }
        // If memory ran out, the next try must not take the way since then for an edit.
        table->seen = table->usable || status == SPG_OK ? now : table->seen;
    }
    for (uint32_t i = 0; i < world->birthplace_count; i++) {
        spg_birthplaces *table = world->birthplaces[i];
        spg_instance *instance = instance_of(world, table);
        int64_t first = 0;
        int64_t end = 0;
        cover(world, table, table->seen);
        if (table->usable) {
            find_window(world, table, table->seen, &first, &end);
        }
        instance->dormant = table->usable && table->endless && table->last_birth < first;
    }
    return status;
}

static void free_table(spg_world *world, spg_birthplaces *table) {
    if (table->header) {
        spg_records_give(&world->timeline.records, table->header,
                         SPG_TEXELS_OF(spg_birthplaces_record));
    }
    free_rows(world, table);
    void *blocks[] = {table->name, table->emitters, table->spare, table->samples, table};
    for (size_t i = 0; i < SPG_COUNT_OF(blocks); i++) {
        spg_memory_free(world->memory, blocks[i]);
    }
}

void spg_birthplaces_sweep(spg_world *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->birthplace_count; i++) {
        spg_birthplaces *table = world->birthplaces[i];
        const spg_instance *instance = spg_pool_find(&world->timeline.instances, table->instance);
        if (instance && instance->set) {
            ((spg_birthplaces_record *)spg_records_at(&world->timeline.records, table->header))
                ->place = kept;
            world->birthplaces[kept++] = table;
        } else {
            free_table(world, table);
        }
    }
    world->birthplace_count = kept;
}
