// The steps that work on every pixel of the target, with one triangle that covers it.
#if ROLE == ROLE_FILL || ROLE == ROLE_RESOLVE
#if VERTEX
void main() {
    gl_Position = vec4(own_corner() * 2.0 + 1.0, 0.0, 1.0);
}
#elif ROLE == ROLE_FILL
void main() {
    pixel = vec4(1.0);
}
#else
uniform sampler2D pixels;

// A pixel whose colour is above its alpha would composite in an undefined way.
void main() {
    pixel = texelFetch(pixels, ivec2(gl_FragCoord.xy - target_pair(TARGET_CORNER)), 0);
    pixel = min(pixel, min(pixel.a, 1.0));
}
#endif
#endif
