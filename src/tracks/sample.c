#include "tracks/sample.h"

#include "tracks/composition.h"

void spg_scope_of_set(spg_scope *scope, const spg_timeline *timeline, const spg_set *set) {
    *scope = (spg_scope){.records = timeline->records.words.data,
                         .tracks = timeline->track_records.data,
                         .clocks = timeline->clock_records.data,
                         .shared = set->shared.tracks,
                         .slots = set->slots,
                         .shared_count = set->shared.count,
                         .slot_count = spg_set_slots_in_use(set),
                         .pipeline = set->pipeline,
                         .wanted = UINT32_MAX,
                         .image_address = set->image_address};
    for (uint32_t column = 0; column < COLUMN_COUNT; column++) {
        scope->columns[column] = set->columns[column].words.data;
        scope->constants[column] = set->columns[column].constant;
    }
    spg_store_ticks(scope->now, 1, spg_composition_now(timeline, 0));
    scope->pipeline.style |= set->has_remainders || set->magnified ? STYLE_PRECISE : 0;
    memcpy(scope->view + VIEW_STAGE, timeline->stage_inputs, sizeof timeline->stage_inputs);
    scope->view[VIEW_LAST_FRAME] = (float)set->last_frame;
}

void spg_set_sample_single(const spg_timeline *timeline, const spg_set *set, double *values) {
    SPG_ASSERT(set->count == 1 && set->stale.first >= set->stale.end);
    spg_batch batch;
    if (set->first_instance) {
        spg_scope scope;
        spg_scope_of_set(&scope, timeline, set);
        spg_batch_begin(&batch, 0, 1);
        spg_batch_next(&batch, timeline->evaluator, &scope);
    }
    for (uint32_t column = 0; !set->first_instance && column < BASE_COLUMN_COUNT; column++) {
        batch.values[column][0] = spg_set_word(set, column, 0);
    }
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        values[property] = spg_batch_number(&batch, property, 0);
    }
}
