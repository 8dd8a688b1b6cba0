#include "io/csv.h"

#include <string.h>

// Commas come last and so lose a tie, since they also stand in numbers and sentences.
#define CANDIDATES "\t;|,"

// The most lines in a row, blank ones aside, that hold the character outside quotes. The header
// holds the true separator, and so breaks the run of a decimal comma.
static uint32_t longest_run(const char *text, size_t size, char candidate) {
    uint32_t longest = 0;
    uint32_t run = 0;
    bool quoted = false;
    bool held = false;
    char before = '\n';
    for (size_t i = 0; i < size; before = text[i++]) {
        const char letter = text[i];
        if (letter == '"') {
            quoted = !quoted && strchr(CANDIDATES "\r\n\" ", before);
        } else if (!quoted && letter == candidate && !held) {
            held = true;
            run++;
            longest = SPG_MAX(longest, run);
        } else if (!quoted && (letter == '\n' || letter == '\r') && before != '\n' &&
                   before != '\r') {
            run = held ? run : 0;
            held = false;
        }
    }
    return longest;
}

char spg_csv_separator(const char *text, size_t size) {
    char best = ',';
    uint32_t longest = 0;
    for (const char *candidate = CANDIDATES; *candidate; candidate++) {
        const uint32_t run = longest_run(text, SPG_MIN(size, 65536), *candidate);
        if (run > longest) {
            longest = run;
            best = *candidate;
        }
    }
    return best;
}
