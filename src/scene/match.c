#include "scene/match.h"

static spg_cohort take_cohort(spg_reader *reader, uint32_t room) {
    return (spg_cohort){spg_reader_take_unset(reader, room, sizeof(uint64_t)),
                        spg_reader_take_unset(reader, room, sizeof(uint32_t))};
}

static void enlist(spg_cohort *cohort, uint64_t number, uint32_t row) {
    cohort->numbers[cohort->count] = number;
    cohort->rows[cohort->count++] = row;
}

static void enter(spg_match *match, const spg_grouping *grouping, uint32_t group) {
    const uint32_t row = grouping->first_rows[group];
    enlist(&match->current, 0, row);
    match->roster->members[match->roster->count++] = (spg_member){0, grouping->keys[group], row};
}

// Where the layer's items stand in the new table.
typedef struct findings {
    uint32_t *groups;            // of each item
    bool *matched;               // for each group, whether an item has its key
    uint32_t missing, returning; // how many items
} findings;

// While the keys come in the same order, none needs looking up.
static void look_up(const spg_grouping *grouping, const spg_member *members, uint32_t count,
                    findings *found) {
    for (uint32_t i = 0, likely = 0, last = UINT32_MAX; i < count; i++) {
        const uint32_t group = found->groups[i] =
            spg_grouping_find(grouping, members[i].key, likely);
        if (group == SPG_NO_GROUP) {
            found->missing++;
        } else {
            found->matched[group] = true;
            found->returning += members[i].leaving;
            likely = group == last + 1 ? group + 1 : SPG_NO_GROUP;
            last = group;
        }
    }
}

static void assign(spg_match *match, const spg_grouping *grouping, spg_member member,
                   uint32_t group) {
    const bool found = group != SPG_NO_GROUP;
    if (found && member.leaving) {
        enlist(&match->returning, member.number, group);
        return;
    }
    if (found) {
        member.row = grouping->first_rows[group];
        enlist(&match->current, member.number, member.row);
    } else {
        if (!member.leaving) {
            enlist(&match->leaving, member.number, member.row);
        }
        member.leaving = true;
        member.row = SPG_NO_ROW;
    }
    match->roster->members[match->roster->count++] = member;
}

spg_match spg_match_read(spg_reader *reader, spg_keeping *keeping) {
    const uint32_t count = reader->subject.count;
    const spg_grouping *grouping = spg_grouping_read(reader);
    const spg_member *members = spg_subject_members(reader);
    const uint32_t keys = grouping ? grouping->count : 0;
    findings found = {spg_reader_take_unset(reader, count, sizeof *found.groups)};
    found.matched = spg_reader_take(reader, keys, sizeof *found.matched);
    if (!grouping || !found.matched) {
        return (spg_match){0};
    }
    look_up(grouping, members, count, &found);
    spg_match match = {take_cohort(reader, keys), 0, take_cohort(reader, found.missing),
                       take_cohort(reader, found.returning)};
    match.roster = spg_keeping_take_roster(reader, keeping, keys + found.missing);
    if (!match.roster) {
        return (spg_match){0};
    }
    // Items that did not come from a row are left as they are.
    for (uint32_t i = 0; i < count; i++) {
        if (members[i].key != SPG_NO_KEY) {
            assign(&match, grouping, members[i], found.groups[i]);
        }
    }
    match.staying = match.current.count;
    for (uint32_t i = 0; i < match.returning.count; i++) {
        enter(&match, grouping, match.returning.rows[i]);
    }
    for (uint32_t group = 0; group < keys; group++) {
        if (!found.matched[group]) {
            enter(&match, grouping, group);
        }
    }
    return match;
}

void spg_match_number(spg_match *match, uint64_t first) {
    const uint32_t count = match->current.count - match->staying;
    for (uint32_t i = 0; i < count; i++) {
        match->current.numbers[match->staying + i] = first + i;
        match->roster->members[match->roster->count - count + i].number = first + i;
    }
}
