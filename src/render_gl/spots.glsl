// What the programs that draw share: reading spots, and putting corners on the target.
uniform sampler2D spots;

// Addresses are worked out in floats, of which phones do four times as many as of integers.
ivec2 address_of(float index, float across, float texels) {
    float row = floor(index / across);
    return ivec2((index - row * across) * texels, row);
}

#define spot_texel(index, texel) texelFetch(spots, address_of(index, float(SPOTS_ACROSS), float(SPOT_TEXELS)) + ivec2(texel, 0), 0)

#if VERTEX
#define VARYING out
layout(location = 0) in uint vertex;

// In an array of pages: see mirror.h.
ivec3 texel_at(uint address) {
    int index = int(address);
    return ivec3(ivec2(index, index >> DATA_SHIFT) & ((1 << DATA_SHIFT) - 1), index >> (2 * DATA_SHIFT));
}

float own_quad() {
    return floor(float(vertex) * 0.25);
}

float own_spot() {
    return own_quad() + target(TARGET_FIRST);
}

// -1 or 1 on each axis.
vec2 own_corner() {
    return step(0.5, fract(float(vertex) * vec2(0.5, 0.25))) * 2.0 - 1.0;
}

#define TARGETS_LENS lens_of(view(VIEW_LENS), view(VIEW_LENS + 1), view(VIEW_LENS + 2), view(VIEW_LENS + 3))

void place_vertex(vec2 at, bool shown) {
    gl_Position = vec4(shown ? at * target_pair(TARGET_CLIP) + target_pair(TARGET_CLIP + 2) : vec2(-4.0), 0.0, 1.0);
}

// The nearest place that no driver rounds, so that its snapping of vertices does not show. That is
// at most SNAP_MARGIN away.
vec2 snapped(vec2 at) {
    return roundEven(at * 16.0) * 0.0625;
}

#define SNAP_MARGIN 0.05

// Puts the vertex at a corner of a quad around a spot, and gives where that is.
vec2 place_corner(vec4 box, vec2 axis, bool may_be_vast) {
    vec2 size = target_pair(TARGET_SIZE);
    vec2 half_size = abs(box.zw) + (0.5 + SNAP_MARGIN);
    vec2 corner = rotate(own_corner() * half_size, axis);
    vec2 reach = half_size * abs(axis.x) + half_size.yx * abs(axis.y);
#if NEEDS & NEEDS_LENS
    corner = through(TARGETS_LENS, corner);
    reach = reach_through(TARGETS_LENS, half_size, axis);
#endif
    vec2 at = box.xy + corner;
    if (may_be_vast) { // clipping would make new corners, and round them
        bool clipped = any(greaterThan(abs(box.xy - size * 0.5) + reach, size * 0.5 + target(TARGET_GUARD)));
        at = clipped ? clamp(box.xy + own_corner() * reach, vec2(0.0), size) : at;
    }
    at = snapped(at);
    place_vertex(at, box.z != 0.0);
    return at;
}

vec2 to_frag_coord(vec2 point) {
    return target_pair(TARGET_X) + point * vec2(1.0, target(TARGET_DOWN));
}
#else
#define VARYING in
out vec4 pixel;
#endif
