uniform sampler2DArray sheet;

in vec4 frame;
in vec2 axis;
in vec4 color;
in vec4 fine_level;
in vec4 coarse_level;
in vec2 sampling;
out vec4 pixel;

vec4 sample_level(vec4 level, Pair local) {
    vec2 at = vec2(texel_position(local.x, frame.z, level.z), texel_position(local.y, frame.w, level.w));
    at = sampling.y > 0.5 ? vec2(nearest_texel(at.x), nearest_texel(at.y)) : at;
    vec2 texel = vec2(view(0, TARGET_SHEET), view(0, TARGET_SHEET + 1));
    return textureLod(sheet, vec3((level.xy + at + 0.5) * texel, 0.0), 0.0);
}

void main() {
    vec2 offset = gl_FragCoord.xy - frame.xy;
    Uint shape = FEATURES >> SHAPE_SHIFT;
    if (shape <= SHAPE_GLOW && WORD(WORD_ROUND) != 0U) {
        float share = dot(offset, offset) / (frame.z * frame.z);
        pixel = color * (shape == SHAPE_GLOW ? glow_cover(share) : disc_cover(share, frame.z));
    } else {
        Pair local = to_local(pair(offset.x, offset.y * view(0, TARGET_DOWN)), pair(axis.x, axis.y));
        pixel = color * shape_cover(shape, local, pair(frame.z, frame.w));
        if (HAS(FEATURE_SPRITE)) {
            vec4 texels = sample_level(fine_level, local);
            if (sampling.x > 0.001) {
                texels = mix(texels, sample_level(coarse_level, local), sampling.x);
            }
            pixel *= texels;
        }
    }
}
