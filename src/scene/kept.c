#include "scene/kept.h"

#include "scene/copy.h"
#include "scene/table.h"
#include "scene/table_cache.h"
#include "stage/services.h"

#include <string.h>

_Static_assert(SPG_KEPT_COUNT + 0 == SPG_LAYER_ATTACHMENTS, "a layer has room for each block");

void spg_kept_open(spg_reader *reader, spg_layer layer) {
    spg_subject *subject = &reader->subject;
    subject->kept = spg_layer_attached(reader->stage, layer);
    const spg_node *table = subject->kept[SPG_KEPT_TABLE];
    subject->table = (spg_table){table, table ? spg_table_row_count(table) : 0, .is_kept = true};
    subject->labels = subject->kept[SPG_KEPT_LABELS];
    subject->key = spg_node_member(subject->kept[SPG_KEPT_BINDINGS], "key");
}

// The first of a roster's members whose number is at least this.
static uint32_t search(const spg_roster *roster, uint64_t number) {
    uint32_t low = 0;
    for (uint32_t high = roster->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        *(roster->members[middle].number < number ? &low : &high) =
            middle + (roster->members[middle].number < number);
    }
    return low;
}

// The numbers of the subject's items; NULL if they simply count up from its first.
static const uint64_t *list_numbers(spg_reader *reader) {
    const spg_target target = reader->subject.target;
    if (target.kind != SPG_TARGET_LAYER) {
        return target.numbers;
    }
    spg_selected all = {spg_reader_take_unset(reader, reader->subject.count, sizeof(uint64_t))};
    (void)SPG_CALL(reader, NULL, spg_layer_select(reader->stage, target.items.layer, NULL, &all));
    return all.numbers;
}

const spg_member *spg_subject_members(spg_reader *reader) {
    spg_subject *subject = &reader->subject;
    if (subject->members) {
        return subject->members;
    }
    // Items that are yet to be made take the keys in turn.
    const bool made = subject->target.kind != SPG_TARGET_NONE;
    const spg_grouping *grouping = made ? NULL : spg_grouping_read(reader);
    const spg_roster *roster = made ? subject->kept[SPG_KEPT_ROSTER] : NULL;
    const spg_node *table = made ? subject->kept[SPG_KEPT_TABLE] : NULL;
    const uint32_t row_count = table ? spg_table_row_count(table) : 0;
    const uint64_t *numbers = list_numbers(reader);
    spg_member *members = spg_reader_take_unset(reader, subject->count, sizeof *members);
    for (uint32_t i = 0, at = 0; members && i < subject->count; i++) {
        const uint64_t number = numbers ? numbers[i] : subject->target.items.first + i;
        members[i] = (spg_member){number, SPG_NO_KEY, SPG_NO_ROW};
        if (grouping && i < grouping->count) {
            members[i] = (spg_member){number, grouping->keys[i], grouping->first_rows[i]};
        } else if (roster) {
            at = at < roster->count && roster->members[at].number == number
                     ? at
                     : search(roster, number);
            members[i] = at < roster->count && roster->members[at].number == number
                             ? roster->members[at++]
                             : members[i];
        } else if (number < row_count) {
            members[i] = (spg_member){number, spg_key_of_number((double)number), (uint32_t)number};
        }
    }
    return subject->members = members;
}

static bool takes_rows_in_order(const spg_subject *subject) {
    if (subject->key || !subject->table.is_kept || subject->target.kind == SPG_TARGET_NONE) {
        return !subject->key;
    }
    // With more items than rows, the stage's message about the lengths says what is wrong.
    return subject->target.kind == SPG_TARGET_LAYER && !subject->kept[SPG_KEPT_ROSTER] &&
           subject->count >= subject->table.row_count;
}

const uint32_t *spg_subject_rows(spg_reader *reader) {
    spg_subject *subject = &reader->subject;
    if (subject->table.rows || takes_rows_in_order(subject)) {
        return subject->table.rows;
    }
    const spg_member *members = spg_subject_members(reader);
    const spg_grouping *grouping =
        subject->table.is_kept && subject->target.kind ? NULL : spg_grouping_read(reader);
    uint32_t *rows = spg_reader_take_unset(reader, subject->count, sizeof *rows);
    uint32_t matched = 0;
    for (uint32_t i = 0; rows && i < subject->count; i++) {
        const uint32_t group =
            grouping ? spg_grouping_find(grouping, members[i].key, i) : SPG_NO_GROUP;
        rows[i] = grouping ? SPG_NO_ROW : members[i].row;
        if (grouping && group != SPG_NO_GROUP) {
            rows[i] = grouping->first_rows[group];
        }
        matched += group != SPG_NO_GROUP;
    }
    if (grouping && matched < grouping->count) {
        SPG_WARN(reader, "%u keys of the table match no item and are left out; update adds items",
                 grouping->count - matched);
    }
    return subject->table.rows = rows;
}

spg_roster *spg_keeping_take_roster(spg_reader *reader, spg_keeping *keeping, uint32_t room) {
    _Static_assert(sizeof(spg_roster) <= sizeof(spg_member), "the header takes a member's room");
    spg_roster *roster = spg_reader_take_lasting(reader, (size_t)room + 1, sizeof(spg_member));
    if (roster) {
        roster->count = 0;
    }
    return keeping->blocks[SPG_KEPT_ROSTER] = roster;
}

void spg_keeping_note_table(spg_reader *reader, spg_keeping *keeping) {
    const spg_subject *subject = &reader->subject;
    const spg_table *table = &subject->table;
    if (!table->root) {
        return;
    }
    keeping->blocks[SPG_KEPT_TABLE] = table->is_kept ? NULL : spg_table_keep(reader, table->root);
    // A new layer's items are numbered as its rows are.
    if (!subject->key && !subject->kept) {
        return;
    }
    keeping->in_order = !subject->key;
    const spg_member *members = subject->key ? spg_subject_members(reader) : NULL;
    const uint32_t *rows = subject->key ? spg_subject_rows(reader) : NULL;
    const uint64_t *numbers = subject->key ? NULL : list_numbers(reader);
    spg_roster *roster = spg_keeping_take_roster(reader, keeping, subject->count);
    for (uint32_t i = 0; roster && i < subject->count; i++) {
        spg_member *member = &roster->members[roster->count++];
        *member =
            members ? members[i] : (spg_member){numbers ? numbers[i] : i, spg_key_of_number(i)};
        const uint32_t row = rows ? rows[i] : i;
        member->row = row < table->row_count ? row : SPG_NO_ROW;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by `depth`
static bool names_column(spg_reader *reader, const spg_node *value, int depth) {
    value = spg_reader_resolve(reader, value);
    bool found = spg_node_member(value, "column");
    for (uint32_t i = 0; depth && spg_node_is(value, SPG_NODE_OBJECT) && i < value->count; i++) {
        found = found || names_column(reader, &value->children[i], depth - 1);
    }
    return found;
}

bool spg_value_names_column(spg_reader *reader, const spg_node *value) {
    return names_column(reader, value, 2); // as deep as a formula's `let`
}

void spg_keeping_note_values(spg_reader *reader, spg_keeping *keeping) {
    const spg_subject *subject = &reader->subject;
    const spg_node *before = subject->kept ? subject->kept[SPG_KEPT_BINDINGS] : NULL;
    spg_node members[SPG_PROPERTY_COUNT + 1];
    spg_node bindings = {.type = SPG_NODE_OBJECT, .children = members};
    bool changed = subject->key && !before;
    for (spg_property property = 0; property <= SPG_SCALE; property++) {
        const char *name = spg_property_name(property);
        const spg_node *bound = spg_node_member(before, name);
        if (subject->given[property]) {
            const bool names = spg_value_names_column(reader, subject->given[property]);
            changed = changed || names || bound;
            bound = names ? subject->given[property] : NULL;
        }
        if (bound) {
            members[bindings.count] = *bound;
            members[bindings.count++].name = name;
        }
    }
    if (subject->key) {
        members[bindings.count] = *subject->key;
        members[bindings.count++].name = "key";
    }
    keeping->blocks[SPG_KEPT_BINDINGS] = changed ? spg_tree_copy(reader, &bindings, false) : NULL;
}

void spg_keeping_finish(spg_reader *reader, spg_keeping *keeping, spg_layer layer, uint64_t first) {
    spg_roster *roster = keeping->blocks[SPG_KEPT_ROSTER];
    for (uint32_t i = 0; roster && first && i < roster->count; i++) {
        roster->members[i].number += first;
    }
    // A roster that says only that each item's number is its row need not be kept.
    const bool plain =
        roster && keeping->in_order &&
        (!roster->count || roster->members[roster->count - 1].number == roster->count - 1);
    for (int i = 0; i < SPG_KEPT_COUNT; i++) {
        void *block = keeping->blocks[i];
        if (!block) {
            continue;
        }
        if (reader->status == SPG_OK) {
            void **kept = &spg_layer_attached(reader->stage, layer)[i];
            spg_memory_free(reader->memory, *kept);
            *kept = plain && block == roster ? NULL : block;
            block = *kept ? NULL : block;
        }
        spg_memory_free(reader->memory, block);
    }
}
