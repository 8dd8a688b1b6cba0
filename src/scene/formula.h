// Formulas and the `let` beside them. All that these return lasts until the reader's scratch memory
// is released.
#pragma once

#include "scene/form.h"

// The node is a formula's text, or an object with `formula`. Any other Value stands for itself.
void spg_formula_read(spg_reader *reader, const spg_node *node, spg_property property,
                      spg_formula *formula);

// The same as a Value.
void spg_formula_read_value(spg_reader *reader, const spg_node *node, spg_property property,
                            spg_value *value);

// `object` may be absent.
const spg_let *spg_lets_read(spg_reader *reader, const spg_node *object, uint32_t *count);
