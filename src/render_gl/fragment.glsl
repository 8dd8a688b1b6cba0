in vec4 color;
out vec4 pixel;

vec4 lit(vec4 ink) {
    return view(0, TARGET_LIGHT) > 0.0 ? vec4(ink.rgb, max(max(ink.r, ink.g), ink.b)) : ink;
}

vec4 inked(float cover) {
    return vec4(color.rgb, 1.0) * (cover * color.a);
}

#if SPRITE
uniform sampler2DArray sheet;

in vec4 frame;
in vec4 fine_level;
in vec2 sampling;

Pair position_in(vec4 level) {
    return pair(texel_position(frame.x, level.z), texel_position(frame.y, level.w));
}

vec4 sample_level(vec4 level, Pair at) {
    vec2 texel = vec2(view(0, TARGET_SHEET), view(0, TARGET_SHEET + 1));
    return textureLod(sheet, vec3((level.xy + vec2(at.x, at.y) + 0.5) * texel, 0.0), 0.0);
}

void main() {
    Pair at = position_in(fine_level);
    at = pair(sampling.x < -0.5 ? nearest_texel(at.x) : at.x, sampling.x < -0.5 ? nearest_texel(at.y) : at.y);
    vec4 texels = sample_level(fine_level, at);
    if (sampling.x > 0.001) {
        vec4 level = uintBitsToFloat(record(0, image_address(0) + uint(sampling.y + 1.5)));
        texels = mix(texels, sample_level(level, position_in(level)), sampling.x);
    }
    float cover = shape_cover(SHAPE_SQUARE, pair(frame.x * frame.z, frame.y * frame.w), pair(frame.z, frame.w));
    pixel = lit(texels * inked(cover));
}
#elif ROUND
in vec3 disc;

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
    float share = dot(offset, offset) / (disc.z * disc.z);
    pixel = inked(SHAPE == SHAPE_GLOW ? glow_cover(share) : disc_cover(share, disc.z));
    pixel = lit(pixel);
}
#else
in vec4 frame;
in vec2 axis;

void main() {
    vec2 offset = gl_FragCoord.xy - frame.xy;
    Pair local = to_local(pair(offset.x, offset.y * view(0, TARGET_DOWN)), pair(axis.x, axis.y));
    pixel = inked(shape_cover(SHAPE, local, pair(frame.z, frame.w)));
    pixel = lit(pixel);
}
#endif
