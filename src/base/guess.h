// Suggesting the nearest name when a name is unknown.
#pragma once

#include "base/error.h"

// Begin with only `word` set, and offer each name that exists.
typedef struct spg_guess {
    const char *word;
    const char *nearest;
    uint32_t distance;
    spg_error offered; // the first few, as a list for a message
} spg_guess;

void spg_guess_offer(spg_guess *guess, const char *name);

// Says that the word is an unknown `what`, and names the nearest if it is near, else those offered.
void spg_guess_describe(const spg_guess *guess, const char *what, spg_error *error);
