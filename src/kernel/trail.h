// From the knots of a trail to its lines. The dialect has knot_at(), which reads another knot of
// the same trail by its number.
//
// A trail has VIEW_TRAIL_KNOTS of them. Knot 1 is its head, where the item is now, and the last but
// one its tail. Those between lie at fixed times of the stage, so that the trail keeps its shape as
// it moves. The two outermost are not drawn, and only tell a quick start or stop from a jump.
#pragma once

// The cosine of the most by which a cut may lean. A sharper turn has two round ends.
#define CUT_LEAST_COSINE 0.45F
// The cuts of short lines would cross each other inside a corner. So on that side a cut lies across
// this many radii of the trail before and behind, which fans them out, and it may lean further.
#define FAN_REACH 4.0F
#define FAN_LEAST_COSINE 0.25F

FUNCTION Pair velocity_between(Knot newer, Knot older) {
    Real inverse = 1.0F / greater(older.age - newer.age, real(1.0F));
    Mask known = has_flag(newer.mark & older.mark, KNOT_PLACED);
    return pair(choose(known, (older.at.x - newer.at.x) * inverse, real(0.0F)),
                choose(known, (older.at.y - newer.at.y) * inverse, real(0.0F)));
}

// Whether an item was put from one knot to the next instead of moving there. Around a corner its
// velocity lies between those before and after. Within a lap it is given more benefit of the doubt.
FUNCTION Mask jumps_between(Knot before, Knot from, Knot to, Knot after) {
    Pair own = velocity_between(from, to);
    Pair newer = velocity_between(before, from);
    Pair older = velocity_between(to, after);
    Real change = lesser(length_of(minus(own, newer)), length_of(minus(own, older)));
    Real usual = greater(length_of(newer), length_of(older));
    Real doubt = choose((from.mark ^ to.mark) >> 2 == 0U, real(6.0F), real(1.1F));
    return (change - usual * doubt) * (to.age - from.age) > 0.25F;
}

// The cosine of the greater of a normal's angles to two directions.
FUNCTION Real lean_of(Pair normal, Pair arriving, Pair leaving) {
    return lesser(dot_of(normal, arriving), dot_of(normal, leaving)) / (length_of(normal) + 1e-6F);
}

FUNCTION Pair round_normal(Mask is_there, Pair normal) {
    Real y =
        round_down(normal.y * LINE_CUT_LENGTH / (magnitude(normal.x) + magnitude(normal.y)) + 0.5F);
    return pair(choose(is_there, with_sign(LINE_CUT_LENGTH - magnitude(y), normal.x), real(0.0F)),
                choose(is_there, y, real(0.0F)));
}

// Where the trail first gets `reach` away from a knot, on its way to the knot `last`. The search
// takes ever longer strides until one goes too far, and then ever shorter ones.
LARGE_FUNCTION Pair point_at_reach(Scope scope, Real number, Real last, Real reach) {
    Pair centre = knot_at(scope, number).at;
    Pair inside = centre;
    Pair outside = centre;
    Real sense = choose(last < number, real(-1.0F), real(1.0F));
    Real room = magnitude(last - number);
    Real steps = real(0.0F);
    Real stride = real(1.0F);
    Mask grows = mask(true);
    while (any_lane(stride >= 1.0F)) {
        Pair at = knot_at(scope, number + sense * lesser(round_down(steps + stride), room)).at;
        Mask open = stride >= 1.0F;
        Mask is_near =
            both(both(open, steps + stride < room), length_of(minus(at, centre)) < reach);
        Mask is_far = unless(open, is_near);
        inside = pair(choose(is_near, at.x, inside.x), choose(is_near, at.y, inside.y));
        outside = pair(choose(is_far, at.x, outside.x), choose(is_far, at.y, outside.y));
        steps += choose(is_near, stride, real(0.0F));
        grows = both(grows, is_near);
        stride *= choose(grows, real(2.0F), real(0.5F));
    }
    Real least = length_of(minus(inside, centre));
    Real share = unit((reach - least) / (length_of(minus(outside, centre)) - least + 1e-6F));
    return pair(part_way(pair(inside.x, outside.x), share),
                part_way(pair(inside.y, outside.y), share));
}

// It depends on nothing but the knot, so the lines on both sides get the same one.
LARGE_FUNCTION Cut cut_at(Scope scope, Real number, Knot before, Knot own, Knot after,
                          Real radius) {
    Pair arriving = minus(own.at, before.at);
    Pair leaving = minus(after.at, own.at);
    Pair spans = pair(length_of(arriving), length_of(leaving));
    Real tail = view(scope, VIEW_TRAIL_KNOTS) - 2.0F;
    arriving = pair(arriving.x / spans.x, arriving.y / spans.x);
    leaving = pair(leaving.x / spans.y, leaving.y / spans.y);
    Pair normal = pair(arriving.x + leaving.x, arriving.y + leaving.y);
    Mask joins = both(
        both(both(number > 1.0F, number < tail), has_flag(before.mark & after.mark, KNOT_PLACED)),
        lesser(spans.x, spans.y) >= LINE_SHORTEST);
    joins = both(joins, lean_of(normal, arriving, leaving) > CUT_LEAST_COSINE);
    Cut cut;
    cut.left = cut.right = round_normal(joins, normal);
    Real reach = (radius - 1.0F) * FAN_REACH;
    Mask fans = both(joins, greater(spans.x, spans.y) < reach);
    if (any_lane(fans)) {
        // It reaches as far to either side, so that it does not lean at the trail's ends.
        reach = lesser(reach, lesser(length_of(minus(knot_at(scope, real(1.0F)).at, own.at)),
                                     length_of(minus(knot_at(scope, tail).at, own.at))));
        reach = choose(fans, reach, real(0.0F));
        Pair newer = minus(own.at, point_at_reach(scope, number, real(1.0F), reach));
        Pair older = minus(point_at_reach(scope, number, tail, reach), own.at);
        Pair chord = pair(newer.x + older.x, newer.y + older.y);
        Real lean = lean_of(chord, arriving, leaving);
        fans = both(fans, lean > FAN_LEAST_COSINE);
        chord = round_normal(fans, chord);
        Mask right = both(fans, newer.x * older.y > newer.y * older.x);
        Mask left = unless(fans, right);
        cut.left = pair(choose(left, chord.x, cut.left.x), choose(left, chord.y, cut.left.y));
        cut.right = pair(choose(right, chord.x, cut.right.x), choose(right, chord.y, cut.right.y));
    }
    return cut;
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
