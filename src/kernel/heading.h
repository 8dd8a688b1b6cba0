// Finds the way that an item has just come and its heading, by evaluating it again.
//
// Sight 0 is the item as it is, and sight 1 where it was a moment ago. If those differ, that is its
// heading. An item at rest has the heading of the stretch of its tracks that it last moved along,
// or will first: pairs of further sights search for the shortest stretch that holds any movement.
#pragma once

#define HEADING_SIGHTS 16
#define HEADING_TICKS 27000.0F // 3 ms, over which a turn a second bends by one degree

STRUCT(Course) {
    Item item;
    Number x; // the later of two sights, before it wraps
    Number y;
    Pair thrown;
    Pair heading;
    Real still; // the longest stretch that is known to hold no movement, as a share of a cycle
    Real moved; // the shortest that is known to hold some
    Mask open;  // more sights are needed
};

FUNCTION Real next_span(INOUT(Course) course, int sight) {
    return sight < 4 ? AT(course).still : root(AT(course).still * AT(course).moved);
}

FUNCTION void begin_sight(Scope scope, INOUT(Course) course, INOUT(Evaluation) state, Word index,
                          int sight) {
    Wide offset = wide(word(0U), word(0U));
    if (sight == 0) {
        AT(course).still = real(1.0F / 512.0F);
        AT(course).moved = real(1.2F); // past 1, so that the search can come to the whole cycle
    } else if (sight == 1) {
        Real ticks = SHOWS(STYLE_STRETCH) ? view(scope, VIEW_STRETCH) : real(HEADING_TICKS);
        offset = subtract_wide(offset, wide(to_word(ticks), word(0U)));
    }
    begin_item(scope, state, index, offset);
    AT(state).look.kind = sight < LOOK_NEAR ? sight : LOOK_NEAR;
    AT(state).look.span = unit(next_span(course, sight));
    AT(state).look.back = (sight & 1) == 0 ? real(0.0F) : AT(state).look.span;
}

FUNCTION Real way_between(Number from, Number to) {
    return distance_past(to, real_of(from.bits), remainder_value(from));
}

// A way must be long enough for the rounding of its ends to bend it by under a degree.
FUNCTION void end_sight(Scope scope, INOUT(Course) course, INOUT(Evaluation) state, int sight) {
    Number x = value_of(scope, REF(AT(state).item), PROPERTY_X);
    Number y = value_of(scope, REF(AT(state).item), PROPERTY_Y);
    if ((sight & 1) == 0) {
        AT(course).x = x;
        AT(course).y = y;
        AT(course).thrown = AT(state).thrown;
        if (sight == 0) {
            finish_item(scope, state);
            AT(course).item = AT(state).item;
            AT(course).heading = pair(real(0.0F), real(0.0F));
            AT(course).open = AT(state).item.present;
        }
        return;
    }
    Pair thrown = AT(course).thrown;
    Pair way = pair(way_between(x, AT(course).x) + (thrown.x - AT(state).thrown.x),
                    way_between(y, AT(course).y) + (thrown.y - AT(state).thrown.y));
    Real size = magnitude(way.x) + magnitude(way.y);
    Real least = greater(magnitude(real_of(x.bits)), magnitude(real_of(y.bits)));
    least = least * (SHOWS(STYLE_PRECISE) ? 1e-13F : 6e-6F) +
            greater(magnitude(thrown.x), magnitude(thrown.y)) * 6e-6F;
    Mask moved = both(AT(course).open, both(is_finite(size), size > least));
    AT(course).heading = pair(choose(moved, way.x, AT(course).heading.x),
                              choose(moved, way.y, AT(course).heading.y));
    Real span = next_span(course, sight);
    if (sight == 1) {
        AT(course).item.way = AT(course).heading;
        if (SHOWS(STYLE_COPIES)) {
            AT(course).item.way = in_layer_units(
                scope, turn_by_play(record(scope, AT(state).play + 2U), AT(course).heading));
        }
    } else {
        AT(course).still = choose(moved, AT(course).still, span);
        AT(course).moved = choose(moved, span, AT(course).moved);
    }
    Mask found = both(moved, either(mask(sight < 4), size < least * 64.0F));
    AT(course).open = unless(both(AT(course).open, mask(SHOWS(STYLE_ORIENT))), found);
}

// The heading is an angle on the stage, whatever the layer's view does to x and y.
FUNCTION void end_course(Scope scope, INOUT(Course) course) {
    if (SHOWS(STYLE_ORIENT)) {
        Real angle = angle_of(AT(course).heading.y * view(scope, VIEW_UNIT + 1),
                              AT(course).heading.x * view(scope, VIEW_UNIT));
        AT(course).item.values[PROPERTY_ROTATION] =
            bits_of(real_of(AT(course).item.values[PROPERTY_ROTATION]) + angle * 57.2957795F);
    }
}
