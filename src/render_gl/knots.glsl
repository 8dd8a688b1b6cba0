// The knots of the trail that a vertex belongs to, which the evaluate step kept as spots:
//   position (2), age, mark
//   the item's radius then
//   its colour then, as any spot's
float first_knot;

Knot knot_at(float number) {
    vec4 texel = spot_texel(first_knot + number, 0);
    return Knot(texel.xy, texel.z, uint(texel.w));
}
