// Messages to standard error.
#pragma once

#include "base/error.h"

#include <errno.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

// Prints "spangle: " and a line, over the progress bar if one shows. Any thread may call it.
SPG_PRINTF(1) void report(const char *format, ...);

// Reports and gives false, in a form that lets analysers see that.
#define FAIL(...) (report(__VA_ARGS__), false)

// Reports the stage's message unless `status` is SPG_OK.
bool report_status(const spg_stage *stage, spg_status status);

// Reports why `name` cannot be written, and returns false.
static inline bool report_unwritable(const char *name) {
    return FAIL("cannot write %s: %s", name, strerror(errno));
}

// The ending of a noun that follows `count`.
static inline const char *plural(double count) {
    return count == 1 ? "" : "s";
}

// Flushes standard output, and reports if any of it was lost.
bool report_flush(void);

// Whether standard error is a terminal that can redraw a line.
bool report_is_terminal(void);
