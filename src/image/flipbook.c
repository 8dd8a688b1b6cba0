#include "image/flipbook.h"

#include "image/image.h"

static spg_status refuse_animation(const spg_image_data *image, const char *name,
                                   spg_error *error) {
    spg_error_set(error, "animation: the layer's image has none named \"%s\"", name);
    for (uint32_t i = 0; image && i < image->animation_count; i++) {
        spg_error_set(error, "%s%s%s", error->text, i ? ", " : "; it has ",
                      image->animations[i].name);
    }
    return SPG_ERROR_INVALID;
}

spg_status spg_flipbook_make_keys(const spg_image_data *image, spg_memory *memory, const char *name,
                                  double length, spg_channel *channel) {
    const spg_animation *animation = NULL;
    for (uint32_t i = image ? image->animation_count : 0; i-- > 0;) {
        animation =
            strcmp(image->animations[i].name, name) == 0 ? &image->animations[i] : animation;
    }
    if (!animation) {
        return refuse_animation(image, name, &memory->error);
    }
    const uint32_t count = animation->frame_count;
    spg_key *keys = spg_memory_take(memory, count + 1, sizeof *keys);
    if (!keys) {
        return SPG_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i <= count; i++) {
        keys[i].time = i ? keys[i - 1].time + animation->durations[i - 1] : 0;
        keys[i].value = spg_value_constant(animation->frames[SPG_MIN(i, count - 1)]);
        keys[i].ease.name = "step-end";
    }
    const double own_length = keys[count].time;
    for (uint32_t i = 0; length > 0 && own_length > 0 && i <= count; i++) {
        keys[i].time = keys[i].time / own_length * length;
    }
    channel->keys = keys;
    channel->key_count = count + 1;
    return SPG_OK;
}
