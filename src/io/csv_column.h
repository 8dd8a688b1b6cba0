// What the cells of a CSV column show about how to read them.
#pragma once

#include "io/csv_rows.h"

typedef struct spg_csv_column {
    const char *name;
    unsigned seen;          // bits that csv_column.c defines
    const char *uncertain;  // the first cell that has two readings, such as 1.234
    uint32_t uncertain_row; // and its row
    char mark;              // decimal; 0 if that is in doubt
    bool is_numeric;        // all cells are numbers or missing
    bool is_repeated;       // another column has its name
} spg_csv_column;

// Takes note of one cell.
void spg_csv_column_note(spg_csv_column *column, const char *cell, uint32_t row);

// Sets each column's `mark` and `is_numeric`, once all cells are noted.
void spg_csv_columns_decide(spg_csv_column *columns, uint32_t count, char separator);

// Whether a cell of a column that is not numeric must stay text, though it may spell a number.
bool spg_csv_keeps_text(const spg_csv_column *column, const char *cell);
