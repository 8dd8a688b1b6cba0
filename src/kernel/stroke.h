// Outlines on shapes. The spot of an outlined shape is grown by the outline's reach, its alpha
// leaves out its colour's own, and its level holds that instead, since it fades only the fill.
#pragma once

// In radii, with mitred corners. A glow's edge is its circle's.
LARGE_FUNCTION Real outside_shape(Uint shape, Pair point) {
    if (shape == SHAPE_STAR) {
        return outside_star(point);
    }
    return shape == SHAPE_TRIANGLE ? outside_triangle(point)
                                   : root(point.x * point.x + point.y * point.y) - 1.0F;
}

// The same in pixels. Stretching moves each side of a polygon by how it faces, which small steps
// find out.
FUNCTION Real edge_distance(Uint shape, Pair local, Pair half_size) {
    Pair inverse_size = pair(1.0F / half_size.x, 1.0F / half_size.y);
    Pair point = pair(local.x * inverse_size.x, local.y * inverse_size.y);
    Real outside = outside_shape(shape, point);
    Pair facing = point;
    if (shape >= SHAPE_STAR) {
        facing = pair((outside_shape(shape, pair(point.x + 0.001F, point.y)) - outside) * 1000.0F,
                      (outside_shape(shape, pair(point.x, point.y + 0.001F)) - outside) * 1000.0F);
    }
    return outside * steepest_radius(facing, inverse_size);
}

// How much of a pixel a shape covers once its edge is moved out by `outset`, which may be negative.
FUNCTION Real grown_cover(Uint shape, Pair local, Pair half_size, Real outside, Real outset) {
    if (shape != SHAPE_SQUARE) {
        return unit(0.5F + outset - outside);
    }
    Pair grown = pair(greater(magnitude(half_size.x) + outset, real(0.0F)),
                      greater(magnitude(half_size.y) + outset, real(0.0F)));
    return lesser(strip_cover(local.x, grown.x), grown.x * 2.0F) *
           lesser(strip_cover(local.y, grown.y), grown.y * 2.0F);
}

// The shares of a pixel that show the fill and the outline. `stroke` is the outline's half width
// and its reach, and `alpha` its colour's. They are counted by area, so no seam shows between them.
LARGE_FUNCTION Pair stroke_covers(Uint shape, Pair local, Pair grown, Pair stroke, Real alpha) {
    Pair half_size = pair(with_sign(magnitude(grown.x) - stroke.y, grown.x),
                          with_sign(magnitude(grown.y) - stroke.y, grown.y));
    Real outside = edge_distance(shape, local, half_size);
    Real inner = grown_cover(shape, local, half_size, outside, -stroke.x);
    Real outer = lesser(grown_cover(shape, local, half_size, outside, stroke.x),
                        shape_cover(SHAPE_SQUARE, local, grown));
    Real fill = lesser(shape_cover(shape, local, half_size), outer);
    Real hidden = shape == SHAPE_GLOW ? fill * (outer - inner) : greater(fill - inner, real(0.0F));
    return pair(fill - hidden * alpha, greater(outer - inner, real(0.0F)) * alpha);
}
