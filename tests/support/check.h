// Assertions for cmocka tests that work on one stage.
#pragma once

#include <spangle/spangle.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

// The stage under test, whose message a failed assertion prints.
extern spg_stage *stage;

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

spg_color rgba(double red, double green, double blue, double alpha);
