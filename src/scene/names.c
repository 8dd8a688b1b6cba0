#include "scene/names.h"

#include "base/text.h"

#include <string.h>

void spg_guess_refuse(spg_reader *reader, const spg_node *node, const char *what,
                      const spg_guess *guess) {
    spg_guess_describe(guess, what, spg_reader_fail(reader, node, SPG_ERROR_INVALID));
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

bool spg_names_is_file(const char *name) {
    return strchr(name, '.') || strchr(name, ':') || strchr(name, '/');
}

bool spg_names_match(const char *first, const char *second) {
    spg_text_skip(&first, "");
    spg_text_skip(&second, "");
    for (; *first && spg_text_lower(*first) == spg_text_lower(*second); first++) {
        second++;
    }
    return spg_text_is_blank(first) && spg_text_is_blank(second);
}
