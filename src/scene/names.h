// Finding things by name, and suggesting the nearest name when there is none.
#pragma once

#include "scene/reader.h"

// Begin with only `word` set, and offer each name that exists.
typedef struct spg_guess {
    const char *word;
    const char *nearest;
    uint32_t distance;
    spg_error offered; // the first few, as a list for a message
} spg_guess;

void spg_guess_offer(spg_guess *guess, const char *name);

// Refuses the word as an unknown `what`, and names the nearest if it is near, else those offered.
void spg_guess_refuse(spg_reader *reader, const spg_node *node, const char *what,
                      const spg_guess *guess);

// The member of that name, even a null one. If there is none it refuses `node`.
const spg_node *spg_names_find(spg_reader *reader, const spg_node *node, const char *what,
                               const spg_node *object, const char *name);

// The place of a string in `names`, which ", " separates; `otherwise` if the node is absent.
uint32_t spg_names_choose(spg_reader *reader, const spg_node *node, const char *names,
                          uint32_t otherwise);

// Whether they differ only in the case of ASCII letters and in spaces at their ends.
bool spg_names_match(const char *first, const char *second);

// A hash table from strings and numbers to whole numbers.
typedef struct spg_index {
    struct spg_index_entry {
        const char *text;
        double number;
        uint32_t value;
    } *entries;
    uint32_t mask, count;
} spg_index;

// The value stored for a key. A new key is given `value`, which must not be 0, unless that is
// SPG_INDEX_FIND: then the result is 0.
#define SPG_INDEX_FIND 0U
uint32_t spg_index_enter(spg_reader *reader, spg_index *index, const spg_node *key, uint32_t value);
