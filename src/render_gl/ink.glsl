// The colour that an item or a line leaves: premultiplied, times INK_SCALE.
#if VERTEX
vec4 ink_of(uint color, float alpha, uint grain_bits) {
    vec4 ink = vec4(channel_of(color, 0), channel_of(color, 1), channel_of(color, 2), 255.0);
    ink.a = target(TARGET_LIGHT) > 0.0 ? max(max(ink.r, ink.g), ink.b) : ink.a;
    float unit_count = target(TARGET_COUNT_UNIT);
    ink = unit_count > 0.0 ? vec4(255.0) : ink;
#if COARSE
    // Pixels that are not floats would lose a fainter item, so a fair share of such items are drawn
    // at the least alpha, and the others not at all. Colours round at random for the same reason.
    float grain = float(grain_bits) * (1.0 / 4294967296.0);
    float least = target(TARGET_FAINTEST);
    ink *= (alpha < least ? least * step(least * grain + 1e-30, alpha) : alpha) / 255.0;
    ink.rgb += min(ink.rgb, target(TARGET_STEP) * 0.5) * (fract(grain * 159.0) * 2.0 - 1.0);
    if (unit_count > 0.0) {
        ink = vec4(ink.a, step(fract(grain * 159.0) * COUNT_SAMPLES.gba + 1e-30, vec3(alpha))) * unit_count;
    }
    return ink * INK_SCALE;
#else
    return ink * (alpha * (INK_SCALE / 255.0));
#endif
}
#endif
