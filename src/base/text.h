// Reading CSS-like strings, the same in every locale.
#pragma once

#include <spangle/base.h>

static inline int spg_text_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

// Each skips white space, and moves `*cursor` past what it reads only if it returns true.

// `word` is lower case, and matches in any case.
bool spg_text_skip(const char **cursor, const char *word);

// A decimal number, with an optional sign and exponent.
bool spg_text_number(const char **cursor, double *number);

// Whether only white space is left.
bool spg_text_is_blank(const char *text);

// FNV-1a. Random values depend on it, so it never changes.
uint32_t spg_text_hash(const char *text);
