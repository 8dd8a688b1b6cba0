#include "stage/prepare.h"

#include "stage/data_view.h"
#include "tracks/from_values.h"
#include "tracks/length.h"

spg_world *spg_stage_open(spg_stage *stage) {
    if (stage->world->timeline.cycles_stale) {
        spg_lengths_measure(&stage->world->timeline);
    }
    return stage->world;
}

// Variables are not among the sets here, since they are brought up to date when they are written.
const spg_world *spg_stage_prepare(spg_stage *stage) {
    spg_world *world = spg_stage_open(stage);
    spg_timeline *timeline = &world->timeline;
    if (timeline->sets_stale) {
        spg_from_values_update(timeline, &world->camera);
        spg_from_values_update(timeline, &world->pointer);
        for (uint32_t i = 0; i < world->layer_count; i++) {
            spg_from_values_update(timeline, &world->stack[i]->whole);
            spg_from_values_update(timeline, &world->stack[i]->items);
            spg_data_view_update(timeline, world->stack[i]);
        }
        timeline->sets_stale = false;
    }
    return world;
}
