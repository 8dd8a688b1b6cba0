#include "stage/emitters.h"

#include "stage/placement.h"
#include "tracks/sample.h"
#include "tracks/slots.h"

static const spg_instance *instance_of(const spg_world *world, const spg_birthplaces *table) {
    return spg_instance_at(&world->timeline, table->instance.index);
}

double spg_emitters_now(const spg_world *world, const spg_birthplaces *table) {
    if (table->follower->part.of) {
        return table->follower->part.of->effect->length;
    }
    return spg_composition_now(&world->timeline, instance_of(world, table)->composition);
}

spg_layer_data *spg_emitters_layer(const spg_world *world, spg_birthplaces *table) {
    spg_handle *id = &table->source.items.layer.id;
    const spg_layer_data *within = table->follower->part.of;
    spg_layer_data *const *layers = within ? within->effect->layers : world->stack;
    for (uint32_t i = within ? within->effect->layer_count : world->layer_count;
         table->name && !id->generation && i-- > 0;) {
        if (layers[i]->name && strcmp(layers[i]->name, table->name) == 0) {
            *id = layers[i]->id;
        }
    }
    const spg_owned *entry = spg_pool_find(&world->layers, *id);
    return entry && table->source.kind != SPG_TARGET_POINTER ? entry->object : NULL;
}

static spg_birthplaces *table_of(const spg_world *world, const spg_instance *instance) {
    const spg_records *records = &world->timeline.records;
    const spg_motion_record *motion = (const void *)spg_records_at(records, instance->motion);
    const spg_launch_record *launch =
        (const void *)spg_records_at(records, instance->motion + motion->launch);
    const spg_birthplaces_record *header =
        (const void *)spg_records_at(records, launch->birthplaces);
    SPG_ASSERT(instance_of(world, world->birthplaces[header->place]) == instance);
    return world->birthplaces[header->place];
}

// Whether an instance is on one of the emitters before this one.
static bool has_come(const spg_instance *instance, uint32_t index, const spg_emitter *emitters,
                     uint32_t emitter) {
    const uint64_t least = spg_set_number(instance->set, instance->first);
    for (; emitter > 0 && emitters[emitter - 1].number >= least; emitter--) {
        const uint32_t item = spg_set_find(instance->set, emitters[emitter - 1].number);
        if (item != NO_ITEM && spg_slots_hold(instance->set, item, index)) {
            return true;
        }
    }
    return false;
}

static spg_birthplaces *next_on_layer(const spg_world *world, const spg_layer_data *layer,
                                      spg_leader_walk *walk) {
    while (walk->position < world->birthplace_count) {
        spg_birthplaces *other = world->birthplaces[walk->position++];
        const spg_instance *instance = spg_pool_find(&world->timeline.instances, other->instance);
        if (instance && instance->set == &layer->items) {
            return other;
        }
    }
    return NULL;
}

spg_birthplaces *spg_emitters_next_leader(const spg_world *world, spg_birthplaces *table,
                                          spg_leader_walk *walk) {
    const spg_layer_data *layer = spg_emitters_layer(world, table);
    if (!layer || !(layer->items.pipeline.features & FEATURE_SOURCE)) {
        return NULL;
    }
    if (table->source.kind == SPG_TARGET_LAYER) {
        return next_on_layer(world, layer, walk);
    }
    for (; walk->emitter < table->emitter_count; walk->emitter++, walk->position = 0) {
        const uint32_t item = spg_set_find(&layer->items, table->emitters[walk->emitter].number);
        for (uint32_t index = 0;
             item != NO_ITEM && (index = spg_set_track(&layer->items, item, walk->position++));) {
            const spg_instance *instance = spg_instance_at(&world->timeline, index);
            if (instance->has_source &&
                !has_come(instance, index, table->emitters, walk->emitter)) {
                return table_of(world, instance);
            }
        }
    }
    return NULL;
}

// A layer stands for its present items. Both lists rise by number.
static spg_status list_layer(spg_world *world, spg_birthplaces *table, const spg_set *set) {
    SPG_TRY(spg_memory_reserve(world->memory, (void *)&table->spare, set ? set->live : 0,
                               sizeof(spg_emitter)));
    spg_emitter *list = table->spare;
    uint32_t count = 0;
    for (uint32_t index = 0, old = 0; set && index < set->count; index++) {
        const uint64_t number = spg_set_number(set, index);
        while (old < table->emitter_count && table->emitters[old].number < number) {
            old++;
        }
        if (spg_set_has(set, index)) {
            const bool known = old < table->emitter_count && table->emitters[old].number == number;
            list[count] = known ? table->emitters[old]
                                : (spg_emitter){number, .shown = {NAN}, .moved = table->seen,
                                                .moved_before = -INFINITY};
            list[count].old_lane = old;
            list[count++].index = index;
        }
    }
    table->spare = table->emitters;
    table->emitters = list;
    table->emitter_count = count;
    return SPG_OK;
}

spg_status spg_emitters_list(spg_world *world, spg_birthplaces *table) {
    const spg_layer_data *layer = spg_emitters_layer(world, table);
    const spg_set *set = layer ? &layer->items : NULL;
    if (table->source.kind == SPG_TARGET_LAYER) {
        return list_layer(world, table, set);
    }
    for (uint32_t i = 0; table->source.kind == SPG_TARGET_ITEMS && i < table->emitter_count; i++) {
        table->emitters[i].index = set ? spg_set_find(set, table->emitters[i].number) : NO_ITEM;
    }
    return SPG_OK;
}

// A scope in which the items from `first` to `end` are as they are at a time on a clock.
static void look_at(spg_timeline *timeline, const spg_set *set, uint32_t first, uint32_t end,
                    uint32_t clock, double time, spg_scope *scope) {
    spg_scope_of_set(scope, timeline, set);
    spg_store_ticks(scope->now, 1, spg_composition_recall(timeline, 0, clock, time));
    scope->wanted = ~(1U << PROPERTY_COLOR);
    if (scope->pipeline.features & FEATURE_CLOCKS) {
        spg_slot_walk walk = {set, first, end};
        for (uint32_t index = 0, last = 0; (index = spg_slot_walk_next(&walk));) {
            const uint32_t composition = spg_instance_at(timeline, index)->composition;
            if (composition != last) {
                spg_composition_recall(timeline, last = composition, clock, time);
            }
        }
        scope->clocks = timeline->other_clocks.data;
    }
}

static spg_matrix matrix_at(spg_world *world, const spg_layer_data *layer, uint32_t clock,
                            double time, spg_batch *batch) {
    const spg_set *sets[] = {&layer->whole, &world->camera};
    double values[2][PROPERTY_COUNT];
    for (size_t i = 0; i < SPG_COUNT_OF(sets); i++) {
        if (!sets[i]->first_instance) {
            spg_set_sample_single(&world->timeline, sets[i], values[i]);
            continue;
        }
        spg_scope scope;
        look_at(&world->timeline, sets[i], 0, 1, clock, time, &scope);
        spg_batch_begin(batch, 0, 1);
        spg_batch_next(batch, world->timeline.evaluator, &scope);
        for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
            values[i][property] = spg_batch_number(batch, property, 0);
        }
    }
    return spg_placement_of(world, layer, values[0], values[1]).moved;
}

// It holds a batch, which must not pile up on the stack along a chain of sources.
__attribute__((noinline)) void spg_emitters_find(spg_world *world, spg_birthplaces *table,
                                                 double time, spg_point *places, bool *present) {
    spg_timeline *timeline = &world->timeline;
    const uint32_t clock = instance_of(world, table)->composition;
    const spg_layer_data *layer = spg_emitters_layer(world, table);
    const spg_set *set = layer ? &layer->items : &world->pointer;
    uint32_t first = NO_ITEM;
    uint32_t end = 0;
    for (uint32_t i = 0; i < table->emitter_count; i++) {
        places[i] = (spg_point){NAN};
        if (table->emitters[i].index != NO_ITEM) {
            first = SPG_MIN(first, table->emitters[i].index);
            end = table->emitters[i].index + 1;
        }
    }
    if (!end || (!layer && !world->pointer_placed && !spg_pipeline_moves(&set->pipeline))) {
        return;
    }
    spg_batch batch;
    spg_matrix to = matrix_at(world, table->follower, clock, time, &batch);
    const spg_matrix from =
        layer ? matrix_at(world, layer, clock, time, &batch) : (spg_matrix){1, 0, 0, 1};
    if (!layer) {
        spg_matrix_follow(&to, &world->host);
    }
    spg_scope scope;
    look_at(timeline, set, first, end, clock, time, &scope);
    batch.first = batch.count = 0;
    for (uint32_t i = 0; i < table->emitter_count; i++) {
        const uint32_t index = table->emitters[i].index;
        if (index == NO_ITEM) {
            continue;
        }
        if (index - batch.first >= batch.count) {
            spg_batch_begin(&batch, index, end);
            spg_batch_next(&batch, timeline->evaluator, &scope);
        }
        const uint32_t at = index - batch.first;
        const spg_point place = spg_matrix_undo(
            &to, spg_matrix_apply(&from, (spg_point){spg_batch_number(&batch, PROPERTY_X, at),
                                                     spg_batch_number(&batch, PROPERTY_Y, at)}));
        places[i] = fabs(place.x) + fabs(place.y) < 1e30 ? place : places[i];
        present[i] |= batch.values[SPG_BATCH_PRESENT][at] != 0;
    }
}
