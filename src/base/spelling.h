// Numbers as people and spreadsheets write them in a table's cells.
#pragma once

#include <spangle/base.h>

// Reads a whole cell whose decimal mark is `mark`, a point or a comma. The other of those, a space
// or an apostrophe may group thousands. A percentage gives its hundredths, a currency may stand on
// either side, and brackets mean a loss. `number` may be NULL.
bool spg_spelling_number(const char *cell, char mark, double *number);

// Whether a cell says that it has no number, as "NA" and "#N/A" do.
bool spg_spelling_is_missing(const char *cell);

// Whether a cell is digits that a number would not keep apart from others: it begins with a zero,
// as "007" does, or is longer than a double holds.
bool spg_spelling_is_code(const char *cell);

size_t spg_spelling_count_digits(const char *text);
