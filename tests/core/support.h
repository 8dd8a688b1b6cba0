// What the tests of the core and of its renderers share.
#pragma once

#include "core/calls.h"
#include "support/check.h"
#include "support/heap.h"

enum {
    WIDTH = 200,
    HEIGHT = 100,
    SEED = 7,
};

// A test with a stage of its own in `stage`. It fails if destroying the stage leaves any memory.
#define STAGE_TEST(function) cmocka_unit_test_setup_teardown(function, open_stage, close_stage)
extern heap_record heap;
int open_stage(void **state);
int close_stage(void **state);
void reopen_stage(void);

// These take the members of a descriptor, and fail the test if the call fails.
#define add_layer(...) make_layer(&(spg_layer_desc){__VA_ARGS__})
#define add_items(layer, count, ...) make_items(layer, count, &(spg_values){__VA_ARGS__})
#define animate(target, ...) make_track(target, &(spg_track_desc){__VA_ARGS__})
#define compose(...) make_composition(&(spg_composition_desc){__VA_ARGS__})
#define set_values(target, ...) assert_ok(spg_target_set(stage, target, &(spg_values){__VA_ARGS__}))
#define try_animate(target, ...)                                                                   \
    spg_track_create(stage, target, &(spg_track_desc){__VA_ARGS__}, NULL)
spg_target make_layer(const spg_layer_desc *desc);
spg_target make_items(spg_target layer, uint32_t count, const spg_values *values);
spg_track make_track(spg_target target, const spg_track_desc *desc);
spg_composition make_composition(const spg_composition_desc *desc);

// A new layer with one item at 0, 0.
spg_target add_dot(void);
spg_target item_of(spg_target layer, uint32_t index);
uint32_t count_of(spg_target layer);

void seek(double time);
void advance(double elapsed);
spg_item_state state_of(spg_target target, uint32_t index);
double x_of(spg_target target);
double x_at(spg_target target, double time);
spg_composition_info clock_of(spg_composition composition);

// Three frames of smooth, partly clear colour, the last one rotated and trimmed, and the animation
// "spin" of 100, 200 and 100 ms.
spg_image add_atlas(void);

// Seeded anew for each test.
void seed_random(uint64_t seed);
uint32_t random_below(uint32_t count);
double random_between(double low, double high);

// A caller on the stage, with fresh random bytes.
caller open_caller(bool wild);
