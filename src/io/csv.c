#include "io/csv.h"

#include "base/map.h"
#include "base/spelling.h"
#include "base/text.h"
#include "io/csv_column.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COLUMNS = 65536,
    MOST_CELLS = 1 << 28,
    DOUBT_NODES = 4, // its message, its length, and its numbers with either decimal mark
};

typedef struct sheet {
    spg_memory *memory;
    spg_csv_row header;
    const char *end;
    spg_csv_column *columns;
    uint32_t row_count;
    spg_csv_row total;    // the last row that is named so
    uint32_t total_count; // how many are
    uint32_t left_out;    // the number of a row that is no data, or 0
} sheet;

static spg_status survey(sheet *from) {
    spg_error *error = &from->memory->error;
    const spg_csv_row *header = &from->header;
    for (spg_csv_row row = *header; spg_csv_next_row(&row, from->end); from->row_count++) {
        if (row.reach > header->width) {
            return SPG_INVALID(error,
                               "row %u has %u cells, but the header in row %u has %u; put quotes "
                               "around a cell that holds the separator",
                               row.number, row.reach, header->number, header->width);
        }
        const bool total = spg_csv_is_named_total(&row);
        const char *cell = row.cells;
        for (uint32_t i = 0; i < row.reach; i++, cell = spg_csv_next_cell(cell)) {
            spg_csv_column_note(&from->columns[i], cell, from->row_count + 1);
        }
        from->total = total ? row : from->total;
        from->total_count += total;
    }
    if ((uint64_t)from->row_count * header->width > MOST_CELLS) {
        return SPG_FAIL(error, SPG_ERROR_LIMIT, "the table is past the limit of %u cells",
                        MOST_CELLS);
    }
    return SPG_OK;
}

static spg_status name_columns(const sheet *from) {
    spg_map places = {0}; // from a name's hash to its first column, plus 1
    spg_status status = SPG_OK;
    const char *name = from->header.cells;
    for (uint32_t i = 0; status == SPG_OK && i < from->header.width; i++) {
        uint64_t hash = 1;
        for (const char *letter = name; *letter; letter++) {
            hash = spg_map_hash(hash, (uint8_t)*letter);
        }
        const uint32_t twin = spg_map_get(&places, hash);
        from->columns[i].name = name;
        if (!twin) {
            status = spg_map_put(&places, from->memory, hash, i + 1);
        } else if (strcmp(from->columns[twin - 1].name, name) == 0) {
            from->columns[i].is_repeated = from->columns[twin - 1].is_repeated = true;
        }
        name = spg_csv_next_cell(name);
    }
    spg_memory_free(from->memory, places.entries);
    return status;
}

static double number_in(const char *cell, char mark) {
    double number = NAN;
    const char *end = cell;
    if (mark && spg_text_number(&end, &number) && !*end && (mark == '.' || !strchr(cell, '.'))) {
        return number; // most cells are this plain
    }
    return mark && spg_spelling_number(cell, mark, &number) ? number : NAN;
}

// Whether in some column the row named "Total" holds the sum of the others, rounding aside.
static spg_status check_total(const sheet *from, bool *adds_up) {
    double *sums = spg_memory_take(from->memory, from->header.width, sizeof *sums);
    for (spg_csv_row row = from->header; sums && spg_csv_next_row(&row, from->end);) {
        const char *cell = row.cells;
        for (uint32_t i = 0; row.number != from->total.number && i < row.reach; i++) {
            const double number = number_in(cell, from->columns[i].mark);
            sums[i] += isnan(number) ? 0 : number;
            cell = spg_csv_next_cell(cell);
        }
    }
    const char *cell = from->total.cells;
    for (uint32_t i = 0; sums && i < from->total.reach; i++, cell = spg_csv_next_cell(cell)) {
        const double total = number_in(cell, from->columns[i].mark);
        *adds_up = *adds_up || fabs(total - sums[i]) < fabs(total) / 1000;
    }
    spg_memory_free(from->memory, sums);
    return sums ? SPG_OK : SPG_ERROR_MEMORY;
}

// A single row named "Total" is one. Several are a category, as in a table by sex or by age.
static spg_status find_total(sheet *from, spg_error *warning) {
    bool adds_up = false;
    if (from->total_count != 1 || from->row_count < 2) {
        return SPG_OK;
    }
    SPG_TRY(check_total(from, &adds_up));
    adds_up = adds_up && from->row_count > 2;
    spg_error_set(warning,
                  adds_up
                      ? "row %u is the total of the others, and is left out"
                      : "row %u is named like a total, but is no sum of the others, and is kept",
                  from->total.number);
    from->left_out = adds_up ? from->total.number : 0;
    from->row_count -= adds_up;
    return SPG_OK;
}

static bool is_in_doubt(const spg_csv_column *column) {
    return column->is_repeated || (column->is_numeric && !column->mark);
}

static uint64_t column_size(const spg_csv_column *column, uint64_t row_count) {
    if (is_in_doubt(column)) {
        return DOUBT_NODES * sizeof(spg_node) + sizeof(spg_error) +
               (column->is_repeated ? 0 : 2 * row_count * sizeof(double));
    }
    return row_count * (column->is_numeric ? sizeof(double) : sizeof(spg_node));
}

static spg_node lay_out(const spg_csv_column *column, uint32_t row_count, void *room) {
    if (!is_in_doubt(column)) {
        return (spg_node){column->name, column->is_numeric ? SPG_NODE_DOUBLES : SPG_NODE_LIST,
                          row_count, .data = room};
    }
    spg_node *members = room;
    spg_error *doubt = (spg_error *)(members + DOUBT_NODES);
    const double *numbers = (double *)(doubt + 1);
    members[0] = (spg_node){"doubt", SPG_NODE_STRING, .text = doubt->text};
    members[1] = (spg_node){"length", SPG_NODE_NUMBER, .number = row_count};
    if (column->is_repeated) {
        spg_error_set(doubt, "two columns are named \"%.*s\"", 100, column->name);
        return (spg_node){column->name, SPG_NODE_OBJECT, 2, .children = members};
    }
    members[2] = (spg_node){"point", SPG_NODE_DOUBLES, row_count, .data = numbers};
    members[3] = (spg_node){"comma", SPG_NODE_DOUBLES, row_count, .data = numbers + row_count};
    spg_error_set(doubt,
                  "data row %u of \"%.*s\": \"%s\" may be a fraction or thousands; give the column "
                  "decimal: \"point\" or \"comma\"",
                  column->uncertain_row, 100, column->name, column->uncertain);
    return (spg_node){column->name, SPG_NODE_OBJECT, DOUBT_NODES, .children = members};
}

static void store(const spg_csv_column *column, const spg_node *to, uint32_t index,
                  const char *cell) {
    if (to->type == SPG_NODE_DOUBLES) {
        ((double *)to->data)[index] = number_in(cell, column->mark);
    } else if (to->type == SPG_NODE_LIST && *cell) {
        const double number =
            spg_csv_keeps_text(column, cell) ? NAN : number_in(cell, column->mark);
        ((spg_node *)to->data)[index] = isnan(number)
                                            ? (spg_node){.type = SPG_NODE_STRING, .text = cell}
                                            : (spg_node){.type = SPG_NODE_NUMBER, .number = number};
    } else if (to->type == SPG_NODE_OBJECT && !column->is_repeated) {
        ((double *)to->children[2].data)[index] = number_in(cell, '.');
        ((double *)to->children[3].data)[index] = number_in(cell, ',');
    }
}

// One block holds the table's node, those of its columns, and then their cells.
static spg_node *build(const sheet *from) {
    const uint32_t width = from->header.width;
    uint64_t size = (width + 1) * sizeof(spg_node);
    for (uint32_t i = 0; i < width; i++) {
        size += column_size(&from->columns[i], from->row_count);
    }
    spg_node *table = spg_memory_take(from->memory, size / sizeof(double), sizeof(double));
    if (!table) {
        return NULL;
    }
    *table = (spg_node){.type = SPG_NODE_OBJECT, .count = width, .children = table + 1};
    char *room = (char *)(table + 1 + width);
    for (uint32_t i = 0; i < width; i++) {
        table[1 + i] = lay_out(&from->columns[i], from->row_count, room);
        room += column_size(&from->columns[i], from->row_count);
    }
    uint32_t index = 0;
    for (spg_csv_row row = from->header; spg_csv_next_row(&row, from->end);) {
        const char *cell = row.cells;
        for (uint32_t i = 0; row.number != from->left_out && i < width; i++) {
            store(&from->columns[i], &table[1 + i], index, i < row.reach ? cell : "");
            cell = i < row.reach ? spg_csv_next_cell(cell) : cell;
        }
        index += row.number != from->left_out;
    }
    return table;
}

static spg_status read_sheet(sheet *from, char separator, spg_csv_table *table) {
    SPG_TRY(name_columns(from));
    SPG_TRY(survey(from));
    spg_csv_columns_decide(from->columns, from->header.width, separator);
    SPG_TRY(find_total(from, &table->warning));
    table->root = build(from);
    return table->root ? SPG_OK : SPG_ERROR_MEMORY;
}

spg_status spg_csv_read(spg_memory *memory, char *cells, size_t size, char separator,
                        spg_csv_table *table) {
    sheet from = {memory, .end = spg_csv_trim(cells, cells + size)};
    from.header = spg_csv_find_header(cells, from.end);
    table->root = NULL;
    table->warning.text[0] = '\0';
    if (!from.header.filled) {
        return SPG_INVALID(&memory->error, "expected a row of column names above the data");
    }
    if (from.header.width > MOST_COLUMNS) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "the table is past the limit of %u columns", MOST_COLUMNS);
    }
    from.columns = spg_memory_take(memory, from.header.width, sizeof *from.columns);
    const spg_status status = from.columns ? read_sheet(&from, separator, table) : SPG_ERROR_MEMORY;
    spg_memory_free(memory, from.columns);
    return status;
}
