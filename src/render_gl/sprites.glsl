// Sprites. Most fade out into the clear texels around their frames, which leaves one filtered
// fetch and one product for a pixel.
#if ROLE == ROLE_SPRITES
VARYING mediump vec4 color;
#if NEEDS & NEEDS_EDGES
VARYING vec4 frame; // where this corner lies in it, from -1 to 1; the half size
#define Place vec4  // a level
#else
#define Place vec2 // on the sheet
#endif
VARYING Place fine;
#if NEEDS & NEEDS_MIX
VARYING Place coarse;
#endif
#if NEEDS & (NEEDS_MIX | NEEDS_EDGES)
VARYING mediump float share; // of the coarse level, or -1 for the nearest texel
#endif

#if VERTEX
uniform sampler2D levels;

#define level_texel(index, texel) texelFetch(levels, address_of(index, float(LEVELS_ACROSS), float(LEVEL_TEXELS)) + ivec2(texel, 0), 0)

Place place_in(float index, vec2 across) {
    vec4 level = level_texel(index, 0);
#if NEEDS & NEEDS_EDGES
    return level;
#else
    return level.xy + level.zw * across;
#endif
}

void main() {
    vec4 box = spot_texel(own_spot(), 0);
    vec4 turn = spot_texel(own_spot(), 1);
    color = spot_texel(own_spot(), 2);
    vec4 inked = box;
#if NEEDS & NEEDS_TRIM
    inked = level_texel(turn.z, 1) * box.zwzw;
    inked.xy = box.xy + rotate(inked.xy, turn.xy);
#endif
    vec2 at = place_corner(inked, turn.xy, (NEEDS & NEEDS_EDGES) != 0);
#if NEEDS & NEEDS_LENS
    vec2 across = through(local_map(TARGETS_LENS, turn.xy), at - box.xy) / box.zw;
#else
    vec2 across = to_local(at - box.xy, turn.xy) / box.zw;
#endif
    fine = place_in(turn.z, across);
#if NEEDS & NEEDS_EDGES
    frame = vec4(across, box.zw);
#endif
#if NEEDS & NEEDS_MIX
    coarse = place_in(turn.z + ceil(turn.w * 0.5), across);
#endif
#if NEEDS & (NEEDS_MIX | NEEDS_EDGES)
    share = turn.w;
#endif
}
#else
uniform mediump sampler2D sheet;

vec4 sample_at(Place at) {
#if NEEDS & NEEDS_EDGES
    vec2 size = target_pair(TARGET_SHEET);
    vec2 extent = roundEven(at.zw * size * 2.0);
    vec2 texel = vec2(texel_position(frame.x, extent.x), texel_position(frame.y, extent.y));
    texel = share < -0.5 ? vec2(nearest_texel(texel.x), nearest_texel(texel.y)) : texel;
    at.xy += (texel + 0.5) / size - at.zw;
#endif
#if NEEDS & NEEDS_MIX
    return textureLod(sheet, at.xy, 0.0); // which needs no neighbours, and so can be skipped
#else
    return texture(sheet, at.xy);
#endif
}

void main() {
    vec4 texels = sample_at(fine);
#if NEEDS & NEEDS_MIX
    if (share > 0.001) {
        texels = mix(texels, sample_at(coarse), share);
    }
#endif
#if NEEDS & NEEDS_EDGES
    texels *= shape_cover(SHAPE_SQUARE, frame.xy * frame.zw, frame.zw);
#endif
#if NEEDS & NEEDS_COUNT
    texels = texels.aaaa;
#endif
    pixel = texels * (1.0 / INK_SCALE) * color;
#if NEEDS & NEEDS_LIGHT
    pixel.a = max(max(pixel.r, pixel.g), pixel.b);
#endif
}
#endif
#endif
