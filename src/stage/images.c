// The public calls on images.
#include "stage/images.h"

spg_status spg_image_create(spg_stage *stage, const spg_image_desc *desc, spg_image *image) {
    SPG_REQUIRE(stage, desc && desc->pages && desc->page_count &&
                           (desc->frames || !desc->frame_count) &&
                           (desc->animations || !desc->animation_count));
    spg_world *world = stage->world;
    spg_image_data *data = NULL;
    SPG_TRY(spg_pool_reserve(&world->images, stage->memory));
    SPG_TRY(spg_image_data_create(&world->timeline.records, desc, &data));
    data->id = spg_pool_take(&world->images, stage->memory);
    ((spg_owned *)spg_pool_at(&world->images, data->id.index))->object = data;
    if (image) {
        image->id = data->id;
    }
    return SPG_OK;
}

static bool is_used(const spg_world *world, const spg_image_data *image) {
    bool used = world->background.image.id.generation == image->id.generation;
    for (uint32_t i = 1; i < world->layers.count; i++) {
        const spg_owned *entry = spg_pool_at(&world->layers, i);
        used |= entry->generation && ((const spg_layer_data *)entry->object)->image == image;
    }
    return used;
}

static void free_image(spg_world *world, spg_image_data *image) {
    spg_pool_give(&world->images, image->id.index);
    spg_image_data_free(&world->timeline.records, image);
}

void spg_world_sweep_image(spg_world *world, spg_image_data *image) {
    if (image && image->replaced && !is_used(world, image)) {
        free_image(world, image);
    }
}

spg_status spg_image_remove(spg_stage *stage, spg_image image) {
    SPG_REQUIRE(stage, true);
    spg_world *world = stage->world;
    spg_image_data *data = spg_world_image(world, image);
    if (!data) {
        return SPG_ERROR_STALE;
    }
    if (is_used(world, data)) {
        return SPG_INVALID(&stage->memory->error, "the image is in use");
    }
    free_image(world, data);
    return SPG_OK;
}

void spg_image_replace_namesakes(spg_stage *stage, spg_image image) {
    spg_world *world = stage->world;
    const spg_image_data *newest = spg_world_image(world, image);
    for (uint32_t i = 1; newest->name && i < world->images.count; i++) {
        const spg_owned *entry = spg_pool_at(&world->images, i);
        spg_image_data *data = entry->object;
        if (entry->generation && data != newest && data->name &&
            strcmp(data->name, newest->name) == 0) {
            data->replaced = true;
            spg_world_sweep_image(world, data);
        }
    }
}

spg_image spg_image_find(const spg_stage *stage, const char *name) {
    spg_image newest = {0};
    for (uint32_t i = 1; stage && name && i < stage->world->images.count; i++) {
        const spg_owned *entry = spg_pool_at(&stage->world->images, i);
        const spg_image_data *data = entry->object;
        if (entry->generation > newest.id.generation && data->name &&
            strcmp(data->name, name) == 0) {
            newest.id = data->id;
        }
    }
    return newest;
}

static const spg_image_data *peek(const spg_stage *stage, spg_image image) {
    static const spg_image_data none;
    const spg_owned *entry = stage ? spg_pool_find(&stage->world->images, image.id) : NULL;
    return entry ? entry->object : &none;
}

uint32_t spg_image_frame_count(const spg_stage *stage, spg_image image) {
    return peek(stage, image)->frame_count;
}

int32_t spg_image_find_frame(const spg_stage *stage, spg_image image, const char *name) {
    return name ? spg_image_data_find_frame(peek(stage, image), name) : -1;
}

const char *spg_image_frame_name(const spg_stage *stage, spg_image image, uint32_t index) {
    const spg_image_data *data = peek(stage, image);
    if (index >= data->frame_count) {
        return NULL;
    }
    return data->frame_names[index] ? data->frame_names[index] : "";
}

const char *spg_image_animation_name(const spg_stage *stage, spg_image image, uint32_t index) {
    const spg_image_data *data = peek(stage, image);
    return index < data->animation_count ? data->animations[index].name : NULL;
}

spg_status spg_image_view_frame(spg_stage *stage, spg_image image, uint32_t index,
                                spg_frame_view *view) {
    SPG_REQUIRE(stage, view);
    const spg_records *records = &stage->world->timeline.records;
    const spg_image_data *data = spg_world_image(stage->world, image);
    if (!data) {
        return SPG_ERROR_STALE;
    }
    if (index >= data->frame_count) {
        return SPG_INVALID(&stage->memory->error, "frame: %u is past the last, %u", index,
                           data->frame_count - 1);
    }
    *view = spg_image_data_view_frame(data, records, index);
    return SPG_OK;
}
