// A stage's life, its size and its time.
#include "stage/group.h"
#include "stage/items.h"
#include "stage/watch.h"

spg_memory *spg_stage_memory(spg_stage *stage) {
    return stage->memory;
}

const char *spg_stage_error(const spg_stage *stage) {
    return stage ? stage->memory->error.text : "there is no stage";
}

void spg_stage_note_missing(spg_stage *stage) {
    if (stage) {
        spg_error_set(&stage->memory->error,
                      "an argument is missing, not finite or of the wrong kind");
    }
}

// With a parent, it makes a draft.
static spg_status make_stage(spg_stage *parent, const spg_stage_desc *desc, spg_stage **made) {
    static const spg_stage_desc defaults;
    desc = desc ? desc : &defaults;
    spg_memory first = {desc->allocator, .epoch = 1};
    spg_stage *stage = *made = spg_memory_take(parent ? parent->memory : &first, 1, sizeof *stage);
    if (!stage) {
        return SPG_ERROR_MEMORY;
    }
    stage->own_memory = first;
    stage->memory = parent ? parent->memory : &stage->own_memory;
    stage->transform[0] = stage->transform[3] = 1;
    spg_world *world = stage->world = spg_memory_take(stage->memory, 1, sizeof *world);
    spg_status status = SPG_ERROR_MEMORY;
    if (world) {
        world->memory = stage->memory;
        world->seed = desc->seed;
        world->is_draft = parent != NULL;
        const spg_point usual = parent ? (spg_point){parent->world->width, parent->world->height}
                                       : (spg_point){1280, 720};
        world->width = desc->width != 0 ? desc->width : usual.x;
        world->height = desc->height != 0 ? desc->height : usual.y;
        status = spg_world_init(world);
    }
    if (status != SPG_OK) {
        spg_stage_destroy(stage);
        *made = NULL;
    }
    return status;
}

spg_status spg_stage_create(const spg_stage_desc *desc, spg_stage **stage) {
    return stage ? make_stage(NULL, desc, stage) : SPG_ERROR_INVALID;
}

spg_status spg_stage_draft(spg_stage *stage, const spg_stage_desc *desc, spg_stage **draft) {
    SPG_REQUIRE(stage, draft);
    return make_stage(stage, desc, draft);
}

void spg_stage_destroy(spg_stage *stage) {
    if (!stage) {
        return;
    }
    stage->doomed = true;
    if (stage->dispatching) {
        return;
    }
    if (stage->world) {
        spg_world_free(stage->world);
    }
    spg_memory last = stage->own_memory;
    spg_memory_free(stage->memory == &stage->own_memory ? &last : stage->memory, stage);
}

spg_status spg_stage_commit(spg_stage *stage, spg_stage *draft) {
    SPG_REQUIRE(stage, draft && draft != stage && draft->memory == stage->memory &&
                           draft->world->is_draft);
    spg_world *world = draft->world;
    const spg_status status = spg_watchers_inherit(world, stage->world);
    if (status == SPG_OK) {
        world->is_draft = stage->world->is_draft;
        draft->world = stage->world;
        stage->world = world;
        if (spg_group_at(draft->world, 0)->clock.paused) {
            (void)spg_composition_pause(stage, (spg_composition){0});
        }
    }
    spg_stage_destroy(draft);
    return status;
}

spg_status spg_stage_resize(spg_stage *stage, double width, double height) {
    SPG_REQUIRE(stage, true);
    spg_world *world = stage->world;
    SPG_TRY(spg_world_check_size(width, height, &stage->memory->error));
    for (uint32_t i = 0; i < world->layer_count; i++) {
        SPG_TRY(spg_items_reserve_density(world, world->stack[i], width * height));
    }
    for (uint32_t i = 0; i < world->layer_count; i++) {
        spg_items_keep_density(world, world->stack[i], width * height);
    }
    world->width = width;
    world->height = height;
    return SPG_OK;
}

spg_status spg_stage_set_transform(spg_stage *stage, const double *matrix) {
    static const double identity[6] = {1, 0, 0, 1, 0, 0};
    matrix = matrix ? matrix : identity;
    for (size_t i = 0; i < SPG_COUNT_OF(identity); i++) {
        SPG_REQUIRE(stage, fabs(matrix[i]) < 1e30);
    }
    memcpy(stage->transform, matrix, sizeof identity);
    return SPG_OK;
}

spg_status spg_stage_set_cover(spg_stage *stage, bool cover) {
    SPG_REQUIRE(stage, true);
    stage->cover = cover;
    return SPG_OK;
}

spg_status spg_stage_set_duration(spg_stage *stage, double duration) {
    SPG_REQUIRE(stage, true);
    SPG_TRY(spg_time_check(duration, 0, "duration", &stage->memory->error));
    stage->world->duration = duration;
    return SPG_OK;
}

spg_status spg_stage_advance(spg_stage *stage, double elapsed) {
    SPG_REQUIRE(stage, true);
    SPG_TRY(spg_time_check(elapsed, 0, "elapsed", &stage->memory->error));
    stage->world->host.local += elapsed;
    stage->world->clocks_stale = true;
    return spg_stage_settle(stage, elapsed > 0);
}

spg_status spg_stage_seek(spg_stage *stage, double time) {
    return spg_composition_seek(stage, (spg_composition){0}, time);
}

double spg_stage_idle_time(spg_stage *stage) {
    if (!stage) {
        return INFINITY;
    }
    spg_groups_refresh(stage->world);
    return stage->world->has_news ? 0 : spg_groups_idle_time(stage->world);
}

spg_stage_info spg_stage_describe(spg_stage *stage) {
    spg_composition_info clock;
    if (spg_composition_describe(stage, (spg_composition){0}, &clock) != SPG_OK) {
        return (spg_stage_info){0};
    }
    const spg_world *world = stage->world;
    return (spg_stage_info){world->width,           world->height,      clock.time,
                            clock.duration,         world->layer_count, stage->memory->held,
                            world->background.color};
}
