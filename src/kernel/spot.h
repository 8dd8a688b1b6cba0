// Where an item lands on the target, and what it leaves at each pixel there.
#pragma once

STRUCT(Spot) {
    Pair centre;
    Pair half_size; // negative where flipped
    Pair axis;      // the direction of its own x
    Word color;     // its top byte is not used
    Real alpha;     // the product of all that fade it; 0 where it is not drawn
    Word level;
};

// Half the size of the upright box outside which it leaves nothing.
FUNCTION Pair reach_of(Spot spot) {
    Real x = magnitude(spot.half_size.x) + 0.5F;
    Real y = magnitude(spot.half_size.y) + 0.5F;
    return pair(x * magnitude(spot.axis.x) + y * magnitude(spot.axis.y),
                x * magnitude(spot.axis.y) + y * magnitude(spot.axis.x));
}

// From an offset on the target to one along the spot's own axes.
FUNCTION Pair to_local(Pair offset, Pair axis) {
    return rotate(offset, pair(axis.x, -axis.y));
}

// A linear map, as where it takes the x and y axes. A host's transform that is more than a turn and
// a zoom leaves a lens that keeps areas. All spots of a pass are seen through it, each about its
// own centre, so that a spot itself is always a rectangle.
STRUCT(Lens) {
    Pair x;
    Pair y;
};

FUNCTION Lens lens_of(Real xx, Real xy, Real yx, Real yy) {
    Lens lens;
    lens.x = pair(xx, xy);
    lens.y = pair(yx, yy);
    return lens;
}

FUNCTION Pair through(Lens lens, Pair offset) {
    return pair(offset.x * lens.x.x + offset.y * lens.y.x,
                offset.x * lens.x.y + offset.y * lens.y.y);
}

// Its determinant is 1 or -1, and so its own inverse.
FUNCTION Lens reversed(Lens lens) {
    Real turn = lens.x.x * lens.y.y - lens.x.y * lens.y.x;
    return lens_of(lens.y.y * turn, -lens.x.y * turn, -lens.y.x * turn, lens.x.x * turn);
}

// As reach_of(), for a rectangle that is seen through a lens.
FUNCTION Pair reach_through(Lens lens, Pair half_size, Pair axis) {
    Pair x = through(lens, pair(axis.x * half_size.x, axis.y * half_size.x));
    Pair y = through(lens, pair(-axis.y * half_size.y, axis.x * half_size.y));
    return pair(magnitude(x.x) + magnitude(y.x), magnitude(x.y) + magnitude(y.y));
}

FUNCTION Pair lensed_reach_of(Lens lens, Spot spot) {
    return reach_through(
        lens, pair(magnitude(spot.half_size.x) + 0.5F, magnitude(spot.half_size.y) + 0.5F),
        spot.axis);
}

// The map that does what to_local() does, for a spot that is seen through a lens.
FUNCTION Lens local_map(Lens lens, Pair axis) {
    Lens map = reversed(lens);
    map.x = to_local(map.x, axis);
    map.y = to_local(map.y, axis);
    return map;
}

// How much of a pixel lies between two parallel edges that are at least a pixel apart.
FUNCTION Real strip_cover(Real local, Real half_size) {
    return unit(magnitude(half_size) + 0.5F - magnitude(local));
}

// Linear in the squared distance, given as a share of the squared radius. That needs no root, and
// from a radius of 1 up its sum is exactly the circle's area.
FUNCTION Real disc_cover(Real share, Real radius) {
    return unit(0.5F + (1.0F - share) * radius * 0.5F);
}

// A bright core in a wide halo that meets zero smoothly.
FUNCTION Real glow_cover(Real share) {
    Real left = greater(1.0F - share, real(0.0F));
    return left * left / (1.0F + 6.0F * share);
}

// Mirrors the side that the unit normal (x, y) points to onto the other.
FUNCTION Pair fold(Pair point, Real x, Real y) {
    Real twice = greater(point.x * x + point.y * y, real(0.0F)) * 2.0F;
    return pair(point.x - twice * x, point.y - twice * y);
}

// Folds at 108, 72 and 36 degrees from the top bring every point beside one edge, which runs from
// the top tip to a notch at 0.45 of the radius.
FUNCTION Real outside_star(Pair point) {
    Pair folded = fold(pair(magnitude(point.x), -point.y), real(-0.309017F), real(-0.951057F));
    folded = fold(folded, real(0.309017F), real(-0.951057F));
    folded = fold(folded, real(0.809017F), real(-0.587785F));
    return folded.x * 0.92332F + (folded.y - 1.0F) * 0.38403F;
}

// Equilateral, with its corners on the circle and one of them at the top.
FUNCTION Real outside_triangle(Pair point) {
    return greater(point.y, magnitude(point.x) * 0.866025F - point.y * 0.5F) - 0.5F;
}

// The radius of the circle whose edge is as steep as an ellipse's in the direction of a point.
FUNCTION Real steepest_radius(Pair point, Pair inverse_size) {
    Pair slope = pair(point.x * inverse_size.x, point.y * inverse_size.y);
    return root((point.x * point.x + point.y * point.y + 1e-9F) /
                (slope.x * slope.x + slope.y * slope.y +
                 1e-9F * magnitude(inverse_size.x * inverse_size.y)));
}

FUNCTION Real with_sign(Real amount, Real sign_giver) {
    return real_of(bits_of(amount) | (bits_of(sign_giver) & 0x80000000U));
}

// Sprites are squares here.
FUNCTION Real shape_cover(Uint shape, Pair local, Pair half_size) {
    Real across = strip_cover(local.x, half_size.x);
    Real down = strip_cover(local.y, half_size.y);
    if (shape == SHAPE_SQUARE) {
        return across * down;
    }
    Pair inverse_size = pair(1.0F / half_size.x, 1.0F / half_size.y);
    Pair point = pair(local.x * inverse_size.x, local.y * inverse_size.y);
    Real share = point.x * point.x + point.y * point.y;
    if (shape == SHAPE_GLOW) {
        return glow_cover(share);
    }
    Real radius = steepest_radius(point, inverse_size);
    Real cover =
        shape == SHAPE_STAR ? unit(0.5F - outside_star(point) * radius) : disc_cover(share, radius);
    if (shape == SHAPE_TRIANGLE) {
        cover = unit(0.5F - outside_triangle(point) * radius);
    }
    return lesser(cover, lesser(across, down));
}

// From -1..1 across a spot to one axis of a level `extent` texels long, whose first texel has its
// centre at 0. It stays inside the level, so no frame shows its neighbours.
FUNCTION Real texel_position(Real across, Real extent) {
    return limit(across * (0.5F * extent) + (0.5F * extent - 0.5F), real(0.0F), extent - 1.0F);
}

// The margin settles the ties that sprites at half pixels make, the same way on every renderer.
FUNCTION Real nearest_texel(Real position) {
    return round_down(position + 0.504F);
}
