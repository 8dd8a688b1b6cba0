#include "io/csv_number.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define MINUS_SIGN "\xe2\x88\x92"
#define NO_BREAK_SPACE "\xc2\xa0"
#define NARROW_SPACE "\xe2\x80\xaf"
#define TYPESET_APOSTROPHE "\xe2\x80\x99"

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

// The bytes of a mark between thousands, if one with three digits after it begins here.
static size_t group_mark(const char *text, char mark) {
    size_t size = *text == ' ' || *text == '\'' || *text == (mark == '.' ? ',' : '.');
    if (*text & 0x80) {
        size = strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
        size += strncmp(text, NARROW_SPACE, 3) == 0 || strncmp(text, TYPESET_APOSTROPHE, 3) == 0
                    ? 3
                    : 0;
    }
    return size && count_digits(text + size) == 3 ? size : 0;
}

static void take(const char **from, char **to, size_t count) {
    for (; count > 0; count--) {
        *(*to)++ = *(*from)++;
    }
}

bool spg_csv_number(const char *cell, char mark, double *number) {
    char plain[80];
    char *end = plain;
    if (strlen(cell) >= sizeof plain) {
        return false;
    }
    if (*cell & 0x80 && strncmp(cell, MINUS_SIGN, 3) == 0) {
        *end++ = '-';
        cell += 3;
    } else {
        take(&cell, &end, *cell == '-' || *cell == '+');
    }
    size_t digits = count_digits(cell);
    const bool grouped = digits >= 1 && digits <= 3 && *cell != '0';
    take(&cell, &end, digits);
    for (size_t size = 0; grouped && (size = group_mark(cell, mark));) {
        cell += size;
        take(&cell, &end, 3);
    }
    if (*cell == mark) {
        *end++ = '.';
        digits += count_digits(++cell);
        take(&cell, &end, count_digits(cell));
    }
    if (*cell == 'e' || *cell == 'E') {
        take(&cell, &end, 1 + (cell[1] == '-' || cell[1] == '+'));
        digits = count_digits(cell) ? digits : 0;
        take(&cell, &end, count_digits(cell));
    }
    *end = '\0';
    const char *cursor = plain;
    return digits && !*cell && (!number || spg_text_number(&cursor, number));
}

bool spg_csv_is_missing(const char *cell) {
    static const char *const words[] = {"", "na", "n/a", "#n/a", "nan", "null", "-"};
    for (size_t i = 0; i < SPG_COUNT_OF(words); i++) {
        const char *at = cell;
        if (spg_text_skip(&at, words[i]) && !*at) {
            return true;
        }
    }
    return false;
}
