// Tables: columns mapped to values, and the items that empty cells hide.
#pragma once

#include "scene/form.h"

typedef enum spg_emptiness {
    SPG_EMPTY_NOT,
    SPG_EMPTY_UNSEEN, // the stand-in for its empty cell, such as size 0, already hides the item
    SPG_EMPTY_SEEN,
} spg_emptiness;

// Makes a `data` field, if it is given, the subject's table. Its rows are the default count.
void spg_table_open(spg_reader *reader, const spg_node *data);

void spg_column_read(spg_reader *reader, const spg_column_fields *fields, spg_property property,
                     spg_value *value);

// Before an edit that cannot be undone, makes sure that hiding will not fail after it.
void spg_table_prepare_hiding(spg_reader *reader, spg_target target);

// Takes the position from the target's items that are at least this empty.
void spg_table_hide(spg_reader *reader, spg_target target, spg_emptiness least);
