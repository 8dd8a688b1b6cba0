#include "stage/world.h"

#include "base/simd.h"
#include "image/image.h"
#include "stage/group.h"
#include "stage/layer.h"
#include "stage/part.h"

SPG_SIMD_DECLARE(spg_evaluator, spg_evaluator);

void *spg_world_find(const spg_world *world, const spg_pool *pool, spg_handle id,
                     const char *noun) {
    void *object = spg_pool_find(pool, id);
    if (!object) {
        spg_error_set(&world->memory->error, "the %s has been removed, or never existed", noun);
    }
    return object;
}

spg_layer_data *spg_world_layer(const spg_world *world, spg_layer layer) {
    const spg_owned *entry = spg_world_find(world, &world->layers, layer.id, "layer");
    return entry ? entry->object : NULL;
}

spg_image_data *spg_world_image(const spg_world *world, spg_image image) {
    const spg_owned *entry = spg_world_find(world, &world->images, image.id, "image");
    return entry ? entry->object : NULL;
}

void spg_world_free(spg_world *world) {
    spg_memory *memory = world->memory;
    while (world->layer_count) {
        spg_layer_free(world, world->stack[--world->layer_count]);
    }
    for (uint32_t index = 1; index < world->parts.count; index++) {
        if (spg_part_at(world, index)->generation && spg_part_at(world, index)->set) {
            spg_part_end(world, index);
        }
    }
    for (uint32_t index = 0; index < world->groups.count; index++) {
        if (index == 0 || spg_group_at(world, index)->generation) {
            spg_group_free(world, spg_group_at(world, index));
        }
    }
    for (uint32_t index = 1; index < world->images.count; index++) {
        const spg_owned *entry = spg_pool_at(&world->images, index);
        if (entry->generation) {
            spg_image_data_free(&world->records, entry->object);
        }
    }
    spg_set_free(&world->camera, memory);
    spg_set_free(&world->pointer, memory);
    spg_compiler_free(&world->compiler);
    spg_records_free(&world->records);
    spg_words_free(&world->track_texels, memory);
    spg_words_free(&world->clock_texels, memory);
    spg_pool *pools[] = {&world->images, &world->layers, &world->parts, &world->groups};
    for (size_t i = 0; i < SPG_COUNT_OF(pools); i++) {
        spg_pool_free(pools[i], memory);
    }
    void *blocks[] = {(void *)world->stack, (void *)world->variables, world->watchers,
                      world->variable_places.entries, world};
    for (size_t i = 0; i < SPG_COUNT_OF(blocks); i++) {
        spg_memory_free(memory, blocks[i]);
    }
}

spg_status spg_world_check_size(double width, double height, spg_error *error) {
    return width >= 1e-3 && height >= 1e-3 && SPG_MAX(width, height) <= 1e6
               ? SPG_OK
               : SPG_INVALID(error, "%s: %g is not a length above 0 and up to the limit of 1e6",
                             width >= 1e-3 && width <= 1e6 ? "height" : "width",
                             width >= 1e-3 && width <= 1e6 ? height : width);
}

spg_status spg_world_init(spg_world *world) {
    spg_memory *memory = world->memory;
    world->evaluator = SPG_SIMD_SELECT(spg_simd_best(), spg_evaluator);
    world->serial = spg_memory_next_generation(memory);
    world->compiler.records = &world->records;
    world->images.size = world->layers.size = sizeof(spg_owned);
    world->parts.size = sizeof(spg_part);
    world->groups.size = sizeof(spg_group);
    world->host.rate = world->host.sense = world->host.pace = 1;
    world->clocks_stale = true;
    spg_set_init(&world->camera, spg_salt_mix(world->seed, UINT32_MAX), true);
    spg_set_init(&world->pointer, ~world->camera.seed, true);
    SPG_TRY(spg_records_init(&world->records, memory));
    SPG_TRY(spg_world_check_size(world->width, world->height, &memory->error));
    SPG_TRY(spg_words_reserve(&world->track_texels, memory, 64));
    SPG_TRY(spg_words_reserve(&world->clock_texels, memory, 8));
    SPG_TRY(spg_pool_reserve(&world->groups, memory));
    spg_group_init(spg_group_at(world, 0));
    spg_groups_follow(world);
    return SPG_OK;
}
