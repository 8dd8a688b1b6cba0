// Finding things by name, and suggesting the nearest name when there is none.
#pragma once

#include "base/guess.h"
#include "scene/reader.h"

// Refuses the word as an unknown `what`, and names the nearest if it is near, else those offered.
void spg_guess_refuse(spg_reader *reader, const spg_node *node, const char *what,
                      const spg_guess *guess);

// The member of that name, even a null one. If there is none it refuses `node`.
const spg_node *spg_names_find(spg_reader *reader, const spg_node *node, const char *what,
                               const spg_node *object, const char *name);

// The place of a string in `names`, which ", " separates; `otherwise` if the node is absent.
uint32_t spg_names_choose(spg_reader *reader, const spg_node *node, const char *names,
                          uint32_t otherwise);

// Whether a name that the scene does not define is taken for a file's.
bool spg_names_is_file(const char *name);

// Whether they differ only in the case of ASCII letters and in spaces at their ends.
bool spg_names_match(const char *first, const char *second);
