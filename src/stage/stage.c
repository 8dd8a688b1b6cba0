// A stage's life, and what it has besides layers and time: its size, background and transform.
#include "stage/stage.h"

#include "stage/birthplaces.h"
#include "stage/images.h"
#include "stage/items.h"
#include "stage/layer.h"
#include "stage/prepare.h"
#include "tracks/lifecycle.h"
#include "tracks/setup.h"
#include "tracks/watcher.h"

spg_memory *spg_stage_memory(spg_stage *stage) {
    return stage->memory;
}

const char *spg_stage_error(const spg_stage *stage) {
    return stage ? stage->memory->error.text : "there is no stage";
}

static void free_world(spg_world *world) {
    spg_memory *memory = world->memory;
    spg_timeline *timeline = &world->timeline;
    while (world->layer_count) {
        spg_layer_free(world, world->stack[--world->layer_count]);
    }
    spg_instances_end_all(timeline, &world->camera);
    spg_instances_end_all(timeline, &world->pointer);
    spg_set_free(&world->camera, memory);
    spg_set_free(&world->pointer, memory);
    spg_variables_free(&world->variables, timeline);
    for (uint32_t index = 1; index < world->images.count; index++) {
        const spg_owned *entry = spg_pool_at(&world->images, index);
        if (entry->generation) {
            spg_image_data_free(&timeline->records, entry->object);
        }
    }
    spg_birthplaces_sweep(world);
    spg_memory_free(memory, (void *)world->birthplaces);
    spg_timeline_free(timeline);
    spg_pool_free(&world->images, memory);
    spg_pool_free(&world->layers, memory);
    spg_memory_free(memory, (void *)world->stack);
    spg_memory_free(memory, world);
}

static spg_status check_size(double width, double height, spg_error *error) {
    return width >= 1e-3 && height >= 1e-3 && SPG_MAX(width, height) <= 1e6
               ? SPG_OK
               : SPG_INVALID(error, "%s: %g is not a length above 0 and up to the limit of 1e6",
                             width >= 1e-3 && width <= 1e6 ? "height" : "width",
                             width >= 1e-3 && width <= 1e6 ? height : width);
}

// For a zeroed world that has its memory, seed and size. It must be freed even if this fails.
static spg_status init_world(spg_world *world) {
    world->serial = spg_memory_next_generation(world->memory);
    world->images.size = world->layers.size = sizeof(spg_owned);
    world->variables.seed = world->seed;
    spg_set_init(&world->camera, spg_salt_mix(world->seed, UINT32_MAX), true);
    spg_set_init(&world->pointer, ~world->camera.seed, true);
    spg_set_init(&world->background_item, 0, true);
    SPG_TRY(spg_timeline_init(&world->timeline, world->memory));
    return check_size(world->width, world->height, &world->memory->error);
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
        status = init_world(world);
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
        free_world(stage->world);
    }
    spg_memory last = stage->own_memory;
    spg_memory_free(stage->memory == &stage->own_memory ? &last : stage->memory, stage);
}

void spg_stage_end_dispatch(spg_stage *stage) {
    stage->dispatching = false;
    if (stage->doomed) {
        spg_stage_destroy(stage);
    }
}

spg_status spg_stage_commit(spg_stage *stage, spg_stage *draft) {
    SPG_REQUIRE(stage, draft && draft != stage && draft->memory == stage->memory &&
                           draft->world->is_draft);
    spg_world *world = draft->world;
    const spg_status status = spg_watchers_inherit(&world->timeline, &stage->world->timeline);
    if (status == SPG_OK) {
        world->is_draft = stage->world->is_draft;
        draft->world = stage->world;
        stage->world = world;
        spg_composition_data *root = spg_composition_at(&world->timeline, 0);
        if (spg_composition_at(&draft->world->timeline, 0)->clock.paused) {
            spg_composition_set_clock(&world->timeline, root, root->clock.time, root->clock.speed,
                                      true);
        }
    }
    spg_stage_destroy(draft);
    return status;
}

spg_status spg_stage_resize(spg_stage *stage, double width, double height) {
    SPG_REQUIRE(stage, true);
    spg_world *world = spg_stage_open(stage);
    SPG_TRY(check_size(width, height, &stage->memory->error));
    for (uint32_t i = 0; i < world->layer_count; i++) {
        SPG_TRY(spg_items_reserve_density(world, world->stack[i], width * height));
    }
    world->width = width;
    world->height = height;
    for (uint32_t i = 0; i < world->layer_count; i++) {
        spg_items_keep_density(world, world->stack[i], width * height);
    }
    return SPG_OK;
}

spg_status spg_stage_set_background(spg_stage *stage, const spg_background *background) {
    SPG_REQUIRE(stage, background && (unsigned)background->fit <= SPG_FIT_SIZE);
    const spg_length lengths[] = {background->width, background->height, background->x,
                                  background->y};
    for (size_t i = 0; i < SPG_COUNT_OF(lengths); i++) {
        SPG_REQUIRE(stage, fabs(lengths[i].pixels) + fabs(lengths[i].fraction) < 1e9);
    }
    if (background->image.id.generation && !spg_world_image(stage->world, background->image)) {
        return SPG_ERROR_STALE;
    }
    const spg_owned *old = spg_pool_find(&stage->world->images, stage->world->background.image.id);
    stage->world->background = *background;
    spg_world_sweep_image(stage->world, old ? old->object : NULL);
    return SPG_OK;
}

spg_status spg_stage_set_transform(spg_stage *stage, const double *matrix) {
    static const double identity[6] = {1, 0, 0, 1, 0, 0};
    matrix = matrix ? matrix : identity;
    for (size_t i = 0; i < SPG_COUNT_OF(identity); i++) {
        SPG_REQUIRE(stage, fabs(matrix[i]) < 1e30);
    }
    memcpy(stage->transform, matrix, sizeof identity);
    stage->world->changed = true;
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
