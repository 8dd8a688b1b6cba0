// From the knots of a trail to its lines. The dialect has knot_at(), which reads another knot of
// the same trail by its number.
//
// A trail has VIEW_TRAIL_KNOTS of them. Knot 1 is its head, where the item is now, and the last but
// one its tail. Those between lie at fixed times of the stage, so that the trail keeps its shape as
// it moves. The two outermost are not drawn, and only tell a quick start or stop from a jump.
#pragma once

#define MOST_OVERLAPS 128.0F

FUNCTION Pair velocity_between(Knot newer, Knot older) {
    Real inverse = 1.0F / greater(older.age - newer.age, real(1.0F));
    Mask known = has_flag(newer.mark & older.mark, KNOT_PLACED);
    return where(known,
                 pair((older.at.x - newer.at.x) * inverse, (older.at.y - newer.at.y) * inverse));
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

FUNCTION Mask is_drawn_between(Knot before, Knot from, Knot to, Knot after) {
    return unless(both(has_flag(from.mark, KNOT_PRESENT), has_flag(to.mark, KNOT_PLACED)),
                  jumps_between(before, from, to, after));
}

FUNCTION Pair normal_at(Scope scope, Knot before, Knot own, Knot after, Real head_radius) {
    Real radius = look_at_age(scope, own.age, head_radius, real(1.0F)).x;
    return where(has_flag(before.mark & after.mark, KNOT_PLACED),
                 normal_of_joint(before.at, own.at, after.at, radius));
}

// It depends on nothing but the knot, so the lines on both sides get the same one.
LARGE_FUNCTION Pair cut_at(Scope scope, Knot before, Knot own, Knot after, Real head_radius) {
    Pair normal = normal_at(scope, before, own, after, head_radius);
    Real size = magnitude(normal.x) + magnitude(normal.y);
    Real y = round_down(normal.y * LINE_CUT_LENGTH / size + 0.5F);
    return where(size > 0.0F, pair(with_sign(LINE_CUT_LENGTH - magnitude(y), normal.x), y));
}

// Line.overlaps for the line that starts at a knot: from the first newer knot that has no cut, for
// as long as the trail is unbroken and stays within `reach`.
LARGE_FUNCTION Pair find_overlaps(Scope scope, Real number, Real reach, Real head_radius) {
    Knot older = knot_at(scope, number + 1.0F);
    Knot own = knot_at(scope, number);
    Knot newer = knot_at(scope, number - 1.0F);
    Pair centre = own.at;
    Pair overlaps = pair(real(0.0F), real(0.0F));
    Mask open = both(number >= 2.0F, reach > 0.0F);
    for (Real count = real(1.0F); any_lane(open); count += 1.0F) {
        Knot newest = knot_at(scope, greater(number - count - 1.0F, real(0.0F)));
        Pair normal = normal_at(scope, newer, own, older, head_radius);
        Mask is_apart = both(overlaps.y == 0.0F, dot_of(normal, normal) > 0.0F);
        overlaps.x = choose(both(open, is_apart), count, overlaps.x);
        if (any_lane(unless(open, is_apart))) {
            open = both(open, either(is_apart, is_drawn_between(newest, newer, own, older)));
            overlaps.y = choose(unless(open, is_apart), count, overlaps.y);
        }
        older = own;
        own = newer;
        newer = newest;
        Pair offset = minus(own.at, centre);
        open = both(both(open, dot_of(offset, offset) < reach * reach),
                    both(number - count >= 2.0F, count < MOST_OVERLAPS));
    }
    return overlaps;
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
    Pair way = minus(to.at, from.at);
    drawn = both(both(drawn, is_long_enough(dot_of(way, way))),
                 is_drawn_between(before, from, to, after));
    alpha = choose(drawn, alpha, real(0.0F));
    radius = choose(view(scope, VIEW_TRAIL_RADIUS) > 0.0F, view(scope, VIEW_TRAIL_RADIUS), radius);
    Pair newer = look_at_age(scope, from.age, radius, alpha);
    Pair older = look_at_age(scope, to.age, radius, alpha);
    Line line = make_line(from.at, to.at, pair(newer.x, older.x), pair(newer.y, older.y));
    line.from_cut = where(number > 1.0F, cut_at(scope, before, from, to, radius));
    line.to_cut = where(number < last, cut_at(scope, from, to, after, radius));
    line.head_radius = limit(radius, real(LINE_THINNEST), real(LINE_WIDEST));
    Mask is_wide = both(alpha > 0.0F, newer.x > THIN_RADIUS);
    if (any_lane(is_wide)) {
        // Its pixels lie up to a radius to the side, and up to its length along.
        Real pass = LINE_PASS_RADII * (radius + 0.5F);
        Real reach = pass + lesser(length_of(way) + radius, pass);
        line.overlaps = find_overlaps(scope, number, choose(is_wide, reach, real(0.0F)), radius);
    }
    return line;
}
