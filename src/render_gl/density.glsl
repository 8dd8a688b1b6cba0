// Density layers: finding the densest pixel, and colouring the counts.
#if ROLE == ROLE_PEAKS || ROLE == ROLE_TONE
uniform sampler2D pixels, peaks;
VARYING float most;

#if VERTEX
void main() {
    gl_Position = vec4(own_corner() * 2.0 + 1.0, 0.0, 1.0);
    most = target(TARGET_TONE_MOST);
#if ROLE == ROLE_TONE
    for (int i = 0; i < int(target(TARGET_TONE_TILES)); i++) {
        uvec4 bytes = uvec4(texelFetch(peaks, ivec2(i % PEAK_TILES, i / PEAK_TILES), 0) * 255.0 + 0.5);
        most = max(most, real_of(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24));
    }
#endif
}
#else
float count_at(ivec2 at) {
    vec4 counts = texelFetch(pixels, at, 0) / target(TARGET_COUNT_UNIT);
#if COARSE
    // The first channel that has not filled up. It stands for at least what those before it hold.
    float full = target(TARGET_COUNT_MOST);
    vec3 sampled = max(counts.gba * COUNT_SAMPLES.gba, full * COUNT_SAMPLES.rgb);
    return counts.r < full ? counts.r : counts.g < full ? sampled.x : counts.b < full ? sampled.y : sampled.z;
#else
    return counts.r;
#endif
}

#if ROLE == ROLE_PEAKS
// It is written as the bytes of a float, since any GPU can draw those.
void main() {
    ivec2 size = textureSize(pixels, 0);
    ivec2 first = ivec2(gl_FragCoord.xy) * size / PEAK_TILES;
    ivec2 end = (ivec2(gl_FragCoord.xy) + 1) * size / PEAK_TILES;
    float peak = 0.0;
    for (int y = first.y; y < end.y; y++) {
        for (int x = first.x; x < end.x; x++) {
            peak = max(peak, count_at(ivec2(x, y)));
        }
    }
    pixel = vec4(uvec4(bits_of(peak)) >> uvec4(0U, 8U, 16U, 24U) & 255U) / 255.0;
}
#else
// `words` holds the stops of the range.
void main() {
    float count = count_at(ivec2(gl_FragCoord.xy - target_pair(TARGET_CORNER)));
    uint scale = uint(target(TARGET_TONE_SCALE));
    float last = target(TARGET_TONE_LAST);
    float place = unit(scaled_count(scale, count) / scaled_count(scale, most)) * last;
    uint color = mix_colors(WORD(int(place)), WORD(int(min(place + 1.0, last))), fract(place));
    float alpha = channel_of(color, 3) * tone_cover(count, most) * target(TARGET_TONE_OPACITY);
    pixel = vec4(channel_of(color, 0), channel_of(color, 1), channel_of(color, 2), 255.0) * (alpha / 65025.0);
}
#endif
#endif
#endif
