// A `column` value: a table's cells, mapped to the values of a property.
#pragma once

#include "scene/form.h"

// The value of each of `*count` rows, and one that is not finite for a row that has none. NULL
// after a failure. It lasts until the reader's scratch memory is released.
const double *spg_column_map(spg_reader *reader, const spg_column_fields *fields,
                             spg_property property, uint32_t *count);

// The categories that a column has had since its layer's first update, in order of appearance.
enum {
    SPG_MOST_KNOWN_LABELS = 512
};
typedef struct spg_known_labels {
    uint32_t column; // the hash of its name
    uint32_t count;
    uint64_t labels[SPG_MOST_KNOWN_LABELS];
} spg_known_labels;
