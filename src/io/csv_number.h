// Numbers as spreadsheets write them.
#pragma once

#include <stdbool.h>

// Reads a whole cell whose decimal mark is `mark`, a point or a comma. The other of those, a space
// or an apostrophe may group thousands. `number` may be NULL.
bool spg_csv_number(const char *cell, char mark, double *number);

// Whether a cell says that it has no number, as "NA" and "#N/A" do.
bool spg_csv_is_missing(const char *cell);
