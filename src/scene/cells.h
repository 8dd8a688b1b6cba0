// One column of the subject's table, and its cells as numbers or as labels.
#pragma once

#include "scene/form.h"

typedef struct spg_cells {
    const spg_node *source; // the field that names the column, and is blamed for its cells
    const char *name;       // as the table spells it
    const spg_node *list;   // the cells; or if `by_rows`, objects that each hold one
    uint32_t length;
    bool by_rows;
    const spg_node *decimal, *day_first; // the fields that settle a doubt, or NULL
} spg_cells;

// Finds the column that `fields->head` names. After a failure it has no cells.
spg_cells spg_cells_find(spg_reader *reader, const spg_column_fields *fields);

// A cell as it is, which may be made in `spare`. NULL if it is empty.
const spg_node *spg_cells_at(const spg_cells *cells, uint32_t row, spg_node *spare);

// What tells a cell from others. That is its number if it is plainly one, so that 7 and "7" are
// the same label, and otherwise its text. It may be made in `spare`, which may be the cell.
const spg_node *spg_cell_label(const spg_node *cell, spg_node *spare);

// A row's label, or NULL if its cell is empty. It refuses a cell that is a list or an object.
// A text with an exponent, or with a fraction that ends in 0, stays a text.
const spg_node *spg_cells_label(spg_reader *reader, const spg_cells *cells, uint32_t row,
                                spg_node *spare);

// Each cell as a number or a date, and one that is not finite where it is missing. A cell that is
// neither is refused, unless `words_allowed` and the column is mostly words; the result is then
// NULL, as it is after a failure. It lasts until the reader's scratch memory is released.
const double *spg_cells_numbers(spg_reader *reader, const spg_cells *cells, bool words_allowed);

// If reading has just failed, names the row in the message.
void spg_cells_blame(spg_reader *reader, const spg_cells *cells, uint32_t row);
