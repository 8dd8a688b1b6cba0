#include "io/csv_rows.h"

#include "base/spelling.h"
#include "base/text.h"
#include "io/csv.h"

#include <string.h>

enum {
    HEADER_SEARCH = 100 // rows that are not empty
};

static size_t space_at(const char *text) {
    if (*text == '\xc2' && text[1] == '\xa0') {
        return 2;
    }
    return *text == ' ' || (*text >= '\t' && *text <= '\r');
}

const char *spg_csv_trim(char *cells, const char *end) {
    char *to = cells;
    for (const char *from = cells; from < end; from++) {
        if (*from == SPG_CSV_ROW_END) {
            *to++ = *from;
            continue;
        }
        while (space_at(from) || *from == SPG_CSV_ROW_END) {
            from += SPG_MAX(space_at(from), 1);
        }
        char *kept = to;
        while (*from) {
            if (*from > ' ' && *from <= '~') {
                *to++ = *from++;
                kept = to;
                continue;
            }
            from += *from == '\r' && from[1] == '\n';
            const size_t space = space_at(from);
            for (size_t i = 0; i < SPG_MAX(space, 1); i++) {
                *to++ = (char)(*from == '\r' ? '\n' : *from);
                from++;
            }
            kept = space ? kept : to;
        }
        *kept = '\0';
        to = kept + 1;
    }
    return to;
}

const char *spg_csv_next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

bool spg_csv_next_row(spg_csv_row *row, const char *end) {
    while (row->next < end) {
        *row = (spg_csv_row){.cells = row->next, .number = row->number + 1};
        const char *cell = row->cells;
        for (; *cell != SPG_CSV_ROW_END; cell = spg_csv_next_cell(cell)) {
            row->width++;
            row->filled += *cell != '\0';
            row->reach = *cell ? row->width : row->reach;
        }
        row->next = cell + 1;
        if (row->filled) {
            return true;
        }
    }
    return false;
}

static uint32_t count_numbers(const spg_csv_row *row) {
    uint32_t count = 0;
    for (const char *cell = row->cells; *cell != SPG_CSV_ROW_END; cell = spg_csv_next_cell(cell)) {
        count += spg_spelling_number(cell, '.', NULL) || spg_spelling_number(cell, ',', NULL);
    }
    return count;
}

// A lone # is the name of a column of row numbers, unless it is all that the row holds.
static bool is_comment(const spg_csv_row *row) {
    const char *cell = row->cells;
    return (*cell == '#' && (cell[1] || row->filled == 1)) || (*cell == '/' && cell[1] == '/');
}

// Titles and notes fill fewer cells than the header below them. A header may itself fill one fewer
// than its data, when its first column has no name, and its names may be numbers such as years.
static spg_csv_row find_widest(spg_csv_row start, const char *end) {
    uint32_t most = 0;
    spg_csv_row row = start;
    for (int i = 0; i < HEADER_SEARCH && spg_csv_next_row(&row, end); i++) {
        most = SPG_MAX(most, row.filled);
    }
    spg_csv_row header = {0};
    row = start;
    for (int i = 0; i < HEADER_SEARCH && spg_csv_next_row(&row, end); i++) {
        const bool words = count_numbers(&row) == 0;
        const bool after_title = header.reach <= 1 || 2 * header.filled < row.filled;
        if (row.filled > header.filled && (words || after_title)) {
            header = row;
        } else if (!words && 2 * header.filled >= most) {
            break;
        }
    }
    return header;
}

// Whether a row below a comment names the columns. Years may be names, but then its first cell is
// still a word, and its numbers are all whole and of four digits.
static bool holds_names(const spg_csv_row *row) {
    uint32_t years = 0;
    for (const char *cell = row->cells; *cell != SPG_CSV_ROW_END; cell = spg_csv_next_cell(cell)) {
        years += spg_spelling_count_digits(cell) == 4 && !cell[4] && (*cell == '1' || *cell == '2');
    }
    return count_numbers(row) == (years > 1 && years < row->filled ? years : 0);
}

spg_csv_row spg_csv_find_header(const char *cells, const char *end) {
    spg_csv_row comment = {.next = cells};
    for (spg_csv_row row = comment; spg_csv_next_row(&row, end) && is_comment(&row);) {
        comment = row;
    }
    spg_csv_row header = find_widest(comment, end);
    // NumPy writes the header as a comment.
    if (comment.reach >= header.reach && comment.filled &&
        (!header.filled || !holds_names(&header))) {
        header = comment;
        header.cells += header.cells[1] == ' ' ? 2 : 0;
    }
    header.filled *= header.filled && count_numbers(&header) < header.filled;
    return header;
}

bool spg_csv_is_named_total(const spg_csv_row *row) {
    static const char *const names[] = {"total", "totals", "totale", "totaal",      "sum",
                                        "summe", "gesamt", "somme",  "grand total", "insgesamt"};
    const char *cell = row->cells;
    while (!*cell) {
        cell++;
    }
    const int first = spg_text_lower(*cell);
    for (size_t i = 0; first >= 'g' && first <= 't' && i < SPG_COUNT_OF(names); i++) {
        const char *at = cell;
        if (spg_text_skip(&at, names[i]) && (!*at || *at == ':')) {
            return true;
        }
    }
    return false;
}
