// What the tests of a host's view share.
#pragma once

#include <spangle/spangle.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define HOST_SIDE 64

#define assert_ok(call) assert_int_equal(call, SPG_OK)

typedef struct host_heap {
    size_t calls, bytes;
} host_heap;

// A stage with its memory counted in `heap`. A square of #ff8000 at alpha 0.6 covers 8..24 both
// ways, and sprites twinkle below y = 40. It asserts nothing, so any thread may call it; NULL if it
// fails.
spg_stage *host_create_stage(host_heap *heap);

// Four bytes, each within 1.
void host_assert_pixel(const uint8_t *pixel, int first, int second, int third, int alpha);
