#include "base/spelling.h"

#include "base/text.h"

#include <string.h>

// Lists of words in lower case, each followed by a bar.
#define SPACES " |\u00a0|\u202f|\u2009|"
#define GROUP_MARKS "'|\u2019|" SPACES
#define MINUS_SIGNS "-|\u2212|"
#define CURRENCIES "$|\u20ac|\u00a3|\u00a5|\u20b9|us$|r$|usd|eur|gbp|chf|"
#define MISSING_WORDS "n/a|n.a.|nan|nat|na|#n/a|\\n|null|none|..|.|--|-|\u2013|\u2014|?|"

size_t spg_spelling_count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

// Moves past the first of the words that stands here, if any does.
static bool skip_any(const char **cursor, const char *words) {
    const bool plain = !**cursor || (**cursor >= '0' && **cursor <= '9');
    for (; !plain && *words; words++) {
        const char *at = *cursor;
        for (; *words != '|' && (char)spg_text_lower(*at) == *words; words++) {
            at++;
        }
        if (*words == '|') {
            *cursor = at;
            return true;
        }
        while (*words != '|') {
            words++;
        }
    }
    return false;
}

static bool skip_spaced(const char **cursor, const char *words) {
    const bool found = skip_any(cursor, words);
    skip_any(cursor, SPACES);
    return found;
}

static void take(const char **from, char **to, size_t count) {
    for (; count > 0; count--) {
        *(*to)++ = *(*from)++;
    }
}

// Copies the digits, with a point for their decimal mark. False if there are none.
static bool take_digits(const char **from, char **to, char mark) {
    size_t digits = spg_spelling_count_digits(*from);
    const bool grouped = digits >= 1 && digits <= 3 && **from != '0';
    take(from, to, digits);
    while (grouped && **from != mark) {
        const char *group = *from + (**from == '.' || **from == ',');
        if ((group == *from && !skip_any(&group, GROUP_MARKS)) ||
            spg_spelling_count_digits(group) != 3) {
            break;
        }
        *from = group;
        take(from, to, 3);
    }
    if (**from == mark) {
        const size_t decimals = spg_spelling_count_digits(++*from);
        *(*to)++ = '.';
        take(from, to, decimals);
        digits += decimals;
    }
    return digits;
}

bool spg_spelling_number(const char *cell, char mark, double *number) {
    char plain[84];
    char *end = plain;
    if (strlen(cell) >= sizeof plain - 4) {
        return false;
    }
    bool money = skip_spaced(&cell, CURRENCIES);
    const bool bracketed = *cell == '(';
    cell += bracketed;
    if (bracketed || skip_any(&cell, MINUS_SIGNS)) {
        *end++ = '-';
    } else {
        cell += *cell == '+';
    }
    money = money || skip_spaced(&cell, CURRENCIES);
    if (!take_digits(&cell, &end, mark)) {
        return false;
    }
    if (*cell == 'e' || (*cell == 'E' && cell[1] != 'U')) {
        take(&cell, &end, 1 + (cell[1] == '-' || cell[1] == '+'));
        take(&cell, &end, spg_spelling_count_digits(cell));
    }
    skip_any(&cell, SPACES);
    if (!money && *cell == '%') {
        const char *hundredths = "e-2";
        take(&hundredths, &end, 3);
        cell++;
    } else if (!money) {
        skip_any(&cell, CURRENCIES);
    }
    *end = '\0';
    const char *cursor = plain;
    double unused = 0;
    return spg_text_skip(&cell, ")") == bracketed && spg_text_is_blank(cell) &&
           spg_text_number(&cursor, number ? number : &unused) && !*cursor;
}

bool spg_spelling_is_missing(const char *cell) {
    skip_any(&cell, MISSING_WORDS);
    return spg_text_is_blank(cell);
}

bool spg_spelling_is_code(const char *cell) {
    const size_t digits = spg_spelling_count_digits(cell);
    return !cell[digits] && (digits > 15 || (digits > 1 && *cell == '0'));
}
