#include "scene/index.h"

#include "base/text.h"

#include <string.h>

static struct spg_index_entry *find_entry(const spg_index *index, const char *text, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    bits = text ? spg_text_hash(text) : bits ^ bits >> 32;
    for (uint32_t at = (uint32_t)(bits * 0x9e3779b97f4a7c15U >> 32);; at++) {
        struct spg_index_entry *entry = &index->entries[at & index->mask];
        if (!entry->value || (text ? entry->text && strcmp(entry->text, text) == 0
                                   : !entry->text && entry->number == number)) {
            return entry;
        }
    }
}

uint32_t spg_index_enter(spg_reader *reader, spg_index *index, const spg_node *key,
                         uint32_t value) {
    if (index->count >= index->mask / 2) {
        const spg_index old = *index;
        const uint32_t mask = old.mask * 4 + 3;
        struct spg_index_entry *entries = spg_reader_take(reader, mask + 1, sizeof *entries);
        if (!entries) {
            return 0;
        }
        index->entries = entries;
        index->mask = mask;
        for (uint32_t i = 0; old.entries && i <= old.mask; i++) {
            if (old.entries[i].value) {
                *find_entry(index, old.entries[i].text, old.entries[i].number) = old.entries[i];
            }
        }
    }
    const struct spg_index_entry wanted = {spg_node_text(key), spg_node_number(key, 0), value};
    struct spg_index_entry *entry = find_entry(index, wanted.text, wanted.number);
    if (!entry->value) {
        *entry = wanted;
        index->count += value != SPG_INDEX_FIND;
    }
    return entry->value;
}
