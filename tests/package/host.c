#include "host.h"

#include <stdlib.h>

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    host_heap *heap = user;
    heap->calls++;
    heap->bytes += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static bool add_content(spg_stage *stage) {
    const spg_layer_desc square = {.style.shape = SPG_SHAPE_SQUARE,
                                   .count = 1,
                                   .values = {.x = spg_value_constant(16),
                                              .y = spg_value_constant(16),
                                              .size = spg_value_constant(16),
                                              .alpha = spg_value_constant(0.6),
                                              .color = spg_value_constant(0xff8000)}};
    const spg_color texels[] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0x80ffffff};
    const spg_image_desc image = {.pages = &(spg_page){(const uint8_t *)texels, 2, 2},
                                  .page_count = 1};
    spg_layer_desc sprites = {
        .count = 5000,
        .values = {.x = spg_value_random(0, HOST_SIDE), .y = spg_value_random(44, HOST_SIDE)}};
    const spg_key keys[] = {{0, spg_value_constant(0)}, {1000, spg_value_constant(1)}};
    const spg_track_desc twinkle = {.channels = &(spg_channel){SPG_ALPHA, keys, 2},
                                    .channel_count = 1,
                                    .start = spg_value_random(-1000, 0),
                                    .loop = SPG_FOREVER};
    spg_layer layer;
    return spg_layer_create(stage, &square, &layer) == SPG_OK &&
           spg_image_create(stage, &image, &sprites.image) == SPG_OK &&
           spg_layer_create(stage, &sprites, &layer) == SPG_OK &&
           spg_track_create(stage, spg_target_layer(layer), &twinkle, NULL) == SPG_OK;
}

spg_stage *host_create_stage(host_heap *heap) {
    const spg_stage_desc desc = {HOST_SIDE, HOST_SIDE, .allocator = {resize, heap}};
    spg_stage *stage = NULL;
    if (spg_stage_create(&desc, &stage) == SPG_OK && add_content(stage)) {
        return stage;
    }
    spg_stage_destroy(stage);
    return NULL;
}

void host_assert_pixel(const uint8_t *pixel, int first, int second, int third, int alpha) {
    const int expected[] = {first, second, third, alpha};
    for (int i = 0; i < 4; i++) {
        assert_in_range(pixel[i], expected[i] - (expected[i] > 0), expected[i] + 1);
    }
}
