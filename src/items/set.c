#include "items/set.h"

#include "anim/property.h"

void spg_set_init(spg_set *set, uint32_t seed, bool single) {
    *set = (spg_set){.seed = seed, .count = single, .live = single, .capacity = single};
    set->bounds = (spg_bounds){.size = 4,
                               .scale = 1,
                               .gain = 1,
                               .base_scale = 1,
                               .least_size = 4,
                               .least_scale = 1,
                               .least_alpha = 1,
                               .least_color_alpha = 1};
    set->magnified = single;
    for (uint32_t property = 0; property < PROPERTY_COUNT; property++) {
        set->columns[property].constant = spg_column_default(property).word;
    }
}

bool spg_list_holds(const spg_list *list, uint32_t track) {
    uint32_t i = 0;
    while (i < list->count && list->tracks[i] != track) {
        i++;
    }
    return i < list->count;
}

static void free_words(spg_set *set, spg_memory *memory) {
    for (uint32_t column = 0; column < SPG_COLUMN_TOTAL; column++) {
        spg_words_free(&set->columns[column].words, memory);
    }
    while (set->slot_count) {
        spg_words_free(&set->slots[--set->slot_count].tracks, memory);
    }
    set->capacity = 0;
    set->layout++;
}

void spg_set_free(spg_set *set, spg_memory *memory) {
    spg_memory_free(memory, set->formulas);
    spg_memory_free(memory, set->edits);
    free_words(set, memory);
    spg_ids_free(&set->ids, memory);
    spg_memory_free(memory, set->slots);
    spg_memory_free(memory, set->shared.tracks);
    spg_memory_free(memory, set->for_new_items.tracks);
}

uint64_t spg_set_number(const spg_set *set, uint32_t index) {
    return index + (spg_set_word(set, COLUMN_NUMBER_OFFSET, index) |
                    (uint64_t)spg_set_word(set, SPG_COLUMN_NUMBER_OFFSET_HIGH, index) << 32);
}

// Numbers rise by at least one an index, which brackets the answer tightly after few removals.
uint32_t spg_set_search(const spg_set *set, uint64_t number) {
    const uint64_t first = set->count ? spg_set_number(set, 0) : UINT64_MAX;
    if (number <= first) {
        return 0;
    }
    if (!set->columns[COLUMN_NUMBER_OFFSET].words.data) { // no gap has been closed
        return (uint32_t)SPG_MIN(number - first, set->count);
    }
    const uint64_t last = spg_set_number(set, set->count - 1);
    if (number > last) {
        return set->count;
    }
    uint32_t low = set->count - 1 - (uint32_t)SPG_MIN(last - number, set->count - 1);
    uint32_t high = (uint32_t)SPG_MIN(number - first, set->count - 1);
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (spg_set_number(set, middle) < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t spg_set_find(const spg_set *set, uint64_t number) {
    const uint32_t index = spg_set_search(set, number);
    return index < set->count && spg_set_number(set, index) == number && spg_set_has(set, index)
               ? index
               : NO_ITEM;
}

// Writes a run of words, if the column is stored.
static void fill_column(spg_set *set, spg_memory *memory, uint32_t column, uint32_t at,
                        uint32_t count, uint32_t first, uint32_t step) {
    spg_words *words = &set->columns[column].words;
    if (words->data) {
        spg_fill_words(spg_words_edit(words, memory, at, count), count, first, step);
    }
}

spg_status spg_set_store(spg_set *set, spg_memory *memory, uint32_t column) {
    spg_column *stored = &set->columns[column];
    if (!stored->words.data) {
        SPG_TRY(spg_words_reserve(&stored->words, memory, set->capacity));
        fill_column(set, memory, column, 0, set->count, stored->constant, 0);
        set->layout++;
    }
    return SPG_OK;
}

void spg_set_fill(spg_set *set, spg_memory *memory, uint32_t column, uint32_t constant) {
    set->layout += set->columns[column].words.data != NULL;
    spg_words_free(&set->columns[column].words, memory);
    set->columns[column].constant = constant;
}

static spg_status grow(spg_set *set, spg_memory *memory, uint32_t needed) {
    if (needed <= set->capacity) {
        return SPG_OK;
    }
    const uint32_t capacity = SPG_MAX(needed, set->capacity + set->capacity / 2);
    for (uint32_t i = 0; i < SPG_COLUMN_TOTAL + set->slot_count; i++) {
        spg_words *words = i < SPG_COLUMN_TOTAL ? &set->columns[i].words
                                                : &set->slots[i - SPG_COLUMN_TOTAL].tracks;
        if (words->data) {
            SPG_TRY(spg_words_reserve(words, memory, capacity));
        }
    }
    set->capacity = capacity;
    set->layout++;
    return SPG_OK;
}

spg_status spg_set_reserve(spg_set *set, spg_memory *memory, uint32_t more) {
    if (more > SPG_MAX_ITEMS - set->live) {
        return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                        "count: %.10g items are past the limit of %u in a layer",
                        (double)more + set->live, SPG_MAX_ITEMS);
    }
    return grow(set, memory, spg_set_turn_count(set) + more);
}

spg_selection spg_set_append(spg_set *set, spg_memory *memory, uint32_t more) {
    const uint32_t first = set->count;
    const uint64_t offset = set->next_number - first;
    const spg_selection added = {set, first, more, more, (uint32_t)set->next_number};
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t column = half ? SPG_COLUMN_NUMBER_OFFSET_HIGH : COLUMN_NUMBER_OFFSET;
        set->columns[column].constant = (uint32_t)(offset >> (32 * half));
        fill_column(set, memory, column, first, more, set->columns[column].constant, 0);
    }
    fill_column(set, memory, COLUMN_DEAD, first, more, 0, 0);
    fill_column(set, memory, COLUMN_ORDER, set->turn_count, more, first, 1);
    fill_column(set, memory, SPG_COLUMN_TURN, first, more, set->turn_count, 1);
    set->turn_count += more;
    set->count += more;
    set->live += more;
    set->next_number += more;
    return added;
}

// Rebuilds the order from the items' turns, without its gaps.
static void close_order(spg_set *set, spg_memory *memory) {
    uint32_t *turns = set->columns[SPG_COLUMN_TURN].words.data;
    uint32_t *order = spg_words_edit(&set->columns[COLUMN_ORDER].words, memory, 0, set->turn_count);
    spg_fill_words(order, set->turn_count, NO_ITEM, 0);
    for (uint32_t index = 0; index < set->count; index++) {
        order[turns[index]] = index;
    }
    uint32_t kept = 0;
    for (uint32_t turn = 0; turn < set->turn_count; turn++) {
        if (order[turn] != NO_ITEM) {
            turns[order[turn]] = kept;
            order[kept++] = order[turn];
        }
    }
    set->turn_count = kept;
}

spg_status spg_set_reserve_turns(spg_set *set, spg_memory *memory, uint32_t more) {
    if (!set->columns[COLUMN_ORDER].words.data) {
        SPG_TRY(spg_set_store(set, memory, SPG_COLUMN_TURN));
        SPG_TRY(spg_set_store(set, memory, COLUMN_ORDER));
        fill_column(set, memory, SPG_COLUMN_TURN, 0, set->count, 0, 1);
        fill_column(set, memory, COLUMN_ORDER, 0, set->count, 0, 1);
        set->turn_count = set->count;
    }
    if (set->turn_count > set->count + set->count / 4) {
        close_order(set, memory);
    }
    return grow(set, memory, set->turn_count + more);
}

// The item leaves a gap at its old turn and takes a new one at the end, so little is uploaded.
void spg_set_take_last_turn(spg_set *set, spg_memory *memory, uint32_t index) {
    spg_words *order = &set->columns[COLUMN_ORDER].words;
    uint32_t *turns = set->columns[SPG_COLUMN_TURN].words.data;
    *spg_words_edit(order, memory, turns[index], 1) = NO_ITEM;
    turns[index] = set->turn_count++;
    *spg_words_edit(order, memory, turns[index], 1) = index;
}

// During compaction the dead column holds each item's new index, doubled, plus 1 if it is removed.
spg_status spg_set_begin_compaction(spg_set *set, spg_memory *memory) {
    if (set->live) {
        SPG_TRY(spg_set_store(set, memory, COLUMN_NUMBER_OFFSET));
        if (set->next_number > UINT32_MAX) {
            SPG_TRY(spg_set_store(set, memory, SPG_COLUMN_NUMBER_OFFSET_HIGH));
        }
    }
    uint32_t *marks = set->columns[COLUMN_DEAD].words.data;
    uint32_t *low = set->columns[COLUMN_NUMBER_OFFSET].words.data;
    uint32_t *high = set->columns[SPG_COLUMN_NUMBER_OFFSET_HIGH].words.data;
    for (uint32_t index = 0, kept = 0; index < set->count; index++) {
        const uint32_t dead = marks[index];
        if (!dead) {
            low[index] += index - kept;
            if (high) {
                high[index] += low[index] < index - kept;
            }
        }
        marks[index] = kept * 2 + dead;
        kept += !dead;
    }
    return SPG_OK;
}

uint32_t spg_set_new_index(const spg_set *set, uint32_t index) {
    return index < set->count ? set->columns[COLUMN_DEAD].words.data[index] / 2 : set->live;
}

void spg_set_squeeze(const spg_set *set, uint32_t *words, uint32_t first, uint32_t count) {
    const uint32_t *marks = set->columns[COLUMN_DEAD].words.data + first;
    for (uint32_t i = 0, kept = 0; i < count; i++) {
        words[kept] = words[i];
        kept += ~marks[i] & 1;
    }
}

void spg_set_finish_compaction(spg_set *set, spg_memory *memory) {
    for (uint32_t i = 0; i < SPG_COLUMN_TOTAL + set->slot_count; i++) {
        spg_words *words = i < SPG_COLUMN_TOTAL ? &set->columns[i].words
                                                : &set->slots[i - SPG_COLUMN_TOTAL].tracks;
        if (words->data && i != COLUMN_DEAD && i != COLUMN_ORDER) {
            uint32_t *data = spg_words_edit(words, memory, 0, set->count);
            spg_set_squeeze(set, data, 0, set->count);
            spg_fill_words(data + set->live, set->count - set->live, 0, 0);
        }
    }
    set->stale.first = spg_set_new_index(set, set->stale.first);
    set->stale.end = spg_set_new_index(set, set->stale.end);
    set->edit_count = 0;
    fill_column(set, memory, COLUMN_DEAD, 0, set->count, 0, 0);
    set->count = set->live;
    set->cursor = set->cursor_rank;
    if (set->count == 0) {
        free_words(set, memory);
    } else if (set->columns[COLUMN_ORDER].words.data) {
        close_order(set, memory);
    }
}
