// A copy of a tree that outlasts the call which brought it.
#pragma once

#include "scene/reader.h"

// It is one block of the stage's memory, with each `param` replaced by what it stands for unless
// the tree is a table. NULL after a failure.
spg_node *spg_tree_copy(spg_reader *reader, const spg_node *tree, bool is_table);
