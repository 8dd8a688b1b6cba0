// The one shape of links and trails: all points within a radius of a segment. Radius and alpha may
// change along it. Where two lines meet, both are cut along one edge, so that no pixel of
// the joint is inked twice.
#pragma once

#define LINE_THINNEST 0.5F         // the radius below which a line fades instead of narrowing
#define LINE_WIDEST 16384.0F       // a radius
#define LINE_CUT_LENGTH 16383.0F   // the sum of the sizes of a cut's normal's two whole numbers
#define LINE_SHORTEST 0.001953125F // below which it has no direction to speak of

// An edge that runs out from a line's end to either side. Each half has a normal that points along
// the line. Both are 0, 0 for a round end.
STRUCT(Cut) {
    Pair left;
    Pair right;
};

STRUCT(Line) {
    Pair from;
    Pair to;
    Pair radii; // at `from` and at `to`, like the next
    Pair alphas;
    Cut from_cut;
    Cut to_cut;
};

// A turned rectangle outside which a line leaves nothing on the target.
STRUCT(LineBox) {
    Pair centre;
    Pair half_size;
    Pair axis; // the line's direction
    Real span; // the line's length
    Mask seen;
};

FUNCTION Pair minus(Pair a, Pair b) {
    return pair(a.x - b.x, a.y - b.y);
}

FUNCTION Real dot_of(Pair a, Pair b) {
    return a.x * b.x + a.y * b.y;
}

FUNCTION Real length_of(Pair a) {
    return root(dot_of(a, a));
}

FUNCTION Mask is_cut(Pair cut) {
    return dot_of(cut, cut) > 1.0F;
}

// A line with round ends. One too thin to draw keeps its ink by fading.
FUNCTION Line make_line(Pair from, Pair to, Pair radii, Pair alphas) {
    Line line;
    line.from = from;
    line.to = to;
    line.radii = pair(limit(radii.x, real(LINE_THINNEST), real(LINE_WIDEST)),
                      limit(radii.y, real(LINE_THINNEST), real(LINE_WIDEST)));
    line.alphas = pair(alphas.x * unit(radii.x * (1.0F / LINE_THINNEST)),
                       alphas.y * unit(radii.y * (1.0F / LINE_THINNEST)));
    line.from_cut.left = line.from_cut.right = pair(real(0.0F), real(0.0F));
    line.to_cut = line.from_cut;
    return line;
}

// How far ink may lie past an end, for each pixel that it lies to the side.
FUNCTION Real overhang_of(Cut cut, Pair axis) {
    Pair left = to_local(cut.left, axis);
    Pair right = to_local(cut.right, axis);
    Real lean = greater(magnitude(left.y) / greater(left.x, real(1.0F)),
                        magnitude(right.y) / greater(right.x, real(1.0F)));
    return choose(is_cut(cut.left), lean, real(1.0F));
}

// Narrows a range of distances along a line to those at which it is within `margin` of the target,
// on one of the target's axes.
FUNCTION Pair clip_range(Pair range, Real start, Real slope, Real side, Real margin) {
    Real inverse = 1.0F / choose(magnitude(slope) < 1e-9F, real(1e-9F), slope);
    Real middle = (side * 0.5F - start) * inverse;
    Real reach = (side * 0.5F + margin) * magnitude(inverse);
    return pair(greater(range.x, middle - reach), lesser(range.y, middle + reach));
}

LARGE_FUNCTION LineBox box_of_line(Line line, Pair target_size) {
    LineBox box;
    Pair way = minus(line.to, line.from);
    box.span = length_of(way);
    Mask is_dot = box.span < LINE_SHORTEST;
    box.span = greater(box.span, real(LINE_SHORTEST));
    box.axis = pair(choose(is_dot, real(1.0F), way.x / box.span), way.y / box.span);
    box.axis.y = choose(is_dot, real(0.0F), box.axis.y);
    Real reach = greater(line.radii.x, line.radii.y) + 0.5F;
    Pair range = pair(-reach * overhang_of(line.from_cut, box.axis),
                      box.span + reach * overhang_of(line.to_cut, box.axis));
    range = clip_range(range, line.from.x, box.axis.x, target_size.x, reach);
    range = clip_range(range, line.from.y, box.axis.y, target_size.y, reach);
    Real middle = (range.x + range.y) * 0.5F;
    box.centre = pair(line.from.x + box.axis.x * middle, line.from.y + box.axis.y * middle);
    box.half_size = pair((range.y - range.x) * 0.5F, reach);
    box.seen =
        both(both(range.x < range.y, box.span < 1e15F), line.alphas.x + line.alphas.y > 0.0F);
    return box;
}

// The distances along a line between which it is straight. A cut end runs on to meet its cut.
FUNCTION Pair straight_part(Real span, Pair from_cut, Pair to_cut) {
    return pair(choose(is_cut(from_cut), real(-1e30F), real(0.0F)),
                choose(is_cut(to_cut), real(1e30F), span));
}

// `local` is measured from the line's start, along it and across it.
FUNCTION Real line_cover(Pair local, Pair straight, Real radius) {
    Real beyond = local.x - limit(local.x, straight.x, straight.y);
    return unit(radius + 0.5F - root(beyond * beyond + local.y * local.y));
}

FUNCTION Real part_way(Pair ends, Real share) {
    return ends.x + (ends.y - ends.x) * share;
}

// As line_cover(), for a line that narrows and fades, times its alpha there.
FUNCTION Real line_ink(Pair local, Pair straight, Real inverse_span, Pair radii, Pair alphas) {
    Real share = unit(local.x * inverse_span);
    return line_cover(local, straight, part_way(radii, share)) * part_way(alphas, share);
}

// The normal of the half of a cut on whose side a pixel lies.
FUNCTION Pair half_of_cut(Pair offset, Pair left, Pair right) {
    Mask is_right = offset.y * (left.x + right.x) > offset.x * (left.y + right.y);
    return pair(choose(is_right, right.x, left.x), choose(is_right, right.y, left.y));
}

// Two lines that share a cut work out the same number here, so each pixel goes to just one of them.
FUNCTION Mask lies_between(Pair from_offset, Pair from_cut, Pair to_offset, Pair to_cut) {
    return unless(dot_of(from_offset, from_cut) >= 0.0F,
                  both(is_cut(to_cut), dot_of(to_offset, to_cut) >= 0.0F));
}

// Where an item was at a moment of its trail.
STRUCT(Knot) {
    Pair at;
    Real age;  // in ticks
    Word mark; // its lap << 2 | KNOT_ bits
};
