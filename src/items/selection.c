#include "items/selection.h"

#include "base/assert.h"

bool spg_select_items(spg_set *set, spg_items items, spg_selection *selection) {
    if (items.first > set->next_number || items.count > set->next_number - items.first) {
        return false;
    }
    const uint32_t first = spg_set_search(set, items.first);
    const uint32_t end = spg_set_search(set, items.first + items.count);
    // Removed items stay in the range, so that a handle to all of a layer can still share tracks.
    *selection = (spg_selection){set, first, end - first, items.count, (uint32_t)items.first};
    for (uint32_t index = first; index < end; index++) {
        if (spg_set_has(set, index)) {
            return true;
        }
    }
    return false;
}

bool spg_select_numbers(spg_set *set, const uint64_t *numbers, uint32_t count,
                        spg_selection *selection) {
    *selection = (spg_selection){set, .total = count, .numbers = numbers};
    if (count == 0) {
        return true;
    }
    // A run of numbers is as any other range, which is quicker to go through.
    if (numbers[count - 1] - numbers[0] == count - 1) {
        return spg_select_items(set, (spg_items){.first = numbers[0], .count = count}, selection);
    }
    selection->first = spg_set_search(set, SPG_MIN(numbers[0], set->next_number));
    selection->count = spg_set_search(set, SPG_MIN(numbers[count - 1], set->next_number - 1) + 1) -
                       selection->first;
    return spg_selection_skip(selection, 0) < selection->first + selection->count;
}

spg_selection spg_select_all(spg_set *set) {
    return (spg_selection){set, 0, set->count, set->live >> set->variant_shift, 0, true};
}

uint32_t spg_selection_skip(const spg_selection *selection, uint32_t skip) {
    spg_set *set = selection->set;
    if (selection->numbers) {
        uint32_t index = selection->first;
        for (spg_row row = spg_selection_begin(selection);
             index < selection->first + selection->count &&
             (!spg_selection_step(selection, index, &row) || skip--);) {
            index++;
        }
        return index;
    }
    if (set->live == set->count) {
        return selection->first + SPG_MIN(skip, selection->count);
    }
    const bool whole = selection->count == set->count;
    uint32_t index = whole ? set->cursor : selection->first;
    uint32_t rank = whole ? set->cursor_rank : 0;
    while (rank > skip) {
        rank -= spg_set_has(set, --index);
    }
    while (index < selection->first + selection->count &&
           (rank < skip || !spg_set_has(set, index))) {
        rank += spg_set_has(set, index++);
    }
    if (whole) {
        set->cursor = index;
        set->cursor_rank = rank;
    }
    return index;
}

// It runs for each item of each edit, so it reads the columns with no call.
bool spg_selection_step(const spg_selection *selection, uint32_t index, spg_row *row) {
    const spg_column *dead = &selection->set->columns[COLUMN_DEAD];
    const spg_column *offsets = &selection->set->columns[COLUMN_NUMBER_OFFSET];
    if (dead->words.data ? dead->words.data[index] : dead->constant) {
        return false;
    }
    row->number = index + (offsets->words.data ? offsets->words.data[index] : offsets->constant);
    if (!selection->numbers) {
        row->index = selection->whole ? row->index + 1 : row->number - selection->first_number;
        row->index =
            selection->set->variant_shift ? index >> selection->set->variant_shift : row->index;
        return true;
    }
    const uint64_t number =
        selection->set->next_number >> 32 ? spg_set_number(selection->set, index) : row->number;
    while (row->index + 1 < selection->total && selection->numbers[row->index + 1] <= number) {
        row->index++;
    }
    return row->index != UINT32_MAX && selection->numbers[row->index] == number;
}

// Arrays that a caller rewrites every frame mostly are what the column holds already, or nearly.
static bool copy_array(const spg_selection *selection, const spg_feed *feed, uint32_t *words) {
    const spg_value *value = feed->value;
    const bool plain = feed->rule <= SPG_RULE_NOT_NEGATIVE;
    if (!spg_feed_is(feed, SPG_VALUE_ARRAY) || value->count != selection->count ||
        selection->numbers) {
        return false;
    }
    if (value->stride == 0 &&
        (value->element == SPG_ELEMENT_FLOAT
             ? plain
             : value->element == SPG_ELEMENT_UINT32 && feed->rule == SPG_RULE_PACKED)) {
        memcpy(words, value->data, value->count * sizeof *words);
        return true;
    }
    for (uint32_t i = 0; i < value->count; i++) {
        words[i] = spg_rule_encode(feed->rule, spg_value_part(value, i));
    }
    return true;
}

void spg_selection_write(const spg_selection *selection, const spg_feed *feed, uint32_t *words) {
    SPG_ASSERT(!spg_feed_is(feed, SPG_VALUE_FORMULA));
    if (!feed->value && !selection->numbers) {
        spg_fill_words(words, selection->count, feed->word, 0);
    } else if (selection->count && !copy_array(selection, feed, words)) {
        spg_row row = spg_selection_begin(selection);
        for (uint32_t i = 0; i < selection->count; i++) {
            if (spg_selection_step(selection, selection->first + i, &row)) {
                words[i] = spg_feed_word(feed, &row);
            }
        }
    }
}

spg_status spg_selection_bring_to_front(const spg_selection *selection, spg_memory *memory) {
    SPG_TRY(spg_set_reserve_turns(selection->set, memory, selection->count));
    spg_row row = spg_selection_begin(selection);
    for (uint32_t index = selection->first; index < selection->first + selection->count; index++) {
        if (!selection->numbers || spg_selection_step(selection, index, &row)) {
            spg_set_take_last_turn(selection->set, memory, index);
        }
    }
    return SPG_OK;
}
