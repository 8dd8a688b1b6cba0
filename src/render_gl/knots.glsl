// The knots of the trail that a vertex or a pixel belongs to, which the evaluate step kept as spots:
//   position (2), age, mark
//   the item's radius then
//   its colour then, as any spot's
#if VERTEX
float first_knot;

Knot knot_at(float number) {
    vec4 texel = spot_texel(first_knot + number, 0);
    return Knot(texel.xy, texel.z, uint(texel.w));
}
#else
#define NewerLines vec2 // the spot at which a line starts; the radius of its trail's head

vec2 start_of_newer(NewerLines lines, float number) {
    return spot_texel(lines.x - 1.0 - number, 0).xy;
}

// Only wide lines have overlaps, and newer ones are no thinner, so none fades for being thin.
vec2 look_at_knot(NewerLines lines, float back) {
    return look_at_age(spot_texel(lines.x - back, 0).z, lines.y, 1.0);
}

vec2 radii_of_newer(NewerLines lines, float number) {
    return vec2(look_at_knot(lines, number + 1.0).x, look_at_knot(lines, number).x);
}

bool ends_round_newer(NewerLines lines, float number) {
    return normal_of_joint(start_of_newer(lines, number), start_of_newer(lines, number - 1.0), start_of_newer(lines, number - 2.0), look_at_knot(lines, number).x) == vec2(0.0);
}

float last_alpha_of_newer(NewerLines lines, float number) {
    return look_at_knot(lines, number).y;
}
#endif
