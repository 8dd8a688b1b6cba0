#include "core/support.h"

#include "support/valid.h"

heap_record heap;
static uint64_t random_state;

int open_stage(__attribute__((unused)) void **state) {
    heap = (heap_record){0};
    seed_random(1);
    return spg_stage_create(&(spg_stage_desc){WIDTH, HEIGHT, SEED, {heap_resize, &heap}}, &stage) !=
           SPG_OK;
}

int close_stage(__attribute__((unused)) void **state) {
    if (stage) {
        require_valid(stage);
    }
    spg_stage_destroy(stage);
    stage = NULL;
    return heap.bytes != 0;
}

void reopen_stage(void) {
    const uint64_t kept = random_state;
    assert_int_equal(close_stage(NULL), 0);
    assert_int_equal(open_stage(NULL), 0);
    random_state = kept;
}

spg_target make_layer(const spg_layer_desc *desc) {
    spg_layer layer = {0};
    assert_ok(spg_layer_create(stage, desc, &layer));
    return spg_target_layer(layer);
}

spg_target make_items(spg_target layer, uint32_t count, const spg_values *values) {
    spg_items items = {0};
    assert_ok(spg_layer_add(stage, layer.items.layer, count, values, &items));
    return spg_target_items(items);
}

spg_track make_track(spg_target target, const spg_track_desc *desc) {
    spg_track track = {0};
    assert_ok(spg_track_create(stage, target, desc, &track));
    return track;
}

spg_composition make_composition(const spg_composition_desc *desc) {
    spg_composition composition = {0};
    assert_ok(spg_composition_create(stage, desc, &composition));
    return composition;
}

spg_target add_dot(void) {
    return make_items(make_layer(NULL), 1, NULL);
}

spg_target item_of(spg_target layer, uint32_t index) {
    spg_items item = {0};
    assert_ok(spg_layer_item(stage, layer.items.layer, index, &item));
    return spg_target_items(item);
}

uint32_t count_of(spg_target layer) {
    spg_layer_info info = {0};
    assert_ok(spg_layer_describe(stage, layer.items.layer, &info));
    return info.count;
}

void seek(double time) {
    assert_ok(spg_stage_seek(stage, time));
}

void advance(double elapsed) {
    assert_ok(spg_stage_advance(stage, elapsed));
}

spg_item_state state_of(spg_target target, uint32_t index) {
    spg_item_state item = {0};
    uint32_t count = 0;
    assert_ok(spg_items_get(stage, target, index, &item, 1, &count));
    assert_int_equal(count, 1);
    return item;
}

double x_of(spg_target target) {
    return state_of(target, 0).x;
}

double x_at(spg_target target, double time) {
    seek(time);
    return x_of(target);
}

spg_composition_info clock_of(spg_composition composition) {
    spg_composition_info info = {0};
    assert_ok(spg_composition_describe(stage, composition, &info));
    return info;
}

spg_image add_atlas(void) {
    spg_color pixels[16][48];
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 48; x++) {
            pixels[y][x] = rgba(x * 5, y * 16, 255 - x % 16 * 12, 255 - y * 9);
        }
    }
    const spg_frame frames[] = {
        {"a", .width = 16, .height = 16},
        {"b", .x = 16, .width = 16, .height = 12, .has_pivot = true, .pivot = {0.25, 1}},
        {"c", .x = 32, .width = 10, .height = 16, .rotated = true, .trim_x = 3, .trim_y = 2,
         .source_width = 16, .source_height = 20}};
    const spg_animation spin = {"spin", (uint32_t[]){0, 1, 2}, (double[]){100, 200, 100}, 3};
    const spg_page page = {(const uint8_t *)pixels, 48, 16};
    spg_image image = {0};
    assert_ok(
        spg_image_create(stage, &(spg_image_desc){"atlas", &page, 1, frames, 3, &spin, 1}, &image));
    return image;
}

void seed_random(uint64_t seed) {
    random_state = seed * 0x9e3779b97f4a7c15U;
}

uint32_t random_below(uint32_t count) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((random_state >> 32) * count >> 32);
}

double random_between(double low, double high) {
    return low + (high - low) * random_below(1U << 30) / (1U << 30);
}

caller open_caller(bool wild) {
    static uint8_t bytes[12000];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_below(256);
    }
    return (caller){stage, bytes, sizeof bytes, wild};
}
