#include "scene/cells.h"

#include "base/spelling.h"
#include "base/text.h"
#include "scene/date.h"
#include "scene/names.h"

#include <string.h>

#define DECIMAL_NAMES "point, comma"

// An exact match wins over a loose one.
static const spg_node *find_header(const spg_node *object, const char *name) {
    const spg_node *loose = NULL;
    for (uint32_t i = 0; i < object->count; i++) {
        const spg_node *member = &object->children[i];
        if (strcmp(member->name, name) == 0) {
            return member;
        }
        loose = !loose && spg_names_match(member->name, name) ? member : loose;
    }
    return loose;
}

// The CSV reader gives a column that it cannot settle as an object: its `doubt`, and its numbers
// under the name of each decimal mark if that is what is in doubt.
static const spg_node *settle(spg_reader *reader, const spg_cells *cells, const spg_node *column) {
    const char *doubt = spg_node_text(spg_node_member(column, "doubt"));
    if (doubt) {
        column = cells->decimal ? spg_node_member(column, cells->decimal->text) : NULL;
    }
    if (spg_node_length(column) != cells->length) {
        SPG_REFUSE(reader, cells->source, "%s", doubt ? doubt : "is not a list");
    }
    return column;
}

spg_cells spg_cells_find(spg_reader *reader, const spg_column_fields *fields) {
    const spg_node *table = reader->subject.table.root;
    const spg_node *source = fields->head;
    spg_cells cells = {source, source->text, table, .decimal = fields->decimal,
                       .day_first = fields->day_first};
    spg_names_choose(reader, fields->decimal, DECIMAL_NAMES, 0);
    if (!table) {
        SPG_REFUSE(reader, source, "needs data, in this call or on the layer");
        return cells;
    }
    cells.by_rows = table->type == SPG_NODE_LIST;
    const spg_node *headers = cells.by_rows ? table->children : table;
    const uint32_t header_count = cells.by_rows ? table->count : 1;
    for (uint32_t i = 0; i < header_count; i++) {
        const spg_node *header = find_header(&headers[i], source->text);
        if (header) {
            cells.name = header->name;
            cells.length = reader->subject.table.row_count;
            cells.list = cells.by_rows ? table : settle(reader, &cells, header);
            cells.length = reader->status == SPG_OK ? cells.length : 0;
            return cells;
        }
    }
    if (header_count) {
        spg_guess guess = {.word = source->text};
        for (uint32_t i = 0; i < headers->count; i++) {
            spg_guess_offer(&guess, headers->children[i].name);
        }
        guess.distance = UINT32_MAX; // so that the message lists them all
        spg_guess_refuse(reader, source, "column", &guess);
    }
    return cells;
}

// Rows mostly share the very strings of their names, which spares comparing the letters.
static const spg_node *find_in_row(const spg_node *row, const char *name) {
    for (uint32_t i = 0; i < row->count; i++) {
        if (row->children[i].name == name) {
            return &row->children[i];
        }
    }
    return spg_node_member(row, name);
}

const spg_node *spg_cells_at(const spg_cells *cells, uint32_t row, spg_node *spare) {
    const spg_node *cell = cells->by_rows ? find_in_row(&cells->list->children[row], cells->name)
                                          : spg_node_at(cells->list, row, spare);
    switch (cell ? cell->type : SPG_NODE_NULL) {
    case SPG_NODE_NULL:
        return NULL;
    case SPG_NODE_NUMBER:
        return isfinite(cell->number) ? cell : NULL;
    case SPG_NODE_STRING:
        return spg_text_is_blank(cell->text) ? NULL : cell;
    case SPG_NODE_BOOLEAN:
        *spare = (spg_node){.type = SPG_NODE_STRING, .text = cell->count ? "true" : "false"};
        return spare;
    default:
        return cell;
    }
}

const spg_node *spg_cell_label(const spg_node *cell, spg_node *spare) {
    const char *text = spg_node_text(cell);
    const double number = text && !spg_spelling_is_code(text) ? spg_node_spelled(cell, NAN) : NAN;
    if (!isfinite(number)) {
        return cell;
    }
    *spare = (spg_node){.type = SPG_NODE_NUMBER, .number = number};
    return spare;
}

const spg_node *spg_cells_label(spg_reader *reader, const spg_cells *cells, uint32_t row,
                                spg_node *spare) {
    const spg_node *cell = spg_cells_at(cells, row, spare);
    if (cell && cell->type > SPG_NODE_STRING) {
        spg_reader_expected(reader, cell, "a text or a number");
    }
    // As numbers, versions such as 3.1 and 3.10 would be one label, and so would 0e12 and 0e34.
    const char *text = spg_node_text(cell);
    const spg_node *label = spg_cell_label(cell, spare);
    const bool differs =
        text && label != cell &&
        ((text[strlen(text) - 1] == '0' && label->number != floor(label->number)) ||
         strchr(text, 'e') || strchr(text, 'E'));
    return differs ? cell : label;
}

void spg_cells_blame(spg_reader *reader, const spg_cells *cells, uint32_t row) {
    if (reader->status == SPG_ERROR_INVALID) {
        spg_error_prefix(&reader->memory->error, "data row %u of \"%s\": ", row + 1, cells->name);
        reader->culprit = cells->source;
    }
}

// A text as a number or a date. Each has two conventions: a decimal point or comma, and the month
// or the day first.
static double read_text(const char *text, bool comma, bool day_first, bool *is_date) {
    double number = NAN;
    spg_text_skip(&text, "");
    *is_date = !spg_spelling_number(text, comma ? ',' : '.', &number);
    return *is_date ? spg_date_parse(text, day_first ? SPG_DAY_FIRST : SPG_MONTH_FIRST) : number;
}

// What a pass over a column's cells found. Rows count from 1, with 0 for none.
typedef struct findings {
    uint32_t words, numbers; // how many cells
    uint32_t first_word;
    uint32_t first_doubt; // a cell that the other convention reads as another value
    bool settled;         // a cell cannot be read by the other convention
    bool day_first;       // a cell can be read only so
    bool dates, years;    // a cell is a date; a cell is a number that could be a year
} findings;

// Notes what the other convention makes of a text that has been read as `number`.
static void weigh_doubt(const spg_cells *cells, const char *text, double number, bool day_first,
                        uint32_t row, findings *found) {
    // Text is taken to have a decimal point, unless a comma could be one.
    const bool comma = cells->decimal ? *cells->decimal->text == 'c' : strchr(text, ',') != NULL;
    bool is_date = false;
    const double other = read_text(text, comma, !cells->day_first ^ day_first, &is_date);
    found->settled = !isfinite(other) || (*text == '$' && comma);
    found->first_doubt = found->first_doubt || other == number ? found->first_doubt : row + 1;
}

// Among dates, one that is known only by its year is written as a number. `as_years` reads it so.
static findings read_cells(const spg_cells *cells, bool day_first, bool as_years, double *numbers) {
    const bool comma = cells->decimal && *cells->decimal->text == 'c';
    findings found = {0};
    for (uint32_t row = 0; row < cells->length; row++) {
        spg_node spare;
        const spg_node *cell = spg_cells_at(cells, row, &spare);
        const char *text = spg_node_text(cell);
        bool is_date = false;
        const double number =
            text ? read_text(text, comma, day_first, &is_date) : spg_node_number(cell, NAN);
        const bool year = !is_date && number >= 1000 && number <= 9999;
        numbers[row] = year && as_years ? spg_date_of_year((int)number) : number;
        found.years |= year;
        found.dates |= is_date && isfinite(number);
        if (isfinite(number)) {
            found.numbers++;
        } else if (cell && !(text && spg_spelling_is_missing(text))) {
            found.first_word = found.words++ ? found.first_word : row + 1;
            found.day_first |= text && !day_first && isfinite(spg_date_parse(text, SPG_DAY_FIRST));
        }
        if (text && isfinite(number) && !found.settled) {
            weigh_doubt(cells, text, number, day_first, row, &found);
        }
    }
    return found;
}

// Dates such as 24-01-15 have been read with the year last. Returns the first, counting from 1, if
// all could begin with the year and would then lie far closer to their neighbours; otherwise 0.
static uint32_t find_year_in_doubt(const spg_cells *cells, const double *dates) {
    uint32_t first = 0;
    double before[2] = {0};
    double strides[2] = {0};
    for (uint32_t row = 0; row < cells->length; row++) {
        spg_node spare;
        const char *text = spg_node_text(spg_cells_at(cells, row, &spare));
        if (!text || !isfinite(dates[row])) {
            continue;
        }
        const double readings[2] = {dates[row], spg_date_parse(text, SPG_YEAR_FIRST)};
        if (!isfinite(readings[1])) {
            return 0;
        }
        for (int i = 0; i < 2; i++) {
            strides[i] += first ? fabs(readings[i] - before[i]) : 0;
            before[i] = readings[i];
        }
        first = first ? first : row + 1;
    }
    return strides[1] * 2 < strides[0] ? first : 0;
}

const double *spg_cells_numbers(spg_reader *reader, const spg_cells *cells, bool words_allowed) {
    if (reader->status == SPG_OK && cells->length && cells->list->type == SPG_NODE_DOUBLES) {
        return cells->list->data;
    }
    double *numbers = spg_reader_take_unset(reader, cells->length, sizeof *numbers);
    if (!numbers) {
        return NULL;
    }
    if (cells->length && spg_node_is_typed_array(cells->list)) {
        spg_node_widen(cells->list, numbers);
        return numbers;
    }
    const bool day_first = spg_node_flag(cells->day_first);
    findings found = read_cells(cells, day_first, false, numbers);
    const bool swaps = found.day_first && !found.settled && !cells->day_first;
    if (swaps || (found.dates && found.years)) {
        found = read_cells(cells, day_first || swaps, true, numbers);
    }
    if (words_allowed && (found.words > found.numbers || !found.numbers)) {
        return NULL;
    }
    spg_node spare;
    spg_node other;
    const uint32_t short_year =
        found.dates && !found.words && !cells->day_first ? find_year_in_doubt(cells, numbers) : 0;
    uint32_t row = found.first_word ? found.first_word : found.first_doubt * !found.settled;
    row = short_year ? short_year : row;
    if (!row) {
        return numbers;
    }
    const spg_node *cell = spg_cells_at(cells, row - 1, &spare);
    if (found.first_word) {
        const char *sample =
            spg_node_text(spg_cells_at(cells, row == 1 && cells->length > 1, &other));
        const bool dates =
            sample && isfinite(spg_date_parse(sample, day_first ? SPG_DAY_FIRST : SPG_MONTH_FIRST));
        spg_reader_expected(reader, cell, dates ? "a date" : "a number");
    } else {
        SPG_REFUSE(reader, cell, "\"%s\" can be read in two ways; %sgive the column %s", cell->text,
                   short_year ? "if it begins with the year, write four digits; if not, " : "",
                   isfinite(spg_date_parse(cell->text, SPG_DAY_FIRST))
                       ? "dayFirst: true if the day is before the month, or else false"
                       : "decimal: \"point\" or \"comma\"");
    }
    spg_cells_blame(reader, cells, row - 1);
    return NULL;
}
