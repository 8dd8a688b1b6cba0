// The one shape of links and trails: all points within a radius of a segment. Radius and alpha may
// change along it. Where two lines of a trail meet, both are cut along one edge, so that no pixel
// of the joint is inked twice. Where the bend is too tight for that, see overlap.h.
#pragma once

#define LINE_THINNEST 0.5F         // the radius below which a line fades instead of narrowing
#define LINE_WIDEST 16384.0F       // a radius
#define LINE_CUT_LENGTH 16383.0F   // the sum of the sizes of a cut's normal's two whole numbers
#define LINE_SHORTEST 0.001953125F // below which it has no direction to speak of
// An item that gets this many radii away from a pixel has left it. From one radius less, which is
// how far the inside of a corner of 127 degrees lies from its tip, it has partly left it.
#define LINE_PASS_RADII 3.25F

STRUCT(Line) {
    Pair from;
    Pair to;
    Pair radii; // at `from` and at `to`, like the next
    Pair alphas;
    Pair from_cut; // the normal of the edge, which points along the line; 0, 0 for a round end
    Pair to_cut;
    // The newer lines of its trail that no cuts keep it apart from: the first, and the one past the
    // last. They are counted from 0, which is the line that ends at its `from`.
    Pair overlaps;
    Real head_radius; // of its trail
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

// Whether a line is drawn, by the square of its length.
FUNCTION Mask is_long_enough(Real square) {
    return square >= LINE_SHORTEST * LINE_SHORTEST;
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
    line.from_cut = line.to_cut = line.overlaps = pair(real(0.0F), real(0.0F));
    line.head_radius = line.radii.x;
    return line;
}

// How far ink may lie past an end, for each pixel that it lies to the side.
FUNCTION Real overhang_of(Pair cut, Pair axis) {
    Pair normal = to_local(cut, axis);
    Real lean = magnitude(normal.y) / greater(normal.x, real(1.0F));
    return choose(is_cut(cut), lesser(lean, real(1.0F)), real(1.0F));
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

// `local` is measured from the line's start, along it and across it.
FUNCTION Real line_cover(Pair local, Real span, Real radius) {
    Real beyond = local.x - limit(local.x, real(0.0F), span);
    return unit(radius + 0.5F - root(beyond * beyond + local.y * local.y));
}

FUNCTION Real part_way(Pair ends, Real share) {
    return ends.x + (ends.y - ends.x) * share;
}

// As line_cover(), for a line that narrows and fades, times its alpha there. Before a round end it
// fades along arcs, so that it has its last alpha where the next line comes out from under it.
FUNCTION Real line_ink(Pair local, Real span, Real inverse_span, Pair radii, Pair alphas,
                       Mask ends_round) {
    Real share = unit(local.x * inverse_span);
    Real cover = line_cover(local, span, part_way(radii, share));
    if (any_lane(ends_round)) {
        Real lead = root(greater(radii.y * radii.y - local.y * local.y, real(0.0F)));
        share = choose(ends_round, unit((local.x - lead) * inverse_span), share);
    }
    return cover * part_way(alphas, share);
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
