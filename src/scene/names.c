#include "scene/names.h"

#include "base/text.h"

#include <string.h>

enum {
    LONGEST_GUESS = 64,
    LONGEST_OFFER = 300
};

// Levenshtein's, between the first LONGEST_GUESS letters of each, whatever their case.
static uint32_t edit_distance(const char *first, const char *second) {
    uint32_t row[LONGEST_GUESS + 1];
    const size_t length = SPG_MIN(strlen(second), LONGEST_GUESS);
    for (uint32_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (uint32_t i = 0; first[i] && i < LONGEST_GUESS; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 0; j < length; j++) {
            const uint32_t changed =
                diagonal + (spg_text_lower(first[i]) != spg_text_lower(second[j]));
            diagonal = row[j + 1];
            row[j + 1] = SPG_MIN(changed, SPG_MIN(diagonal, row[j]) + 1);
        }
    }
    return row[length];
}

void spg_guess_offer(spg_guess *guess, const char *name) {
    if (!*name) {
        return;
    }
    const uint32_t distance = edit_distance(guess->word, name);
    const char *offered = guess->offered.text;
    const size_t length = strlen(offered);
    if (!guess->nearest || distance < guess->distance) {
        guess->nearest = name;
        guess->distance = distance;
    }
    if (length < LONGEST_OFFER) {
        const bool full = length + 2 + strlen(name) >= LONGEST_OFFER;
        spg_error_set(&guess->offered, "%s%s%.*s%s", offered, length ? ", " : "", LONGEST_GUESS,
                      name, full ? ", ..." : "");
    }
}

void spg_guess_refuse(spg_reader *reader, const spg_node *node, const char *what,
                      const spg_guess *guess) {
    spg_error *error = spg_reader_fail(reader, node, SPG_ERROR_INVALID);
    if (!guess->nearest) {
        error->text[0] = '\0';
    } else if (guess->distance <= SPG_MIN(strlen(guess->word), LONGEST_GUESS) / 2) {
        spg_error_set(error, "; did you mean \"%s\"?", guess->nearest);
    } else {
        spg_error_set(error, "; there are: %s", guess->offered.text);
    }
    spg_error_prefix(error, "unknown %s \"%.*s\"", what, 100, guess->word);
}

const spg_node *spg_names_find(spg_reader *reader, const spg_node *node, const char *what,
                               const spg_node *object, const char *name) {
    const uint32_t count = spg_node_is(object, SPG_NODE_OBJECT) ? object->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(object->children[i].name, name) == 0) {
            return &object->children[i];
        }
    }
    spg_guess guess = {.word = name};
    for (uint32_t i = 0; i < count; i++) {
        spg_guess_offer(&guess, object->children[i].name);
    }
    spg_guess_refuse(reader, node, what, &guess);
    return NULL;
}

uint32_t spg_names_choose(spg_reader *reader, const spg_node *node, const char *names,
                          uint32_t otherwise) {
    if (!spg_node_is(node, SPG_NODE_STRING)) {
        return otherwise;
    }
    uint32_t index = 0;
    for (const char *at = names, *name = names;; at++) {
        if (*at == ',' || !*at) {
            if (strncmp(name, node->text, at - name) == 0 && !node->text[at - name]) {
                return index;
            }
            index++;
            name = at + 1 + (*at == ',');
        }
        if (!*at) {
            SPG_REFUSE(reader, node, "\"%.*s\" is not one of %s", 100, node->text, names);
            return otherwise;
        }
    }
}

bool spg_names_match(const char *first, const char *second) {
    spg_text_skip(&first, "");
    spg_text_skip(&second, "");
    for (; *first && spg_text_lower(*first) == spg_text_lower(*second); first++) {
        second++;
    }
    return spg_text_is_blank(first) && spg_text_is_blank(second);
}
