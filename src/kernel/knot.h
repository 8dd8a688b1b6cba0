// What a trail is like at one knot. Fragment shaders use this too, so it takes no structs.
#pragma once

#define CUT_MOST_LEAN 2.0F // as a tangent; a sharper turn has two round ends
#define THIN_RADIUS 1.0F   // up to which an overlap is too small to show

// The radius and the alpha at a knot, for an item that has these now.
FUNCTION Pair look_at_age(Scope scope, Real age, Real radius, Real alpha) {
    Real share = unit(age / view(scope, VIEW_TRAIL_DURATION));
    return pair(radius - radius * view(scope, VIEW_TRAIL_TAPER) * share,
                alpha - alpha * view(scope, VIEW_TRAIL_FADE) * share);
}

// The direction half way between those of a knot's two lines, or 0, 0 if they cannot be cut across
// it. A cut may take at most half of either line, or it could cross the next one.
FUNCTION Pair normal_of_joint(Pair before, Pair own, Pair after, Real radius) {
    Pair arriving = minus(own, before);
    Pair leaving = minus(after, own);
    Pair spans = pair(length_of(arriving), length_of(leaving));
    Real shorter = lesser(spans.x, spans.y);
    Pair turn = to_local(leaving, arriving);
    // The tangent of half the turn is its sine over one more than its cosine.
    Real sine = magnitude(turn.y);
    Real base = spans.x * spans.y + turn.x;
    Mask fits = either(radius <= THIN_RADIUS, sine * (radius + 0.5F) < base * shorter * 0.5F);
    Mask is_open = sine + spans.x * spans.y * 1e-3F < base * CUT_MOST_LEAN;
    return where(both(both(fits, is_open), is_long_enough(shorter * shorter)),
                 pair(arriving.x * spans.y + leaving.x * spans.x,
                      arriving.y * spans.y + leaving.y * spans.x));
}
