// What links and trails share: a quad around a line.
#if VERTEX
// A link's spot is its two ends, then its radius, then its colour.
void spot_of_link(uvec4 link, uint number, End from, End to, out vec4 ends, out vec4 radius, out vec4 color) {
    Line line = line_of_link(link, from, to);
    ends = line.alphas.x > 0.0 ? vec4(line.from, line.to) : vec4(0.0);
    radius = vec4(line.radii.x);
    color = ink_of(color_of_link(link, from, to), line.alphas.x, number * 0x9e3779b9U);
}

// Puts the vertex at a corner. It gives where that is, measured from the line's start along it and
// across it, and then the line's length.
vec3 place_line_corner(Line line, bool shown) {
    LineBox box = box_of_line(line, target_pair(TARGET_SIZE));
    vec2 at = snapped(box.centre + rotate(own_corner() * (box.half_size + SNAP_MARGIN), box.axis));
    place_vertex(at, both(box.seen, shown));
    return vec3(to_local(at - line.from, box.axis), box.span);
}
#endif
