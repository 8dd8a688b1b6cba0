// The public calls that move clocks, and those that read them.
#include "stage/compositions.h"
#include "stage/prepare.h"
#include "stage/settle.h"
#include "tracks/length.h"

// What edits have left to do belongs to the present time, so it is done before any clock moves.
static spg_status open_clock(spg_stage *stage, spg_composition composition,
                             spg_composition_data **data) {
    SPG_TRY(spg_composition_open(stage, composition, data));
    spg_stage_prepare(stage);
    return SPG_OK;
}

spg_status spg_stage_advance(spg_stage *stage, double elapsed) {
    SPG_REQUIRE(stage, true);
    SPG_TRY(spg_time_check(elapsed, 0, "elapsed", &stage->memory->error));
    if (spg_stage_prepare(stage)->changed) {
        return SPG_ERROR_MEMORY; // the sources would forget what was edited at the present time
    }
    stage->world->timeline.host.local += elapsed;
    spg_composition_follow(&stage->world->timeline, 0);
    spg_stage_note_time(stage);
    spg_stage_settle(stage, 0, elapsed > 0);
    return SPG_OK;
}

spg_status spg_composition_seek(spg_stage *stage, spg_composition composition, double time) {
    spg_composition_data *data = NULL;
    SPG_TRY(open_clock(stage, composition, &data));
    SPG_TRY(spg_time_check(time, -SPG_MAX_TIME, "time", &stage->memory->error));
    spg_world *world = stage->world;
    const bool observed = world->timeline.watcher_count || world->variables.count;
    data->clock.jumped = observed;
    spg_composition_set_clock(&world->timeline, data, time, data->clock.speed, data->clock.paused);
    spg_stage_note_time(stage);
    if (observed) {
        spg_stage_settle(stage, data->index, false);
    }
    return SPG_OK;
}

spg_status spg_stage_seek(spg_stage *stage, double time) {
    return spg_composition_seek(stage, (spg_composition){0}, time);
}

static spg_status set_paused(spg_stage *stage, spg_composition composition, bool paused) {
    spg_composition_data *data = NULL;
    SPG_TRY(open_clock(stage, composition, &data));
    if (data->clock.paused != paused) {
        spg_composition_set_clock(&stage->world->timeline, data, data->clock.time,
                                  data->clock.speed, paused);
    }
    return SPG_OK;
}

spg_status spg_composition_play(spg_stage *stage, spg_composition composition) {
    return set_paused(stage, composition, false);
}

spg_status spg_composition_pause(spg_stage *stage, spg_composition composition) {
    return set_paused(stage, composition, true);
}

// Time that has run on past the end is not played back.
static void change_speed(spg_timeline *timeline, spg_composition_data *data, double speed,
                         bool paused) {
    double time = data->clock.time;
    if (speed < 0) {
        spg_lengths_measure(timeline, data->index);
        const double end = spg_clock_end(&data->clock);
        time = SPG_MAX(SPG_MIN(time, end), 0);
    }
    spg_composition_set_clock(timeline, data, time, speed, paused);
    timeline->unobserved |= data->watcher != 0;
}

spg_status spg_composition_reverse(spg_stage *stage, spg_composition composition) {
    spg_composition_data *data = NULL;
    SPG_TRY(open_clock(stage, composition, &data));
    change_speed(&stage->world->timeline, data, -data->clock.speed, false);
    return SPG_OK;
}

spg_status spg_composition_set_speed(spg_stage *stage, spg_composition composition, double speed) {
    spg_composition_data *data = NULL;
    SPG_TRY(open_clock(stage, composition, &data));
    SPG_TRY(spg_time_check(speed, -SPG_MAX_TIME, "speed", &stage->memory->error));
    change_speed(&stage->world->timeline, data, speed, data->clock.paused);
    return SPG_OK;
}

spg_status spg_composition_describe(spg_stage *stage, spg_composition composition,
                                    spg_composition_info *info) {
    spg_composition_data *data = NULL;
    SPG_REQUIRE(stage, info);
    SPG_TRY(spg_composition_open(stage, composition, &data));
    spg_world *world = stage->world;
    spg_lengths_measure(&world->timeline, data->index);
    const spg_clock *clock = &data->clock;
    const double end = spg_clock_end(clock);
    *info = (spg_composition_info){
        .time = spg_clock_is_bounded(clock) ? SPG_MIN(clock->time, end) : clock->time,
        .duration =
            !data->depth && world->duration > 0 ? world->duration : spg_clock_cycle_length(clock),
        .speed = clock->speed,
        .paused = clock->paused,
        .finished = clock->speed < 0 ? clock->time <= 0 : clock->time >= end,
        .endless = end == INFINITY};
    return SPG_OK;
}

spg_stage_info spg_stage_describe(spg_stage *stage) {
    spg_composition_info clock;
    if (spg_composition_describe(stage, (spg_composition){0}, &clock) != SPG_OK) {
        return (spg_stage_info){0};
    }
    const spg_world *world = stage->world;
    bool uses_pointer = world->timeline.reads_pointer;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        uses_pointer |=
            world->stack[i]->style.push.radius + world->stack[i]->style.links.pointer > 0;
    }
    return (spg_stage_info){.width = world->width,
                            .height = world->height,
                            .time = clock.time,
                            .duration = clock.duration,
                            .layer_count = world->layer_count,
                            .bytes_held = stage->memory->held,
                            .background = world->background.color,
                            .uses_pointer = uses_pointer};
}

double spg_stage_idle_time(spg_stage *stage) {
    if (!stage) {
        return INFINITY;
    }
    spg_timeline *timeline = &stage->world->timeline;
    spg_lengths_measure(timeline, 0);
    return timeline->unobserved || timeline->due_first < timeline->due_end
               ? 0
               : spg_lengths_idle_time(timeline);
}
