// An item is a point or a quad that only has to contain its spot. A shape's pixels measure from
// gl_FragCoord, and a sprite's corners lie where no driver rounds them, so no snapping shows.
layout(location = 0) in uint vertex;

out vec4 color;
#if SPRITE
out vec4 frame; // where this corner lies in it, from -1 to 1; the half size
out vec4 fine_level;
out vec2 sampling; // the next level's share, or -1 for the nearest texel; this level's texel
#elif ROUND
out vec3 disc; // the centre in gl_FragCoord's terms; the radius
#else
out vec4 frame; // that centre; the half size
out vec2 axis;
#endif

void main() {
    bool is_point = SHOWS(STYLE_ROUND) && WORD(WORD_POINTS) != 0U;
    uint index = WORD(WORD_FIRST) + (is_point ? vertex : vertex >> 2);
    if (is_stored(COLUMN_ORDER)) {
        index = column(0, COLUMN_ORDER, index);
    }
    Spot spot = place(0, evaluate(0, index == NO_ITEM ? 0U : index));

    vec2 size = vec2(view(0, VIEW_WIDTH), view(0, VIEW_HEIGHT));
    vec2 centre = vec2(spot.centre.x, spot.centre.y);
    vec2 half_size = vec2(spot.half_size.x, spot.half_size.y);
    Pair box = reach_of(spot);
    vec2 reach = vec2(box.x, box.y);
    vec2 corner = vec2(float(vertex & 1U), float(vertex >> 1 & 1U)) * 2.0 - 1.0;
    vec2 outset = corner * (abs(half_size) + 0.55);
    Pair turned = rotate(pair(outset.x, outset.y), spot.axis);
    vec2 at = centre + vec2(turned.x, turned.y);
    gl_PointSize = 1.0;
    if (is_point) {
        // A square of whole pixels, since some GPUs round a point's size. Its centre stays inside,
        // or it may vanish.
        vec2 first = round(max(centre - reach, 0.0));
        vec2 pixels = round(min(centre + reach, size)) - first;
        gl_PointSize = max(max(pixels.x, pixels.y), 1.0);
        at = min(first + gl_PointSize * 0.5, size - 0.5);
    } else if (reach.x + reach.y > size.x + size.y ||
               (SHOWS(STYLE_SPRITE) && any(greaterThan(abs(centre - size * 0.5) + reach + 1.0, size * 0.5)))) {
        // Clipping would make new corners, and round them.
        at = clamp(centre + corner * (reach + 0.05), vec2(0.0), size);
    }
    at = round(at * 16.0) * 0.0625;
    float down = view(0, TARGET_DOWN);
    gl_Position = vec4((at / size * 2.0 - 1.0) * vec2(1.0, down), 0.0, 1.0);
    if (spot.alpha == 0.0 || index == NO_ITEM) {
        gl_Position = vec4(-4.0, -4.0, 2.0, 1.0);
        gl_PointSize = 1.0;
    }

    color = vec4(ivec4(uvec4(spot.color) >> uvec4(0U, 8U, 16U, 24U) & 255U)) * (1.0 / 255.0);
    color.a = spot.alpha;
#if SPRITE
    Pair local = to_local(pair(at.x - centre.x, at.y - centre.y), spot.axis);
    uint level = (spot.level & ~LEVEL_SHARP) >> LEVEL_SHIFT;
    frame = vec4(vec2(local.x, local.y) / half_size, half_size);
    fine_level = uintBitsToFloat(record(0, image_address(0) + level));
    sampling = vec2(float(spot.level & 127U) / 128.0 - float(spot.level >> 31), float(level));
#else
    centre = vec2(view(0, TARGET_X) + centre.x, view(0, TARGET_Y) + centre.y * down);
#if ROUND
    disc = vec3(centre, half_size.x);
#else
    frame = vec4(centre, half_size);
    axis = vec2(spot.axis.x, spot.axis.y);
#endif
#endif
}
