#include "stage/world.h"

void spg_stage_note_missing(spg_stage *stage) {
    if (stage) {
        spg_error_set(&stage->memory->error,
                      "an argument is missing, not finite or of the wrong kind");
    }
}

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

spg_composition_data *spg_world_composition(const spg_world *world, spg_composition composition) {
    return composition.id.generation
               ? spg_world_find(world, &world->timeline.compositions, composition.id, "composition")
               : spg_composition_at(&world->timeline, 0);
}
