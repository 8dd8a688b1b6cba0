// Links and trails. The evaluate step keeps a spot for each link or knot, and each then gets a quad.
// A link's spot is its two ends, then its radius, then its colour.
#if NEEDS & (NEEDS_LINKS | NEEDS_KNOTS)
#if ROLE == ROLE_EVALUATE && VERTEX
out vec4 box, turn, ink;

vec4 ink_of_line(uint color, float alpha, uint index) {
    Spot spot;
    spot.color = color;
    spot.alpha = alpha;
    return ink_of(spot, index);
}

#if NEEDS & NEEDS_KNOTS
void main() {
    uint knots = uint(view(0, VIEW_TRAIL_KNOTS));
    uint index = (WORD(WORD_FIRST) + vertex) / knots;
    float age = age_of_knot(0, index, vertex & (knots - 1U));
    Item item = evaluate(0, index, offset_of_age(age));
    End end = end_of(0, item);
    uint mark = mark_of_knot(item, end);
    box = mark == 0U ? vec4(0.0) : vec4(end.at, age, float(mark));
    ink = ink_of_line(end.color, end.alpha, index);
    turn = vec4(end.radius, 0.0, 0.0, 0.0);
#else
uniform usampler2DArray links;

void main() {
    uint address = WORD(WORD_FIRST) + vertex;
    uvec4 link = SHOWS(STYLE_FOUND_LINKS) ? texelFetch(links, texel_at(address), 0) : record(0, address);
    // As a loop, the kernel is compiled once.
    End from = pointer_end(0), to = from;
    for (int i = link.y == NO_ITEM ? 0 : 1; i >= 0; i--) {
        to = from;
        from = end_of(0, evaluate(0, i == 0 ? link.x : link.y, wide(0U, 0U)));
    }
    Line line = line_of_link(0, link, from, to);
    ink = ink_of_line(color_of_link(0, link, from, to), line.alphas.x, link.x + link.y * NO_ITEM);
    box = line.alphas.x > 0.0 ? vec4(line.from, line.to) : vec4(0.0);
    turn = vec4(line.radii.x, 0.0, 0.0, 0.0);
#endif
    gl_Position = vec4(0.0);
    gl_PointSize = 1.0;
}
#elif ROLE == ROLE_LINES
VARYING mediump vec4 color;
VARYING vec4 frame; // its start on the target; its direction
VARYING vec3 sizes; // its length; its radii
#if NEEDS & NEEDS_KNOTS
VARYING vec2 alphas;
// The ends in 64ths of a pixel, and the normals of their cuts. All are whole numbers, so rounding them
// undoes the errors of interpolation, and the lines on both sides of a cut agree on it.
VARYING vec4 joints, from_cut, to_cut;
#endif

#if VERTEX
void main() {
#if NEEDS & NEEDS_KNOTS
    float number = float((vertex >> 2) & (uint(view(0, VIEW_TRAIL_KNOTS)) - 1U));
    first_knot = own_spot() - number;
    color = spot_texel(first_knot + 1.0, 2);
    Line line = line_of_trail(0, number, spot_texel(first_knot + 1.0, 1).x, 1.0);
    alphas = line.alphas;
    joints = roundEven(vec4(line.from, line.to) * 64.0);
    from_cut = vec4(line.from_cut.left, line.from_cut.right);
    to_cut = vec4(line.to_cut.left, line.to_cut.right);
#else
    vec4 ends = spot_texel(own_spot(), 0);
    color = spot_texel(own_spot(), 2);
    Line line = make_line(ends.xy, ends.zw, spot_texel(own_spot(), 1).xx, vec2(1.0));
#endif
    LineBox box = box_of_line(line, target_pair(TARGET_SIZE));
    frame = vec4(line.from, box.axis);
    sizes = vec3(box.span, line.radii);
    // The margin is for the driver's snapping of vertices.
    vec2 at = box.centre + rotate(own_corner() * (box.half_size + 0.1), box.axis);
    gl_Position = vec4(box.seen && color.a > 0.0 ? at * target_pair(TARGET_CLIP) + target_pair(TARGET_CLIP + 2) : vec2(-4.0), 0.0, 1.0);
}
#else
void main() {
    vec2 at = (gl_FragCoord.xy - target_pair(TARGET_X)) * vec2(1.0, target(TARGET_DOWN));
    vec2 local = to_local(at - frame.xy, frame.zw);
#if NEEDS & NEEDS_KNOTS
    vec4 first = roundEven(from_cut), last = roundEven(to_cut), offsets = at.xyxy * 64.0 - roundEven(joints);
    float cover = line_ink(local, straight_part(sizes.x, first.zw, last.zw), 1.0 / sizes.x, sizes.yz, alphas);
    cover = lies_between(offsets.xy, half_of_cut(offsets.xy, first.xy, first.zw), offsets.zw, half_of_cut(offsets.zw, last.xy, last.zw)) ? cover : 0.0;
#else
    float cover = line_cover(local, vec2(0.0, sizes.x), sizes.y);
#endif
    pixel = color * (cover * (1.0 / INK_SCALE));
}
#endif
#elif !VERTEX
void main() {
    pixel = vec4(0.0);
}
#endif
#endif
