// From the knots of a trail to its lines. The dialect has knot_at(), which reads another knot of
// the same trail by its number.
//
// A trail has VIEW_TRAIL_KNOTS of them. Knot 1 is its head, where the item is now, and the last but
// one its tail. Those between lie at fixed times of the stage, so that the trail keeps its shape as
// it moves. The two outermost are not drawn, and only tell a quick start or stop from a jump.
#pragma once

// The cosine of the most by which a cut may lean. A sharper turn has two round ends.
#define CUT_LEAST_COSINE 0.45F
// In radii. A cut lies across this much of the trail to either side, so that the cuts of short
// lines fan out around a corner instead of crossing each other inside the trail.
#define CUT_REACH 2.5F

FUNCTION Pair velocity_between(Knot newer, Knot older) {
    Real inverse = 1.0F / greater(older.age - newer.age, real(1.0F));
    Mask known = has_flag(newer.mark & older.mark, KNOT_PLACED);
    return pair(choose(known, (older.at.x - newer.at.x) * inverse, real(0.0F)),
                choose(known, (older.at.y - newer.at.y) * inverse, real(0.0F)));
}

// Whether an item was put from one knot to the next instead of moving there. Around a corner its
// velocity lies between those before and after. Within a lap it is given more benefit of the doubt.
LARGE_FUNCTION Mask jumps_between(Knot before, Knot from, Knot to, Knot after) {
    Pair own = velocity_between(from, to);
    Pair newer = velocity_between(before, from);
    Pair older = velocity_between(to, after);
    Real change = lesser(length_of(minus(own, newer)), length_of(minus(own, older)));
    Real usual = greater(length_of(newer), length_of(older));
    Real doubt = choose((from.mark ^ to.mark) >> 2 == 0U, real(6.0F), real(1.1F));
    return (change - usual * doubt) * (to.age - from.age) > 0.25F;
}

FUNCTION Mask suits_both(Pair normal, Pair arriving, Pair leaving) {
    return lesser(dot_of(normal, arriving), dot_of(normal, leaving)) >
           CUT_LEAST_COSINE * length_of(normal) + 1e-6F;
}

// It depends on nothing but the knot, so the lines on both sides get the same one.
LARGE_FUNCTION Pair cut_at(Scope scope, Real number, Knot before, Knot own, Knot after,
                           Real radius) {
    Pair arriving = minus(own.at, before.at);
    Pair leaving = minus(after.at, own.at);
    Pair spans = pair(length_of(arriving), length_of(leaving));
    Real room = lesser(number - 1.0F, view(scope, VIEW_TRAIL_KNOTS) - 2.0F - number);
    Mask joins = both(both(room > 0.0F, has_flag(before.mark & after.mark, KNOT_PLACED)),
                      lesser(spans.x, spans.y) >= LINE_SHORTEST);
    arriving = pair(arriving.x / spans.x, arriving.y / spans.x);
    leaving = pair(leaving.x / spans.y, leaving.y / spans.y);
    Pair normal = pair(arriving.x + leaving.x, arriving.y + leaving.y);
    Real steps = lesser(round_down(radius * CUT_REACH / greater(spans.x, spans.y)) + 1.0F, room);
    Mask is_short = both(joins, steps > 1.0F);
    if (any_lane(is_short)) {
        steps = choose(is_short, steps, real(0.0F));
        Pair chord = minus(knot_at(scope, number + steps).at, knot_at(scope, number - steps).at);
        is_short = both(is_short, suits_both(chord, arriving, leaving));
        normal = pair(choose(is_short, chord.x, normal.x), choose(is_short, chord.y, normal.y));
    }
    joins = both(joins, suits_both(normal, arriving, leaving));
    Real scale = LINE_CUT_LENGTH / length_of(normal);
    return pair(choose(joins, round_down(normal.x * scale + 0.5F), real(0.0F)),
                choose(joins, round_down(normal.y * scale + 0.5F), real(0.0F)));
}

// The line from a knot to the next older one, for an item that has this radius and alpha now.
FUNCTION Line line_of_trail(Scope scope, Real number, Real radius, Real alpha) {
    Real last = view(scope, VIEW_TRAIL_KNOTS) - 3.0F;
    Mask drawn = both(number >= 1.0F, number <= last);
    number = limit(number, real(1.0F), last);
    Knot before = knot_at(scope, number - 1.0F);
    Knot from = knot_at(scope, number);
    Knot to = knot_at(scope, number + 1.0F);
    Knot after = knot_at(scope, number + 2.0F);
    drawn = both(drawn, both(has_flag(from.mark, KNOT_PRESENT), has_flag(to.mark, KNOT_PLACED)));
    drawn = both(drawn, length_of(minus(to.at, from.at)) >= LINE_SHORTEST);
    alpha = choose(unless(drawn, jumps_between(before, from, to, after)), alpha, real(0.0F));
    radius = choose(view(scope, VIEW_TRAIL_RADIUS) > 0.0F, view(scope, VIEW_TRAIL_RADIUS), radius);
    Real inverse = 1.0F / view(scope, VIEW_TRAIL_DURATION);
    Pair ages = pair(unit(from.age * inverse), unit(to.age * inverse));
    Real taper = radius * view(scope, VIEW_TRAIL_TAPER);
    Real fade = alpha * view(scope, VIEW_TRAIL_FADE);
    Line line = make_line(from.at, to.at, pair(radius - taper * ages.x, radius - taper * ages.y),
                          pair(alpha - fade * ages.x, alpha - fade * ages.y));
    line.from_cut = cut_at(scope, number, before, from, to, radius);
    line.to_cut = cut_at(scope, number + 1.0F, from, to, after, radius);
    return line;
}
