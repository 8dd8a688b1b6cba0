#include "io/csv_column.h"

#include "base/spelling.h"
#include "base/text.h"

#include <string.h>

enum {
    SEEN_TEXT = 1 << 0,
    SEEN_CODE = 1 << 1,          // 007
    SEEN_NUMBER = 1 << 2,        // any of those below
    SEEN_WHOLE = 1 << 3,         // 987
    SEEN_POINT = 1 << 4,         // 1.5, which cannot have a decimal comma
    SEEN_COMMA = 1 << 5,         // 1,5
    SEEN_GROUPED_COMMA = 1 << 6, // 1.234,5, which is no list either
    SEEN_UNSURE_POINT = 1 << 7,  // 1.234
    SEEN_UNSURE_COMMA = 1 << 8,  // 1,234
    SEEN_PADDED = 1 << 9,        // 1.500
    SEEN_NOT_SIX = 1 << 10,      // a number that is not six digits, as a colour would be
};

static unsigned examine(const char *cell) {
    const bool point = spg_spelling_number(cell, '.', NULL);
    const bool comma = spg_spelling_number(cell, ',', NULL);
    if (!point && !comma) {
        return spg_spelling_is_missing(cell) ? 0 : SEEN_TEXT;
    }
    if (spg_spelling_is_code(cell)) {
        return SEEN_CODE;
    }
    const char *stop = strchr(cell, '.');
    const unsigned seen =
        SEEN_NUMBER | (spg_spelling_count_digits(cell) == 6 && !cell[6] ? 0 : SEEN_NOT_SIX);
    if (point != comma) {
        return seen | (point ? SEEN_POINT : SEEN_COMMA) | (comma && stop ? SEEN_GROUPED_COMMA : 0);
    }
    if (!stop && !strchr(cell, ',')) {
        return seen | SEEN_WHOLE;
    }
    // Dollars and pounds that come first are written with a decimal point.
    cell += *cell == '-' || *cell == '(';
    if (*cell == '$' || strncmp(cell, "\u00a3", 2) == 0) {
        return seen | SEEN_POINT;
    }
    return seen | (stop ? SEEN_UNSURE_POINT : SEEN_UNSURE_COMMA) |
           (stop && stop[3] == '0' ? SEEN_PADDED : 0);
}

// Spares most cells the full look: another word or date among those, or a plain number among
// numbers.
static bool is_news(const char *cell, unsigned seen) {
    if (*cell > '9') {
        return !(seen & SEEN_TEXT);
    }
    const char *const digits = cell + (*cell == '-');
    const size_t whole = spg_spelling_count_digits(digits);
    if (whole && seen & SEEN_TEXT && (digits[whole] == '-' || strpbrk(digits, ":/"))) {
        return false;
    }
    if (!whole || !(seen & SEEN_NOT_SIX)) {
        return true;
    }
    if ((digits[whole] == '.' && seen & SEEN_POINT) ||
        (digits[whole] == ',' && seen & SEEN_COMMA)) {
        return digits[whole + 1 + spg_spelling_count_digits(digits + whole + 1)];
    }
    return digits[whole] || !(seen & SEEN_WHOLE) || spg_spelling_is_code(digits);
}

void spg_csv_column_note(spg_csv_column *column, const char *cell, uint32_t row) {
    const unsigned seen = is_news(cell, column->seen) ? examine(cell) : 0;
    if (seen & (SEEN_UNSURE_POINT | SEEN_UNSURE_COMMA) && !column->uncertain) {
        column->uncertain = cell;
        column->uncertain_row = row;
    }
    column->seen |= seen;
}

// For a column whose only marks are like that of 1.234. Cells such as "1,2" in another column may
// be lists, so they count in full only between semicolons, which go with a decimal comma.
static char settle_points(unsigned seen, unsigned others, char separator) {
    if (others & SEEN_POINT) {
        return others & SEEN_COMMA && separator == ';' ? '\0' : '.';
    }
    if (others & SEEN_GROUPED_COMMA || (others & SEEN_COMMA && separator == ';')) {
        return ',';
    }
    // What writes 987 without decimals would not write 12.500 for twelve and a half.
    const bool like_thousands = seen & SEEN_WHOLE && (seen & SEEN_PADDED || others & SEEN_COMMA);
    return like_thousands || separator == ';' || (others & SEEN_COMMA && separator != ',') ? '\0'
                                                                                           : '.';
}

// A column's own cells decide, then the other columns of numbers, then the separator.
static char choose_mark(unsigned seen, unsigned others, char separator) {
    if (seen & (SEEN_POINT | SEEN_COMMA)) {
        return seen & SEEN_POINT ? '.' : ',';
    }
    if (!(seen & SEEN_UNSURE_COMMA)) {
        return (char)(seen & SEEN_UNSURE_POINT ? settle_points(seen, others, separator) : '.');
    }
    if ((others & (SEEN_POINT | SEEN_COMMA)) == SEEN_POINT) {
        return '.';
    }
    const bool commas = separator == ';' || others & SEEN_GROUPED_COMMA ||
                        (separator != ',' && (others & (SEEN_POINT | SEEN_COMMA)) == SEEN_COMMA);
    return commas ? ',' : '\0';
}

static bool mentions(const char *name, const char *word) {
    for (; *name; name++) {
        const char *at = name;
        if (spg_text_skip(&at, word)) {
            return true;
        }
    }
    return false;
}

void spg_csv_columns_decide(spg_csv_column *columns, uint32_t count, char separator) {
    unsigned others = 0;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned marks = SEEN_POINT | SEEN_COMMA;
        spg_csv_column *column = &columns[i];
        const bool colors = !(column->seen & SEEN_NOT_SIX) &&
                            (mentions(column->name, "colo") || mentions(column->name, "hex"));
        column->is_numeric =
            (column->seen & (SEEN_TEXT | SEEN_CODE | SEEN_NUMBER)) == SEEN_NUMBER &&
            (column->seen & marks) != marks && !colors;
        others |= column->is_numeric ? column->seen : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        columns[i].mark = choose_mark(columns[i].seen, others, separator);
    }
}

bool spg_csv_keeps_text(const spg_csv_column *column, const char *cell) {
    if (!(column->seen & SEEN_NUMBER)) {
        return true;
    }
    size_t digits = 0;
    for (int letter = 0; letter = spg_text_lower(cell[digits]),
             (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'f');) {
        digits++;
    }
    return (digits == 6 && !cell[6]) || spg_spelling_is_code(cell);
}
