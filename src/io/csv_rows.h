// The rows of a split CSV file: which is the header, and which are data.
#pragma once

#include "base/memory.h"

typedef struct spg_csv_row {
    const char *cells, *next;
    uint32_t number; // from 1, as a spreadsheet shows it
    uint32_t width;  // all cells
    uint32_t filled; // those that are not empty
    uint32_t reach;  // up to the last of those
} spg_csv_row;

// Takes the spaces from the ends of each cell, closes the gaps and returns the new end.
const char *spg_csv_trim(char *cells, const char *end);

const char *spg_csv_next_cell(const char *cell);

// Moves on to the next row that is not empty.
bool spg_csv_next_row(spg_csv_row *row, const char *end);

// Its `filled` is 0 if no row holds names.
spg_csv_row spg_csv_find_header(const char *cells, const char *end);

// Whether the first cell that is not empty says "Total" or the like.
bool spg_csv_is_named_total(const spg_csv_row *row);
