// An item is a point or a quad that only has to contain its spot. The fragment shader measures from
// gl_FragCoord, so neither the snapping of vertices nor that of point sizes shows.
layout(location = 0) in uint vertex;

out vec4 frame; // the centre in gl_FragCoord's terms, and the half size
out vec2 axis;
out vec4 color;
out vec4 fine_level;
out vec4 coarse_level;
out vec2 sampling; // the share of the coarse level, and 1 for the nearest texel

void main() {
    bool is_point = WORD(WORD_POINTS) != 0U;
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
    vec2 turned = corner * (abs(half_size) + 0.5625);
    axis = vec2(spot.axis.x, spot.axis.y);
    vec2 at = centre + turned.x * axis + turned.y * vec2(-axis.y, axis.x);
    if (is_point) {
        // A point whose centre is outside may vanish, so it is moved in and made larger.
        at = clamp(centre, vec2(0.5), size - 0.5);
    } else if (reach.x + reach.y > size.x + size.y) {
        // Clipping a vast quad loses precision.
        at = clamp(centre + corner * (reach + 1.0), vec2(0.0), size);
    }
    vec2 moved = abs(at - centre);
    gl_PointSize = 2.0 * max(reach.x + moved.x, reach.y + moved.y);
    float down = view(0, TARGET_DOWN);
    gl_Position = vec4((at / size * 2.0 - 1.0) * vec2(1.0, down), 0.0, 1.0);
    if (spot.color == 0U || index == NO_ITEM) {
        gl_Position = vec4(-4.0, -4.0, 2.0, 1.0);
        gl_PointSize = 1.0;
    }

    frame = vec4(view(0, TARGET_X) + centre.x, view(0, TARGET_Y) + centre.y * down, half_size);
    color = vec4(ivec4(uvec4(spot.color) >> uvec4(0U, 8U, 16U, 24U) & 255U)) * (1.0 / 255.0);
    color.rgb *= color.a;
    if (HAS(FEATURE_SPRITE)) {
        uint level = image_address(0) + ((spot.level & ~LEVEL_SHARP) >> LEVEL_SHIFT);
        uint share = spot.level & 127U;
        fine_level = uintBitsToFloat(record(0, level));
        coarse_level = uintBitsToFloat(record(0, level + min(share, 1U)));
        sampling = vec2(float(share) / 128.0, float(spot.level >> 31));
    }
}
