// Numbers as JSON, many times faster than printf. Each returns the end of what it wrote, which is
// at most NUMBER_SIZE characters, with no zero after it.
#pragma once

#include <stdint.h>

#define NUMBER_SIZE 32

char *number_write_whole(char *text, uint64_t number);

// With the fewest decimals that read back as the same number; "null" if it is not finite.
char *number_write_float(char *text, float number);
char *number_write_double(char *text, double number);
