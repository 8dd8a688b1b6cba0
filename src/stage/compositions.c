// The public calls that make, name and remove compositions. Those on their clocks are in
// playback.c.
#include "stage/compositions.h"

#include "stage/cancel.h"
#include "stage/prepare.h"
#include "stage/settle.h"
#include "tracks/instance.h"
#include "tracks/length.h"
#include "tracks/watcher.h"

spg_status spg_composition_open(spg_stage *stage, spg_composition composition,
                                spg_composition_data **data) {
    SPG_REQUIRE(stage, true);
    *data = spg_world_composition(spg_stage_open(stage), composition);
    return *data ? SPG_OK : SPG_ERROR_STALE;
}

static spg_label *find_label(const spg_composition_data *data, const char *name) {
    for (uint32_t i = 0; i < data->label_count; i++) {
        if (strcmp(data->labels[i].name, name) == 0) {
            return &data->labels[i];
        }
    }
    return NULL;
}

static spg_status set_label(spg_stage *stage, spg_composition_data *data, spg_label label) {
    SPG_REQUIRE(stage, label.name);
    spg_memory *memory = stage->memory;
    if (spg_time_check(label.time, -SPG_MAX_TIME, label.name, &memory->error) != SPG_OK) {
        spg_error_prefix(&memory->error, "labels.");
        return SPG_ERROR_INVALID;
    }
    spg_label *known = find_label(data, label.name);
    if (known) {
        known->time = label.time;
        return SPG_OK;
    }
    SPG_TRY(spg_memory_reserve(memory, (void *)&data->labels, data->label_count + 1, sizeof label));
    label.name = spg_memory_copy_text(memory, label.name);
    data->labels[data->label_count] = label;
    data->label_count += label.name != NULL;
    return label.name ? SPG_OK : SPG_ERROR_MEMORY;
}

static spg_status read_composition(spg_stage *stage, const spg_composition_desc *desc,
                                   const spg_composition_data *parent, spg_composition_data *data) {
    spg_error *error = &stage->memory->error;
    spg_clock *clock = &data->clock;
    SPG_REQUIRE(stage, desc->labels || !desc->label_count);
    if (parent->depth >= SPG_MAX_NESTING) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "compositions nest past the limit of %u",
                        SPG_MAX_NESTING);
    }
    clock->start = parent->clock.local;
    clock->speed = clock->declared_speed = desc->speed == 0 ? 1 : desc->speed;
    SPG_TRY(spg_time_read_constant(&desc->start, -SPG_MAX_TIME, "start", &clock->start, error));
    SPG_TRY(spg_time_check(desc->duration, 0, "duration", error));
    SPG_TRY(spg_time_check(clock->speed, 1e-9, "speed", error));
    SPG_TRY(spg_loops_read(desc->loop, &clock->loops, error));
    clock->anchor = clock->begun = clock->start;
    clock->duration = desc->duration;
    clock->yoyo = desc->yoyo;
    clock->paused = desc->paused;
    if (desc->paused && clock->start > parent->clock.local) { // it keeps its wait for later
        clock->anchor_time = (parent->clock.local - clock->start) * clock->speed;
    }
    data->parent = parent->index;
    for (uint32_t i = 0; i < desc->label_count; i++) {
        SPG_TRY(set_label(stage, data, desc->labels[i]));
    }
    data->name = desc->name ? spg_memory_copy_text(stage->memory, desc->name) : NULL;
    if (desc->name && !data->name) {
        return SPG_ERROR_MEMORY;
    }
    return spg_composition_reserve(&stage->world->timeline);
}

spg_status spg_composition_create(spg_stage *stage, const spg_composition_desc *desc,
                                  spg_composition *composition) {
    static const spg_composition_desc defaults;
    desc = desc ? desc : &defaults;
    SPG_REQUIRE(stage, composition);
    spg_timeline *timeline = &stage->world->timeline;
    spg_composition_data *parent = NULL;
    SPG_TRY(spg_composition_open(stage, desc->parent, &parent));
    spg_composition_data data = {0};
    spg_composition_init(&data);
    const spg_status status = read_composition(stage, desc, parent, &data);
    if (status != SPG_OK) {
        spg_composition_free(timeline, &data);
        return status;
    }
    spg_composition_data *made = spg_composition_attach(timeline, &data);
    spg_length_pass_up(timeline, made);
    composition->id = (spg_handle){made->index, made->generation};
    return SPG_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): compositions nest at most SPG_MAX_NESTING deep
static void cancel_family(spg_world *world, uint32_t top) {
    const spg_composition_data *data = spg_composition_at(&world->timeline, top);
    while (data->first_child) {
        cancel_family(world, data->first_child);
    }
    spg_cancel_tracks_in(world, top);
    if (top) {
        spg_watcher_end(&world->timeline, data->watcher, SPG_PENDING_REMOVE);
        spg_composition_detach(&world->timeline, top);
    }
}

spg_status spg_composition_cancel(spg_stage *stage, spg_composition composition) {
    spg_composition_data *top = NULL;
    SPG_TRY(spg_composition_open(stage, composition, &top));
    spg_world *world = stage->world;
    spg_timeline *timeline = &world->timeline;
    spg_family all = {top->index};
    while (spg_family_next(timeline, &all)) {
        for (uint32_t index = all.member->first_instance; index;) {
            SPG_TRY(spg_cancel_reserve(world, index));
            index = spg_instance_at(timeline, index)->chains[SPG_CHAIN_COMPOSITION].next;
        }
    }
    cancel_family(world, all.top);
    world->times_cleared += all.top == 0;
    spg_stage_report(stage);
    return SPG_OK;
}

spg_composition spg_composition_find(const spg_stage *stage, const char *name) {
    spg_composition newest = {0};
    for (uint32_t i = 1; stage && name && i < stage->world->timeline.compositions.count; i++) {
        const spg_composition_data *data = spg_composition_at(&stage->world->timeline, i);
        if (data->generation > newest.id.generation && data->name &&
            strcmp(data->name, name) == 0) {
            newest.id = (spg_handle){i, data->generation};
        }
    }
    return newest;
}

spg_status spg_composition_set_label(spg_stage *stage, spg_composition composition,
                                     spg_label label) {
    spg_composition_data *data = NULL;
    SPG_TRY(spg_composition_open(stage, composition, &data));
    return set_label(stage, data, label);
}

spg_status spg_composition_find_label(spg_stage *stage, spg_composition composition,
                                      const char *name, double *time) {
    spg_composition_data *data = NULL;
    SPG_REQUIRE(stage, name && time);
    SPG_TRY(spg_composition_open(stage, composition, &data));
    const spg_label *label = find_label(data, name);
    if (!label) {
        return SPG_INVALID(&stage->memory->error, "no label is named \"%s\"", name);
    }
    *time = label->time;
    return SPG_OK;
}

spg_status spg_composition_listen(spg_stage *stage, spg_composition composition,
                                  spg_listener listener) {
    spg_composition_data *data = NULL;
    SPG_TRY(spg_composition_open(stage, composition, &data));
    spg_timeline *timeline = &stage->world->timeline;
    spg_lengths_measure(timeline, data->index);
    SPG_TRY(spg_watcher_add(timeline, data->index, true));
    spg_watcher_listen(timeline, data->watcher, listener);
    return SPG_OK;
}
