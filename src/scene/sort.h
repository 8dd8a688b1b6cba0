// Sorting by number, in a few lines where qsort is a kilobyte in the browser.
#pragma once

#include "scene/reader.h"

// Orders `count` indices by their `numbers`, and keeps equal ones as they were.
void spg_sort_by(spg_reader *reader, uint32_t *indices, uint32_t count, const double *numbers);
