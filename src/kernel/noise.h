// Simplex noise in three dimensions: each point lies in a tetrahedron of a skewed lattice, and sums
// a smooth bump from each of its corners. Saved scenes depend on every constant here.
#pragma once

// A corner is hashed from the sum of its three lattice coordinates times these. Three units along z
// are the lattice step (1, 1, 4), so a last factor that makes that step add nothing gives a loop.
#define NOISE_FIRST 0x9e3779b1U
#define NOISE_SECOND 0x85ebca77U
#define NOISE_THIRD 0xc2b2ae3dU
#define NOISE_THIRD_LOOPING 0x36f72ef6U

STRUCT(Noise) {
    Real value;
    Pair slope; // along x and y
};

// A bump is a random slope, raised by a random level so that the corners do not show as zeros.
FUNCTION Noise add_bump(Noise sum, Word corner, Real x, Real y, Real z) {
    Word bits = (corner ^ (corner >> 15)) * 0x2c1b3c6dU;
    bits ^= bits >> 16;
    Pair slope = pair(to_real(bits), to_real(bits << 8));
    Real height = slope.x * x + slope.y * y + to_real(bits << 16) * z + to_real(bits << 24) * 0.1F;
    Real left = greater(0.5F - x * x - y * y - z * z, real(0.0F));
    Real weight = left * left * left;
    Real fall = left * left * height * 6.0F;
    sum.value += weight * height;
    sum.slope =
        pair(sum.slope.x + weight * slope.x - fall * x, sum.slope.y + weight * slope.y - fall * y);
    return sum;
}

// The lattice repeats every three units. Counting those apart keeps a large coordinate, such as an
// item's index, from costing the others their precision.
FUNCTION Real tile_of(Real coordinate) {
    return round_down(limit(coordinate, real(-1e8F), real(1e8F)) * (1.0F / 3.0F));
}

FUNCTION Noise noise_at(Real x, Real y, Real z, Uint third) {
    Real tile_x = tile_of(x);
    Real tile_y = tile_of(y);
    Real tile_z = tile_of(z);
    Uint all = NOISE_FIRST + NOISE_SECOND + third;
    Word corner = to_word(tile_x) * (all + 3U * NOISE_FIRST) +
                  to_word(tile_y) * (all + 3U * NOISE_SECOND) +
                  to_word(tile_z) * (all + 3U * third);
    // The offsets keep whole coordinates off the lattice's corners.
    x = limit(x - tile_x * 3.0F, real(-1.0F), real(4.0F)) + 1.31F;
    y = limit(y - tile_y * 3.0F, real(-1.0F), real(4.0F)) + 1.77F;
    z = limit(z - tile_z * 3.0F, real(-1.0F), real(4.0F)) + 1.13F;

    Real skew = (x + y + z) * (1.0F / 3.0F);
    Real i = round_down(x + skew);
    Real j = round_down(y + skew);
    Real k = round_down(z + skew);
    Real unskew = (i + j + k) * (1.0F / 6.0F);
    corner +=
        round_to_word(i) * NOISE_FIRST + round_to_word(j) * NOISE_SECOND + round_to_word(k) * third;
    x += unskew - i;
    y += unskew - j;
    z += unskew - k;

    // From the first corner to the last, the path steps along the largest offset first.
    Mask x_over_y = x >= y;
    Mask y_over_z = y >= z;
    Mask x_over_z = x >= z;
    Mask first_x = both(x_over_y, x_over_z);
    Mask first_y = unless(y_over_z, x_over_y);
    Mask first_z = unless(x < z, y_over_z);
    Mask last_x = unless(x < y, x_over_z);
    Mask last_y = unless(x_over_y, y_over_z);
    Mask last_z = both(x_over_z, y_over_z);
    Word second = choose_word(first_x, word(NOISE_FIRST),
                              choose_word(first_y, word(NOISE_SECOND), word(third)));
    Word last = choose_word(last_x, word(NOISE_FIRST),
                            choose_word(last_y, word(NOISE_SECOND), word(third)));
    Noise sum;
    sum.value = real(0.0F);
    sum.slope = pair(real(0.0F), real(0.0F));
    sum = add_bump(sum, corner, x, y, z);
    sum = add_bump(sum, corner + second, x + 1.0F / 6.0F - truth(first_x),
                   y + 1.0F / 6.0F - truth(first_y), z + 1.0F / 6.0F - truth(first_z));
    sum = add_bump(sum, corner + all - last, x - 2.0F / 3.0F + truth(last_x),
                   y - 2.0F / 3.0F + truth(last_y), z - 2.0F / 3.0F + truth(last_z));
    return add_bump(sum, corner + all, x - 0.5F, y - 0.5F, z - 0.5F);
}

// From -1 to 1. Sums of bumps are mostly small, so they are magnified and the rare large ones
// rounded off.
FUNCTION Real noise_value(Real x, Real y, Real z, Uint third) {
    Real v =
        limit(noise_at(x, y, z, third).value * (26.0F / 2147483648.0F), real(-1.0F), real(1.0F));
    return limit(v * (1.875F + v * v * (0.375F * v * v - 1.25F)), real(-1.0F), real(1.0F));
}

// The slope turned by a right angle: a flow that neither bunches up nor thins out.
FUNCTION Pair noise_curl(Real x, Real y, Real z, Uint third) {
    Pair slope = noise_at(x, y, z, third).slope;
    return pair(slope.y * (9.0F / 2147483648.0F), slope.x * (-9.0F / 2147483648.0F));
}

LARGE_FUNCTION Real op_noise(Real x, Real y, Real z, bool loops) {
    return noise_value(x, y, loops ? (z - round_down(z)) * 3.0F : z,
                       loops ? NOISE_THIRD_LOOPING : NOISE_THIRD);
}

LARGE_FUNCTION Pair op_curl(Real x, Real y, Real z, bool loops) {
    return noise_curl(x, y, loops ? (z - round_down(z)) * 3.0F : z,
                      loops ? NOISE_THIRD_LOOPING : NOISE_THIRD);
}
