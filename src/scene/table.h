// Tables: columns mapped to values. An empty cell gives a missing number.
#pragma once

#include "scene/form.h"

// Makes a `data` field, if it is given, the subject's table. Its rows, or their keys, are the
// default count.
void spg_table_open(spg_reader *reader, const spg_node *data);

// Of a table that has been opened once.
uint32_t spg_table_row_count(const spg_node *table);

void spg_column_read(spg_reader *reader, const spg_column_fields *fields, spg_property property,
                     spg_value *value);
