// Links. Those by index come as spots. The CPU has found both ends of those by distance.
#if ROLE == ROLE_LINKS
VARYING mediump vec4 color;
VARYING vec4 local; // as place_line_corner() gives it; the radius

#if VERTEX
#if NEEDS & NEEDS_FOUND
uniform usampler2DArray links;

// The pointer, which is NO_ITEM, comes before the first item.
End end_at(uint index) {
    uvec4 texel = texelFetch(links, texel_at(WORD(WORD_ENDS) + 1U + index), 0);
    return End(real_of(texel.xy), 0.0, real_of(texel.z), texel.w);
}
#endif

void main() {
    vec4 ends, radius, ink;
#if NEEDS & NEEDS_FOUND
    uint own = WORD(WORD_FIRST) + (vertex >> 2);
    uvec4 link = texelFetch(links, texel_at(own), 0);
    spot_of_link(link, own, end_at(link.x), end_at(link.y), ends, radius, ink);
#else
    ends = spot_texel(own_spot(), 0);
    radius = spot_texel(own_spot(), 1);
    ink = spot_texel(own_spot(), 2);
#endif
    color = ink;
    local = vec4(place_line_corner(make_line(ends.xy, ends.zw, radius.xx, vec2(1.0)), ink.a > 0.0), radius.x);
}
#else
void main() {
    pixel = color * (line_cover(local.xy, local.z, local.w) * (1.0 / INK_SCALE));
}
#endif
#endif
