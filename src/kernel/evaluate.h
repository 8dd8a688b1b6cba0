// An item's turns, one after another. The dialect has apply_formulas().
#pragma once

FUNCTION void take_turns(Scope scope, INOUT(Evaluation) state) {
    for (int turn = 0; turn < turn_count(scope); turn++) {
        take_turn(scope, state, turn);
        if (HAS(FEATURE_FORMULA)) {
            apply_formulas(scope, state);
        }
    }
}

// The item as it is `offset` ticks after the scope's time. The offset may be negative, and may
// differ between lanes. A composition's clock is carried on at its present rate, so it does not
// cross into another of its cycles.
FUNCTION Item evaluate(Scope scope, Word index, Wide offset) {
    Evaluation state;
    begin_item(scope, REF(state), index, offset);
    take_turns(scope, REF(state));
    finish_item(scope, REF(state));
    return state.item;
}

// The item as it is drawn: now, and with the heading and the way that its layer asks for. The CPU
// does the same for a block of lanes at a time, in eval/block_lanes.h.
FUNCTION Item evaluate_to_draw(Scope scope, Word index) {
    if (!SHOWS(STYLE_ORIENT | STYLE_STRETCH)) {
        return evaluate(scope, index, wide(word(0U), word(0U)));
    }
    Course course;
    for (int sight = 0; sight == 0 || (sight < HEADING_SIGHTS && any_lane(course.open)); sight++) {
        Evaluation state;
        begin_sight(scope, REF(course), REF(state), index, sight);
        take_turns(scope, REF(state));
        end_sight(scope, REF(course), REF(state), sight);
    }
    end_course(scope, REF(course));
    return course.item;
}
