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

spg_match spg_match_read(spg_reader *reader, spg_keeping *keeping) {
    const uint32_t count = reader->subject.count;
    const spg_grouping *grouping = spg_grouping_read(reader);
    const spg_member *members = spg_subject_members(reader);
    const uint32_t keys = grouping ? grouping->count : 0;
    uint32_t *groups = spg_reader_take_unset(reader, count, sizeof *groups);
    bool *matched = spg_reader_take(reader, keys, sizeof *matched);
    uint32_t leaving = 0;
    uint32_t returning = 0;
    // While the keys come in the same order, none needs looking up.
    for (uint32_t i = 0, likely = 0, last = UINT32_MAX; matched && i < count; i++) {
        groups[i] = spg_grouping_find(grouping, members[i].key, likely);
        if (groups[i] == SPG_NO_GROUP) {
            leaving++;
        } else {
            matched[groups[i]] = true;
            returning += members[i].leaving;
            likely = groups[i] == last + 1 ? groups[i] + 1 : SPG_NO_GROUP;
            last = groups[i];
        }
    }
    spg_match match = {take_cohort(reader, keys), 0, take_cohort(reader, leaving),
                       take_cohort(reader, returning)};
    match.roster = spg_keeping_take_roster(reader, keeping, keys + leaving);
    if (!match.roster) {
        return (spg_match){0};
    }
    // Items that did not come from a row are left as they are.
    for (uint32_t i = 0; i < count; i++) {
        spg_member member = members[i];
        const bool found = groups[i] != SPG_NO_GROUP;
        if (found && member.leaving) {
            enlist(&match.returning, member.number, groups[i]);
        } else if (member.key != SPG_NO_KEY) {
            if (!member.leaving) {
                member.row = found ? grouping->first_rows[groups[i]] : member.row;
                enlist(found ? &match.current : &match.leaving, member.number, member.row);
            }
            member.leaving = !found;
            member.row = found ? member.row : SPG_NO_ROW;
            match.roster->members[match.roster->count++] = member;
        }
    }
    match.staying = match.current.count;
    for (uint32_t i = 0; i < returning; i++) {
        enter(&match, grouping, match.returning.rows[i]);
        match.returning.rows[i] = grouping->first_rows[match.returning.rows[i]];
    }
    for (uint32_t group = 0; group < keys; group++) {
        if (!matched[group]) {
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
