// Trails: a quad for each line between two knots.
#if ROLE == ROLE_TRAILS
VARYING mediump vec4 color;
VARYING vec3 local; // as place_line_corner() gives it
VARYING vec4 taper; // the radii and the alphas at both ends
// The ends in 64ths of a pixel, and the four normals of their cuts. All are whole numbers, so rounding
// them undoes the errors of interpolation, and the lines on both sides of a cut agree on it.
VARYING vec4 joints, cuts;

// A normal's y tells the size of its x. It is passed with this added, under the sign of x.
#define CUT_BIAS 32768.0

#if VERTEX
float pack_cut(vec2 normal) {
    return is_cut(normal) ? normal.y + with_sign(CUT_BIAS, normal.x) : 0.0;
}

void main() {
    float lines = view(VIEW_TRAIL_KNOTS) - float(UNDRAWN_KNOTS);
    float trail = floor((own_quad() + 0.5) / lines);
    first_knot = target(TARGET_FIRST) + trail * view(VIEW_TRAIL_KNOTS);
    vec4 ink = spot_texel(first_knot + 1.0, 2);
    Line line = line_of_trail(own_quad() - trail * lines + 1.0, spot_texel(first_knot + 1.0, 1).x, 1.0);
    color = ink;
    local = place_line_corner(line, ink.a > 0.0);
    taper = vec4(line.radii, line.alphas);
    joints = roundEven(vec4(line.from, line.to) * 64.0);
    cuts = vec4(pack_cut(line.from_cut.left), pack_cut(line.from_cut.right), pack_cut(line.to_cut.left), pack_cut(line.to_cut.right));
}
#else
void main() {
    vec2 at = (gl_FragCoord.xy - target_pair(TARGET_X)) * vec2(64.0, 64.0 * target(TARGET_DOWN));
    vec4 offsets = at.xyxy - roundEven(joints);
    vec4 signs = clamp(roundEven(cuts), -1.0, 1.0);
    vec4 y = roundEven(cuts) - signs * CUT_BIAS;
    vec4 x = signs * (LINE_CUT_LENGTH - abs(y));
    vec2 from_cut = half_of_cut(offsets.xy, vec2(x.x, y.x), vec2(x.y, y.y));
    vec2 to_cut = half_of_cut(offsets.zw, vec2(x.z, y.z), vec2(x.w, y.w));
    float cover = line_ink(local.xy, straight_part(local.z, from_cut, to_cut), 1.0 / local.z, taper.xy, taper.zw);
    pixel = color * (lies_between(offsets.xy, from_cut, offsets.zw, to_cut) ? cover * (1.0 / INK_SCALE) : 0.0);
}
#endif
#endif
