// The names of a PNG sequence. Only %d or %0Nd, after the last slash, stands for the frame.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

// How many such patterns the name holds.
int pattern_count(const char *name);

// The name with its pattern, if any, replaced by `frame`. It reports a name that is too long.
bool pattern_fill(const char *name, uint32_t frame, char result[PATH_MAX]);
