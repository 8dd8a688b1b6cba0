#include "base/guess.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_GUESS = 64,
    LONGEST_OFFER = 300
};

// Levenshtein's, between the first LONGEST_GUESS letters of each, whatever their case.
static uint32_t edit_distance(const char *first, const char *second) {
    uint32_t row[LONGEST_GUESS + 1];
    const size_t length = SPG_MIN(strlen(second), LONGEST_GUESS);
    for (uint32_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (uint32_t i = 0; first[i] && i < LONGEST_GUESS; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 0; j < length; j++) {
            const uint32_t changed =
                diagonal + (spg_text_lower(first[i]) != spg_text_lower(second[j]));
            diagonal = row[j + 1];
            row[j + 1] = SPG_MIN(changed, SPG_MIN(diagonal, row[j]) + 1);
        }
    }
    return row[length];
}

void spg_guess_offer(spg_guess *guess, const char *name) {
    if (!*name) {
        return;
    }
    const uint32_t distance = edit_distance(guess->word, name);
    const char *offered = guess->offered.text;
    const size_t length = strlen(offered);
    if (!guess->nearest || distance < guess->distance) {
        guess->nearest = name;
        guess->distance = distance;
    }
    if (length < LONGEST_OFFER) {
        const bool full = length + 2 + strlen(name) >= LONGEST_OFFER;
        spg_error_set(&guess->offered, "%s%s%.*s%s", offered, length ? ", " : "", LONGEST_GUESS,
                      name, full ? ", ..." : "");
    }
}

void spg_guess_describe(const spg_guess *guess, const char *what, spg_error *error) {
    if (!guess->nearest) {
        error->text[0] = '\0';
    } else if (guess->distance <= SPG_MIN(strlen(guess->word), LONGEST_GUESS) / 2) {
        spg_error_set(error, "; did you mean \"%s\"?", guess->nearest);
    } else {
        spg_error_set(error, "; there are: %s", guess->offered.text);
    }
    spg_error_prefix(error, "unknown %s \"%.*s\"", what, 100, guess->word);
}
