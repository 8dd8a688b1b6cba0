// What the tests of the core and of its renderers share.
#pragma once

#include "core/calls.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// A test with a stage of its own in `stage`. It fails if destroying the stage leaves any memory.
#define STAGE_TEST(function) cmocka_unit_test_setup_teardown(function, open_stage, close_stage)
#define TEST(name) static void name(__attribute__((unused)) void **state)
enum {
    WIDTH = 200,
    HEIGHT = 100,
    SEED = 7,
};
extern spg_stage *stage;
int open_stage(void **state);
int close_stage(void **state);
void reopen_stage(void);

// What the stage's allocator has seen.
typedef struct heap_record {
    size_t bytes, largest;
    long calls;
    long countdown; // to the call that fails
} heap_record;
extern heap_record heap;

#define assert_ok(call) assert_status(call, SPG_OK, "")
#define assert_invalid(call, part) assert_status(call, SPG_ERROR_INVALID, part)
#define assert_stale(call) assert_status(call, SPG_ERROR_STALE, "removed")
#define assert_status(call, wanted, part) check_status(call, wanted, part, __FILE__, __LINE__)
#define assert_near(got, wanted, slack) check_near(got, wanted, slack, __FILE__, __LINE__)
#define assert_close(got, wanted) assert_near(got, wanted, 1e-3)
#define assert_color(got, wanted, slack) check_color(got, wanted, slack, __FILE__, __LINE__)
void check_status(spg_status got, spg_status wanted, const char *part, const char *file, int line);
void check_near(double got, double wanted, double slack, const char *file, int line);
void check_color(spg_color got, spg_color wanted, int slack, const char *file, int line);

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

spg_color rgba(double red, double green, double blue, double alpha);

// Seeded anew for each test.
void seed_random(uint64_t seed);
uint32_t random_below(uint32_t count);
double random_between(double low, double high);

// A caller on the stage, with fresh random bytes.
caller open_caller(bool wild);
