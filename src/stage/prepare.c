#include "stage/prepare.h"

#include "stage/birthplaces.h"
#include "stage/data_view.h"
#include "stage/placement.h"
#include "stage/plays.h"
#include "tracks/formulas.h"
#include "tracks/from_values.h"
#include "tracks/length.h"
#include "tracks/sample.h"

static spg_world *set_clocks_right(spg_world *world) {
    if (world->timeline.cycles_stale) {
        spg_lengths_measure(&world->timeline, 0);
    }
    return world;
}

spg_world *spg_stage_open(spg_stage *stage) {
    stage->world->changed = true;
    return set_clocks_right(stage->world);
}

void spg_world_tell_formulas(spg_world *world) {
    spg_timeline *timeline = &world->timeline;
    if (!timeline->has_formulas) {
        return;
    }
    double pointer[PROPERTY_COUNT];
    timeline->stage_inputs[0] = (float)world->width;
    timeline->stage_inputs[1] = (float)world->height;
    spg_from_values_update(timeline, &world->pointer);
    spg_set_sample_single(timeline, &world->pointer, pointer);
    timeline->stage_inputs[2] = (float)pointer[PROPERTY_X];
    timeline->stage_inputs[3] = (float)pointer[PROPERTY_Y];
    timeline->stage_inputs[4] = (float)SPG_UNIT(pointer[PROPERTY_STRENGTH]);
}

void spg_world_tell_values(spg_world *world, spg_layer_data *layer) {
    spg_timeline *timeline = &world->timeline;
    if (!timeline->has_formulas) {
        return;
    }
    spg_world_tell_formulas(world);
    spg_point pointer = {timeline->stage_inputs[2], timeline->stage_inputs[3]};
    if (layer) {
        double own[PROPERTY_COUNT];
        double camera[PROPERTY_COUNT];
        spg_from_values_update(timeline, &layer->whole);
        spg_from_values_update(timeline, &world->camera);
        spg_set_sample_single(timeline, &layer->whole, own);
        spg_set_sample_single(timeline, &world->camera, camera);
        const spg_placement placement = spg_placement_of(world, layer, own, camera);
        pointer = spg_matrix_undo(&placement.moved, pointer);
    }
    timeline->value_pointer[0] = (float)pointer.x;
    timeline->value_pointer[1] = (float)pointer.y;
}

// Variables are not among the sets here, since they are brought up to date when they are written.
const spg_world *spg_stage_prepare(spg_stage *stage) {
    spg_world *world = set_clocks_right(stage->world);
    spg_timeline *timeline = &world->timeline;
    spg_world_tell_formulas(world);
    if (timeline->sets_stale) {
        spg_from_values_update(timeline, &world->camera);
        spg_from_values_update(timeline, &world->pointer);
        for (uint32_t i = 0; i < world->layer_count; i++) {
            spg_from_values_update(timeline, &world->stack[i]->whole);
            spg_from_values_update(timeline, &world->stack[i]->items);
            spg_formulas_update(timeline, &world->stack[i]->items);
            spg_data_view_update(timeline, world->stack[i]);
        }
        timeline->sets_stale = false;
    }
    if (world->changed) {
        memcpy(&world->host, stage->transform, sizeof world->host);
        world->plays_stale = true;
        world->changed = spg_birthplaces_update(world) != SPG_OK;
    }
    return world;
}

void spg_stage_note_time(spg_stage *stage) {
    stage->world->changed = true;
    if (stage->world->birthplace_count) {
        spg_stage_prepare(stage);
    }
}

spg_status spg_stage_prepare_frame(spg_stage *stage) {
    return spg_stage_prepare(stage)->changed ? SPG_ERROR_MEMORY : spg_plays_update(stage->world);
}
