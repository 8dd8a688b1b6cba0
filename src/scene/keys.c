#include "scene/keys.h"

#include "base/map.h"
#include "scene/cells.h"

#include <string.h>

uint64_t spg_key_of_number(double number) {
    uint64_t key = 0;
    number += 0.0; // which turns -0 into 0
    memcpy(&key, &number, sizeof key);
    return key;
}

uint64_t spg_key_of_label(const spg_node *label) {
    uint64_t key = spg_key_of_number(spg_node_number(label, 1));
    for (const char *text = spg_node_text(label); text && *text; text++) {
        key = spg_map_hash(key, (uint8_t)*text);
    }
    return key;
}

// Ids are mostly whole numbers close together. Each of those gets a slot of its own at once, which
// spares the processor a wait for memory. Others, and those that meet one, step by their hash.
static inline __attribute__((always_inline)) uint32_t *find_slot(const spg_grouping *grouping,
                                                                 uint64_t key) {
    double number = 0;
    memcpy(&number, &key, sizeof number);
    const uint32_t hash = (uint32_t)((key ^ key >> 32) * 0x9e3779b97f4a7c15U >> 32);
    const bool small = number >= 1 && number < INT32_MAX;
    for (uint32_t at = small ? (uint32_t)number : hash;; at += hash | 1) {
        uint32_t *slot = &grouping->slots[at & grouping->mask];
        if (!*slot || grouping->keys[*slot - 1] == key) {
            return slot;
        }
    }
}

uint32_t spg_grouping_find(const spg_grouping *grouping, uint64_t key, uint32_t likely) {
    return likely < grouping->count && grouping->keys[likely] == key
               ? likely
               : *find_slot(grouping, key) - 1;
}

// `keys` holds each row's, and is left with each group's.
static void group_rows(spg_grouping *grouping, uint32_t row_count) {
    for (uint32_t row = 0; row < row_count; row++) {
        const uint64_t key = grouping->keys[row];
        uint32_t *slot = find_slot(grouping, key);
        if (!*slot && key != SPG_NO_KEY) {
            grouping->keys[grouping->count] = key;
            grouping->first_rows[grouping->count] = row;
            *slot = ++grouping->count;
        }
        grouping->groups[row] = *slot - 1;
    }
}

const spg_grouping *spg_grouping_read(spg_reader *reader) {
    spg_table *table = &reader->subject.table;
    if (table->grouping) {
        return table->grouping;
    }
    const uint32_t count = table->row_count;
    const spg_column_fields named = {.head = reader->subject.key};
    const spg_cells cells = named.head ? spg_cells_find(reader, &named) : (spg_cells){0};
    spg_grouping made = {.mask = 1};
    while (made.mask / 2 < count && made.mask < INT32_MAX) {
        made.mask = made.mask * 2 + 1;
    }
    made.keys = spg_reader_take_unset(reader, count, sizeof *made.keys);
    made.first_rows = spg_reader_take_unset(reader, count, sizeof *made.first_rows);
    made.groups = spg_reader_take_unset(reader, count, sizeof *made.groups);
    made.slots = spg_reader_take(reader, (size_t)made.mask + 1, sizeof *made.slots);
    uint32_t empty = 0;
    const bool typed = spg_node_is_typed_array(cells.list);
    for (uint32_t row = 0; reader->status == SPG_OK && row < count; row++) {
        spg_node spare = {.type = SPG_NODE_NUMBER, .number = row};
        const double number = typed ? spg_node_at(cells.list, row, &spare)->number : row;
        made.keys[row] = spg_key_of_number(number);
        if (named.head && !(typed && isfinite(number))) {
            const spg_node *label = spg_cells_label(reader, &cells, row, &spare);
            spg_cells_blame(reader, &cells, row);
            made.keys[row] = label ? spg_key_of_label(label) : SPG_NO_KEY;
            empty += !label;
        }
    }
    group_rows(&made, reader->status == SPG_OK ? count : 0);
    if (empty) {
        SPG_WARN(reader, "column \"%s\": %u of %u rows are left out because they have no key",
                 cells.name, empty, count);
    }
    spg_grouping *grouping = spg_reader_take(reader, 1, sizeof made);
    if (grouping) {
        *grouping = made;
    }
    return table->grouping = grouping;
}
