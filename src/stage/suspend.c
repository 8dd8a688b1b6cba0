// Lets a host whose language frees objects by itself keep compositions that are spent: see
// stage/services.h.
#include "stage/compositions.h"
#include "tracks/length.h"
#include "tracks/watcher.h"

typedef struct suspended {
    uint32_t world, times_cleared; // its stage's when it was suspended
    spg_clock clock;
    bool watched;
    spg_watcher watcher;
} suspended;

_Static_assert(sizeof(suspended) <= sizeof(spg_suspended),
               "a suspended composition needs more room");

// In a loop it would be part of the cycle, and the newest of a name can be found by that name.
static bool is_spent(spg_stage *stage, const spg_composition_data *data) {
    spg_timeline *timeline = &stage->world->timeline;
    if (!data->depth || data->first_instance || data->first_child ||
        spg_composition_at(timeline, data->parent)->repeats ||
        (data->watcher && spg_watcher_at(timeline, data->watcher)->pending) ||
        spg_composition_find(stage, data->name).id.index == data->index) {
        return false;
    }
    const spg_clock *clock = &data->clock;
    const double end = clock->duration > 0 ? clock->duration * clock->loops : 0;
    if (clock->speed < 0 ? clock->time > 0 : clock->time < end) {
        return false;
    }
    if (data->watcher) { // it must have reported its finish
        spg_watcher_observe(timeline, data->watcher);
    }
    return !data->watcher || !spg_watcher_at(timeline, data->watcher)->pending;
}

bool spg_composition_suspend(spg_stage *stage, spg_composition composition, spg_suspended *state) {
    spg_composition_data *data = NULL;
    if (spg_composition_open(stage, composition, &data) != SPG_OK || !is_spent(stage, data)) {
        return false;
    }
    spg_timeline *timeline = &stage->world->timeline;
    suspended kept = {stage->world->serial, stage->world->times_cleared, data->clock,
                      data->watcher != 0};
    kept.clock.cover = kept.clock.end = 0;
    if (kept.watched) {
        kept.watcher = *spg_watcher_at(timeline, data->watcher);
    }
    memcpy(state, &kept, sizeof kept);
    spg_watcher_end(timeline, data->watcher, 0);
    spg_composition_detach(timeline, data->index);
    return true;
}

spg_status spg_composition_resume(spg_stage *stage, spg_composition parent,
                                  const spg_suspended *state, spg_composition *composition) {
    spg_composition_data *above = NULL;
    SPG_TRY(spg_composition_open(stage, parent, &above));
    spg_timeline *timeline = &stage->world->timeline;
    suspended kept;
    memcpy(&kept, state, sizeof kept);
    if (kept.world != stage->world->serial || kept.times_cleared != stage->world->times_cleared) {
        return SPG_FAIL(&stage->memory->error, SPG_ERROR_STALE, "the composition has been removed");
    }
    SPG_TRY(spg_composition_reserve(timeline));
    spg_composition_data *made = spg_composition_attach(
        timeline,
        &(spg_composition_data){.parent = above->index, .clock = kept.clock, .first = INFINITY});
    if (kept.watched && spg_watcher_add(timeline, made->index, true) != SPG_OK) {
        spg_composition_detach(timeline, made->index);
        return SPG_ERROR_MEMORY;
    }
    if (kept.watched) {
        kept.watcher.subject = made->index;
        *spg_watcher_at(timeline, made->watcher) = kept.watcher;
    }
    spg_length_pass_up(timeline, made);
    composition->id = (spg_handle){made->index, made->generation};
    return SPG_OK;
}
