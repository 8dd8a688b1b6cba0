#include "stage/plays.h"

#include "base/color.h"
#include "tracks/columns.h"
#include "tracks/sample.h"

enum {
    MOST_PLAYS = 1 << 22,
};

// On the clock that a copy is on; infinite if it has none.
static double start_of(const spg_timeline *timeline, const spg_set *set, uint32_t item) {
    for (uint32_t position = 0, index = 0; (index = spg_set_track(set, item, position));
         position++) {
        const spg_instance *life = spg_instance_at(timeline, index);
        if (life->plays_copies) {
            return life->timing_columns
                       ? spg_load_ticks(spg_columns_at(timeline, life, TRACK_COLUMN_START, item),
                                        life->stride)
                       : life->start;
        }
    }
    return INFINITY;
}

// The item of a batch as a play. One that lies within another is measured from that one's anchor.
static spg_play play_of(const spg_batch *batch, uint32_t i, const spg_play *outer) {
    float values[PROPERTY_COLOR];
    for (uint32_t property = 0; property < PROPERTY_COLOR; property++) {
        values[property] = spg_bits_float(batch->values[property][i]);
    }
    const double angle = values[PROPERTY_ROTATION] * SPG_DEGREE;
    spg_play play = {
        .record = {.color = batch->values[PROPERTY_COLOR][i],
                   .axis = {angle != 0 ? (float)cos(angle) : 1, angle != 0 ? (float)sin(angle) : 0},
                   .scale = {values[PROPERTY_SCALE_X], values[PROPERTY_SCALE_Y]},
                   .rotation = values[PROPERTY_ROTATION],
                   .alpha = SPG_UNIT(values[PROPERTY_ALPHA])},
        .copy = outer ? outer->copy : batch->first + i};
    for (uint32_t axis = 0; axis < 2; axis++) {
        play.record.anchor[axis] = outer ? outer->record.anchor[axis] : batch->values[axis][i];
        play.record.anchor[axis + 2] =
            outer ? outer->record.anchor[axis + 2] : batch->values[COLUMN_REMAINDER + axis][i];
        play.record.offset[axis] = outer ? values[axis] : 0;
    }
    return play;
}

// A copy that repeats sooner than it ends has several plays at once.
static spg_status add_plays(spg_world *world, spg_effect_data *effect, spg_play play, double start,
                            uint32_t seed) {
    const double age = spg_composition_now(&world->timeline, 0) - start + 0.5 / SPG_TICKS_PER_MS;
    const double last = effect->repeat > 0 ? floor(age / effect->repeat) : 0;
    const double first =
        effect->repeat > 0 ? floor((age - effect->length) / effect->repeat) + 1 : 0;
    const double count =
        age >= 0 && (effect->repeat > 0 || age < effect->length) ? last - SPG_MAX(first, 0) + 1 : 0;
    for (uint32_t left = (uint32_t)count; left-- > 0 && effect->play_count < MOST_PLAYS;) {
        SPG_TRY(spg_memory_reserve(world->memory, (void *)&effect->plays, effect->play_count + 1,
                                   sizeof play));
        play.start = start + (last - left) * effect->repeat;
        play.record.seed = seed;
        spg_store_ticks(play.record.start, 1, play.start);
        effect->plays[effect->play_count++] = play;
    }
    return SPG_OK;
}

static spg_status reserve_table(spg_world *world, spg_layer_data *layer, uint32_t count) {
    spg_part *part = &layer->part;
    spg_records *records = &world->timeline.records;
    uint32_t *address = &layer->items.columns[COLUMN_PLAYS].constant;
    if (count <= part->capacity && *address) {
        return SPG_OK;
    }
    const uint32_t capacity = SPG_MAX(count + count / 2, 8);
    uint32_t taken = 0;
    SPG_TRY(spg_memory_reserve(world->memory, (void *)&part->copies, capacity, sizeof(uint32_t)));
    SPG_TRY(spg_records_take(records, 1 + (uint64_t)capacity * PLAY_TEXELS, &taken));
    // A renderer's copy of new records may hold anything.
    spg_records_edit(records, taken, 1 + capacity * PLAY_TEXELS);
    if (*address) {
        spg_records_give(records, *address, 1 + part->capacity * PLAY_TEXELS);
    }
    *address = taken;
    part->capacity = capacity;
    return SPG_OK;
}

// A layer gets the plays in which it can show, and past the limit of items the newest of them.
static spg_status write_table(spg_world *world, spg_layer_data *layer, const spg_effect_data *of) {
    spg_part *part = &layer->part;
    spg_records *records = &world->timeline.records;
    const double now = spg_composition_now(&world->timeline, 0);
    const uint32_t items = SPG_MAX(spg_part_size(layer), 1);
    const uint32_t count = SPG_MIN(of->play_count, SPG_MAX_ITEMS / items);
    part->count = 0;
    SPG_TRY(reserve_table(world, layer, count));
    const uint32_t address = layer->items.columns[COLUMN_PLAYS].constant;
    for (uint32_t i = of->play_count - count; i < of->play_count; i++) {
        spg_play_record record = of->plays[i].record;
        const double age = now - of->plays[i].start;
        if (age + 1 < part->first_age || age - 1 > part->last_age) {
            continue;
        }
        if (layer->effect) { // its copies are then found as offsets
            memset(record.anchor, 0, sizeof record.anchor);
        }
        const float scale = sqrtf(fabsf(record.scale[0] * record.scale[1]));
        part->largest_scale = SPG_MAX(scale, part->largest_scale);
        spg_records_update(records, address + 1 + part->count * PLAY_TEXELS, &record, PLAY_TEXELS);
        part->copies[part->count++] = layer->effect ? i : of->plays[i].copy;
    }
    const bool mixes = !layer->effect && !of->has_sources;
    const spg_plays_record header = {items, UINT32_MAX / items, part->count,
                                     layer->items.variant_shift | (mixes ? PLAYS_MIX : 0)};
    spg_records_update(records, address, &header, 1);
    return SPG_OK;
}

// The copies of a layer that lies in an effect are evaluated once for each play of that one.
static __attribute__((noinline)) spg_status list_plays(spg_world *world, spg_layer_data *layer) {
    const spg_timeline *timeline = &world->timeline;
    const spg_set *set = &layer->items;
    const spg_part *part = &layer->part;
    const uint32_t size = spg_part_size(layer);
    spg_scope scope;
    spg_batch batch;
    spg_scope_of_set(&scope, timeline, set);
    scope.pipeline.style |= part->of ? STYLE_COPIES : 0;
    scope.view[VIEW_PLAY_UNIT] = scope.view[VIEW_PLAY_UNIT + 1] = 1;
    scope.view[VIEW_UNIT] = scope.view[VIEW_UNIT + 1] = 1;
    scope.pipeline.style |= layer->style.orient == SPG_ORIENT_MOTION ? STYLE_ORIENT : 0;
    layer->effect->play_count = 0;
    spg_batch_begin(&batch, 0, part->of ? part->count * size : set->count);
    while (spg_batch_next(&batch, timeline->evaluator, &scope)) {
        for (uint32_t i = 0, index = batch.first; i < batch.count; i++, index++) {
            if (!batch.values[SPG_BATCH_PRESENT][i]) {
                continue;
            }
            const spg_play *outer =
                part->of ? &part->of->effect->plays[part->copies[index / size]] : NULL;
            const uint32_t seed = outer ? outer->record.seed : 0;
            const uint32_t row = outer ? (index % size) << set->variant_shift |
                                             (seed & ((1U << set->variant_shift) - 1))
                                       : index;
            SPG_TRY(add_plays(world, layer->effect, play_of(&batch, i, outer),
                              start_of(timeline, set, row) + (outer ? outer->start : 0),
                              outer ? spg_salt_mix(seed, 0) + index % size
                                    : (uint32_t)spg_set_number(set, index)));
        }
    }
    return SPG_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): effects nest at most SPG_MAX_EFFECT_NESTING deep
static spg_status update_effect(spg_world *world, spg_layer_data *layer) {
    const spg_effect_data *effect = layer->effect;
    SPG_TRY(list_plays(world, layer));
    for (uint32_t i = 0; i < effect->layer_count; i++) {
        SPG_TRY(write_table(world, effect->layers[i], effect));
        SPG_TRY(effect->layers[i]->effect ? update_effect(world, effect->layers[i]) : SPG_OK);
    }
    return SPG_OK;
}

spg_status spg_plays_update(spg_world *world) {
    world->pass_count = 0;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        spg_layer_data *layer = world->stack[i];
        layer->first_pass = world->pass_count;
        world->pass_count += spg_layer_pass_count(layer);
        SPG_TRY(layer->effect && world->plays_stale ? update_effect(world, layer) : SPG_OK);
    }
    world->plays_stale = false;
    return SPG_OK;
}
