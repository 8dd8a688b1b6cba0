#include "stage/batch.h"

#include "stage/group.h"
#include "stage/origins.h"
#include "stage/slots.h"

void spg_scope_of_set(spg_scope *scope, const spg_world *world, const spg_set *set) {
    *scope = (spg_scope){.records = world->records.words.data,
                         .tracks = world->track_texels.data,
                         .clocks = world->clock_texels.data,
                         .shared = set->shared.parts,
                         .slots = set->slots,
                         .shared_count = set->shared.count,
                         .slot_count = spg_slots_in_use(set),
                         .pipeline = set->pipeline,
                         .image_address = set->image_address};
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        scope->columns[column] = set->columns[column].words.data;
        scope->constants[column] = set->columns[column].constant;
    }
    spg_store_ticks(scope->now, 1, spg_group_at(world, 0)->clock.local);
    scope->view[VIEW_ORIGIN] = (float)set->origin[0];
    scope->view[VIEW_ORIGIN + 1] = (float)set->origin[1];
    scope->view[VIEW_LAST_FRAME] = (float)set->last_frame;
}

bool spg_batch_next(spg_batch *batch, spg_world *world, const spg_scope *scope) {
    if (batch->next >= batch->end) {
        return false;
    }
    batch->first = batch->next;
    batch->count = SPG_MIN(batch->end - batch->first, SPG_BATCH_SIZE);
    batch->next += batch->count;
    batch->values = world->batch_values;
    world->evaluator->evaluate(scope, batch->first, batch->count, batch->values);
    return true;
}

void spg_set_sample_single(spg_world *world, spg_set *set, float *values) {
    spg_batch batch = {0, 1};
    if (set->first_part) {
        spg_scope scope;
        spg_origins_settle(world, set);
        spg_scope_of_set(&scope, world, set);
        spg_batch_next(&batch, world, &scope);
    }
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        values[property] = spg_bits_float(batch.values ? batch.values[property][0]
                                                       : spg_set_word(set, property, 0));
    }
}
