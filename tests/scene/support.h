// What the tests of scenes and files share.
#pragma once

#include "support/check.h"

#include <spangle/io.h>

#define SHARED_DATA SOURCE_DIR "/../shared/data/"
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// JSON without the backslashes.
#define JSON(...) #__VA_ARGS__

// A test with a stage of its own in `stage`, run in an empty folder of its own.
#define STAGE_TEST(function) cmocka_unit_test_setup_teardown(function, open_stage, close_stage)
extern char warnings[1024]; // of the last load
int open_stage(void **state);
int close_stage(void **state);

void assert_contains(const char *text, const char *part);

// The result lasts until the next call.
__attribute__((format(printf, 1, 2))) const char *format(const char *pattern, ...);

// These may read the shared data.
spg_status try_load(const char *json);
#define load(json) assert_ok(try_load(json))
void assert_refused(const char *json, const char *message);

spg_item_state item_at(uint32_t layer, uint32_t index);
spg_item_state item_when(uint32_t layer, uint32_t index, double time);
spg_layer_info layer_at(uint32_t layer);

// The stage at its own size on the CPU, premultiplied. The caller frees it.
spg_color *draw(void);

void make_folder(const char *path);
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void write_png(const char *path, const spg_color *pixels, uint32_t width, uint32_t height);

// Ended by a zero byte. The caller frees it. `size` may be NULL.
char *read_whole(const char *path, size_t *size);

// Skips the test where the shared data is absent, except in CI.
void need_shared_data(void);
