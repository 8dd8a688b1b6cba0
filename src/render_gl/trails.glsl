// Trails: a quad for each line between two knots.
#if ROLE == ROLE_TRAILS
VARYING mediump vec4 color;
VARYING vec4 local; // as place_line_corner() gives it; the radius of the trail's head
VARYING vec4 taper; // the radii and the alphas at both ends
// These are all whole numbers, so rounding them undoes the errors of interpolation, and the lines on
// both sides of a cut agree on it.
VARYING vec4 joints; // the ends, in 64ths of a pixel
VARYING vec4 cuts;   // their normals; the overlaps, as two bytes; the spot at the start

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
    float number = own_quad() - trail * lines + 1.0;
    Line line = line_of_trail(number, spot_texel(first_knot + 1.0, 1).x, 1.0);
    color = ink;
    local = vec4(place_line_corner(line, ink.a > 0.0), line.head_radius);
    taper = vec4(line.radii, line.alphas);
    joints = roundEven(vec4(line.from, line.to) * 64.0);
    cuts = vec4(pack_cut(line.from_cut), pack_cut(line.to_cut), line.overlaps.x + line.overlaps.y * 256.0, first_knot + number);
}
#else
void main() {
    vec2 at = (gl_FragCoord.xy - target_pair(TARGET_X)) * vec2(1.0, target(TARGET_DOWN));
    vec4 offsets = at.xyxy * 64.0 - roundEven(joints);
    vec4 whole = roundEven(cuts);
    vec2 signs = clamp(whole.xy, -1.0, 1.0);
    vec2 y = whole.xy - signs * CUT_BIAS;
    vec2 x = signs * (LINE_CUT_LENGTH - abs(y));
    float ink = line_ink(local.xy, local.z, 1.0 / local.z, taper.xy, taper.zw, signs.y == 0.0);
    ink = lies_between(offsets.xy, vec2(x.x, y.x), offsets.zw, vec2(x.y, y.y)) ? ink : 0.0;
    vec4 full = color * (1.0 / INK_SCALE);
    pixel = full * ink;
    if (whole.z >= 256.0) {
        vec2 overlaps = vec2(mod(whole.z, 256.0), floor(whole.z / 256.0));
        float laid = ink_already_laid(vec2(whole.w, local.w), at, spot_texel(whole.w, 0).xy, overlaps, local.w, ink);
        vec4 added;
        for (int i = 0; i < 4; i++) {
            added[i] = top_up(uint(target(TARGET_BLEND)), full[i], full.a, laid, ink);
        }
        pixel = added;
    }
}
#endif
#endif
