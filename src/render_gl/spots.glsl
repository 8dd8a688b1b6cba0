// What the programs that draw share: reading spots, and putting corners on the target.
#if VERTEX
#define VARYING out
layout(location = 0) in uint vertex;

uniform sampler2D spots;

// Addresses are worked out in floats, of which phones do four times as many as of integers.
ivec2 address_of(float index, float across, float texels) {
    float row = floor(index / across);
    return ivec2((index - row * across) * texels, row);
}

#define spot_texel(index, texel) texelFetch(spots, address_of(index, float(SPOTS_ACROSS), float(SPOT_TEXELS)) + ivec2(texel, 0), 0)

// Of the quad that this vertex belongs to.
float own_spot() {
    return floor(float(vertex) * 0.25) + target(TARGET_FIRST);
}

// -1 or 1 on each axis.
vec2 own_corner() {
    return step(0.5, fract(float(vertex) * vec2(0.5, 0.25))) * 2.0 - 1.0;
}

#define TARGETS_LENS lens_of(target(TARGET_LENS), target(TARGET_LENS + 1), target(TARGET_LENS + 2), target(TARGET_LENS + 3))

// Puts the vertex at a corner of a quad around a spot, and gives where that is. It lies where no
// driver rounds it, so that no snapping shows.
vec2 place_corner(vec4 box, vec2 axis, vec2 outset, bool may_be_vast) {
    vec2 size = target_pair(TARGET_SIZE);
    vec2 half_size = abs(box.zw) + outset;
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
    at = roundEven(at * 16.0) * 0.0625;
    gl_Position = vec4(box.z == 0.0 ? vec2(-4.0) : at * target_pair(TARGET_CLIP) + target_pair(TARGET_CLIP + 2), 0.0, 1.0);
    return at;
}

vec2 to_frag_coord(vec2 point) {
    return target_pair(TARGET_X) + point * vec2(1.0, target(TARGET_DOWN));
}
#else
#define VARYING in
out vec4 pixel;
#endif
