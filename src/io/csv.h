// What is ours in reading CSV: the choice of separator and header row, and the reading of numbers.
// A library splits the cells: libcsv natively, a JavaScript one in the browser. There, csv*.c and
// src/base are compiled to a small WebAssembly module apart from the main one.
#pragma once

#include "base/memory.h"

#include <spangle/scene.h>

#define SPG_CSV_ROW_END '\x1e'

// The character between cells: a comma, a semicolon, a tab or a bar. `text` is UTF-8 with no
// byte-order mark, and its first 64 KB are enough.
char spg_csv_separator(const char *text, size_t size);

typedef struct spg_csv_table {
    // An object of columns, freed by one spg_memory_free(). A column of numbers is
    // SPG_NODE_DOUBLES, with NaN for an empty cell. One that cannot be settled is an object, as
    // scene/cells.c reads it. Any other is a list of numbers, strings and nulls.
    spg_node *root;
    spg_error warning; // empty if there is none
} spg_csv_table;

// In `cells`, each cell ends with a zero byte, and SPG_CSV_ROW_END follows each row's last. Empty
// rows are kept, so that messages count rows as a spreadsheet does. The table's names and strings
// point into `cells`, which is trimmed in place.
spg_status spg_csv_read(spg_memory *memory, char *cells, size_t size, char separator,
                        spg_csv_table *table);
