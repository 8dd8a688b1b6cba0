#include "io/csv.h"

#include "io/csv_number.h"

#include <string.h>

enum {
    HEADER_SEARCH = 100, // rows that are not empty
    MOST_COLUMNS = 65536,
    MOST_CELLS = 1 << 28,
};

// What the cells of a column show.
enum {
    SEEN_TEXT = 1,
    SEEN_NUMBER = 2,
    SEEN_POINT = 4,      // 1.5, which cannot have a decimal comma
    SEEN_COMMA = 8,      // 1,5
    SEEN_UNCERTAIN = 16, // 1,500
};

typedef struct row {
    const char *cells, *next;
    uint32_t number; // from 1, as a spreadsheet shows it
    uint32_t width;  // all cells
    uint32_t filled; // those that are not empty
    uint32_t reach;  // up to the last of those
} row;

typedef struct column {
    int seen;
    char mark; // decimal
    void *cells;
} column;

static size_t space_at(const char *text) {
    if (*text == '\xc2' && text[1] == '\xa0') {
        return 2;
    }
    return *text == ' ' || (*text >= '\t' && *text <= '\r');
}

// Takes the spaces from the ends of each cell, closes the gaps and returns the new end.
static const char *trim_cells(char *cells, const char *end) {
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
            const size_t space = space_at(from);
            for (size_t i = 0; i < SPG_MAX(space, 1); i++) {
                *to++ = *from++;
            }
            kept = space ? kept : to;
        }
        *kept = '\0';
        to = kept + 1;
    }
    return to;
}

static const char *next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

// Moves on to the next row that is not empty.
static bool next_row(row *line, const char *end) {
    while (line->next < end) {
        *line = (row){.cells = line->next, .number = line->number + 1};
        const char *cell = line->cells;
        for (; *cell != SPG_CSV_ROW_END; cell = next_cell(cell)) {
            line->width++;
            line->filled += *cell != '\0';
            line->reach = *cell ? line->width : line->reach;
        }
        line->next = cell + 1;
        if (line->filled) {
            return true;
        }
    }
    return false;
}

static int examine(const char *cell) {
    const bool point = spg_csv_number(cell, '.', NULL);
    const bool comma = spg_csv_number(cell, ',', NULL);
    if (point && comma) {
        return strchr(cell, ',') ? SEEN_NUMBER | SEEN_UNCERTAIN : SEEN_NUMBER;
    }
    if (point || comma) {
        return SEEN_NUMBER | (point ? SEEN_POINT : SEEN_COMMA);
    }
    return spg_csv_is_missing(cell) ? 0 : SEEN_TEXT;
}

// Spares most cells the full look: another word among words, or a plain number among numbers.
static bool is_news(const char *cell, int seen) {
    if (*cell > '9') {
        return !(seen & SEEN_TEXT);
    }
    cell += *cell == '-';
    const char *const digits = cell;
    for (int points = seen & SEEN_POINT ? 1 : 0;
         (*cell >= '0' && *cell <= '9') || (*cell == '.' && cell > digits && points--);) {
        cell++;
    }
    return *cell || !(seen & SEEN_NUMBER);
}

static uint32_t count_numbers(const row *line) {
    uint32_t count = 0;
    for (const char *cell = line->cells; *cell != SPG_CSV_ROW_END; cell = next_cell(cell)) {
        count += (examine(cell) & SEEN_NUMBER) != 0;
    }
    return count;
}

// Titles and notes fill fewer cells than the header below them. A header may itself fill one fewer
// than its data, when its first column has no name, and its names may be numbers such as years.
static row find_header(const char *cells, const char *end) {
    uint32_t most = 0;
    row line = {.next = cells};
    for (int i = 0; i < HEADER_SEARCH && next_row(&line, end); i++) {
        most = SPG_MAX(most, line.filled);
    }
    row header = {0};
    line = (row){.next = cells};
    for (int i = 0; i < HEADER_SEARCH && next_row(&line, end); i++) {
        const bool words = count_numbers(&line) == 0;
        const bool after_title = header.reach <= 1 || 2 * header.filled < line.filled;
        if (line.filled > header.filled && (words || after_title)) {
            header = line;
        } else if (!words && 2 * header.filled >= most) {
            break;
        }
    }
    return header;
}

// A column's own cells decide, then the rest of the table, then the separator. Zero if nothing
// does: the cells with a comma then stay text, which is refused wherever a number is needed.
static char choose_mark(int seen, int seen_anywhere, char separator) {
    const int marks = SEEN_POINT | SEEN_COMMA;
    const int evidence = (seen & marks ? seen : seen_anywhere) & marks;
    if (evidence == SEEN_POINT || evidence == SEEN_COMMA) {
        return evidence == SEEN_POINT ? '.' : ',';
    }
    if (!(seen & (SEEN_UNCERTAIN | SEEN_COMMA))) {
        return '.';
    }
    return separator == ';' && !(seen & SEEN_POINT) ? ',' : '\0';
}

static spg_status survey(spg_error *error, row header, const char *end, column *columns,
                         uint32_t *row_count) {
    for (row line = header; next_row(&line, end); ++*row_count) {
        if (line.reach > header.width) {
            return SPG_INVALID(error,
                               "row %u has %u cells, but the header in row %u has %u; put quotes "
                               "around a cell that holds the separator",
                               line.number, line.reach, header.number, header.width);
        }
        const char *cell = line.cells;
        for (uint32_t i = 0; i < line.reach; i++, cell = next_cell(cell)) {
            columns[i].seen |= is_news(cell, columns[i].seen) ? examine(cell) : 0;
        }
    }
    if ((uint64_t)*row_count * header.width > MOST_CELLS) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "the table is past the limit of %u cells",
                        MOST_CELLS);
    }
    return SPG_OK;
}

static bool is_numeric(const column *each) {
    return (each->seen & (SEEN_TEXT | SEEN_NUMBER)) == SEEN_NUMBER && each->mark;
}

static void store(const column *to, uint32_t index, const char *cell) {
    double number = NAN;
    const bool read = to->mark && spg_csv_number(cell, to->mark, &number);
    if (is_numeric(to)) {
        ((double *)to->cells)[index] = number;
    } else if (read) {
        ((spg_node *)to->cells)[index] = (spg_node){.type = SPG_NODE_NUMBER, .number = number};
    } else if (*cell) {
        ((spg_node *)to->cells)[index] = (spg_node){.type = SPG_NODE_STRING, .text = cell};
    }
}

// One block holds the table's node, those of its columns, and then their cells.
static spg_node *build(spg_memory *memory, row header, const char *end, column *columns,
                       uint32_t row_count) {
    uint64_t size = (header.width + 1) * sizeof(spg_node);
    for (uint32_t i = 0; i < header.width; i++) {
        size += (uint64_t)row_count * (is_numeric(&columns[i]) ? sizeof(double) : sizeof(spg_node));
    }
    spg_node *table = spg_memory_take(memory, size / sizeof(double), sizeof(double));
    if (!table) {
        return NULL;
    }
    *table = (spg_node){.type = SPG_NODE_OBJECT, .count = header.width, .children = table + 1};
    char *room = (char *)(table + 1 + header.width);
    const char *name = header.cells;
    for (uint32_t i = 0; i < header.width; i++, name = next_cell(name)) {
        const bool numeric = is_numeric(&columns[i]);
        table[1 + i] =
            (spg_node){name, numeric ? SPG_NODE_DOUBLES : SPG_NODE_LIST, row_count, .data = room};
        columns[i].cells = room;
        room += row_count * (numeric ? sizeof(double) : sizeof(spg_node));
    }
    uint32_t index = 0;
    for (row line = header; next_row(&line, end); index++) {
        const char *cell = line.cells;
        for (uint32_t i = 0; i < header.width; i++) {
            store(&columns[i], index, i < line.reach ? cell : "");
            cell = i < line.reach ? next_cell(cell) : cell;
        }
    }
    return table;
}

spg_status spg_csv_read(spg_memory *memory, char *cells, size_t size, char separator,
                        spg_node **table) {
    const char *end = trim_cells(cells, cells + size);
    const row header = find_header(cells, end);
    if (!header.filled || count_numbers(&header) == header.filled) {
        return SPG_INVALID(&memory->error, "expected a row of column names above the data");
    }
    if (header.width > MOST_COLUMNS) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "the table is past the limit of %u columns", MOST_COLUMNS);
    }
    column *columns = spg_memory_take(memory, header.width, sizeof *columns);
    uint32_t row_count = 0;
    spg_status status =
        columns ? survey(&memory->error, header, end, columns, &row_count) : SPG_ERROR_MEMORY;
    if (status == SPG_OK) {
        int seen_anywhere = 0;
        for (uint32_t i = 0; i < header.width; i++) {
            seen_anywhere |= columns[i].seen & SEEN_TEXT ? 0 : columns[i].seen;
        }
        for (uint32_t i = 0; i < header.width; i++) {
            columns[i].mark = choose_mark(columns[i].seen, seen_anywhere, separator);
        }
        *table = build(memory, header, end, columns, row_count);
        status = *table ? SPG_OK : SPG_ERROR_MEMORY;
    }
    spg_memory_free(memory, columns);
    return status;
}
