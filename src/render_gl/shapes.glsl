// Shapes, as points or as quads that only have to contain them. Coverage is measured from
// gl_FragCoord, so a driver's snapping of vertices or point sizes does not show.
#if ROLE == ROLE_POINTS || ROLE == ROLE_SHAPES
VARYING mediump vec4 color;
#if NEEDS & NEEDS_ROUND
VARYING vec3 disc; // the centre in gl_FragCoord's terms; the radius
#else
VARYING vec4 frame; // that centre; the half size
VARYING vec2 axis;
#if NEEDS & NEEDS_LENS
VARYING vec4 map; // from an offset on the target to one along the spot's own axes
#endif
#if NEEDS & NEEDS_STROKE
VARYING mediump vec4 stroke; // as `color`
#endif
#endif

#if ROLE == ROLE_POINTS && VERTEX
void main() {
    uint index = item_at(WORD(WORD_FIRST) + vertex);
    Item item = evaluate_to_draw(index == NO_ITEM ? 0U : index);
    Spot spot = place(item);
    color = ink_of(spot.color, spot.alpha, grain_of(index));
    disc = vec3(to_frag_coord(spot.centre), spot.half_size.x);

    // A square of whole pixels, since some GPUs round a point's size. Its centre stays inside, or
    // it may vanish.
    vec2 size = target_pair(TARGET_SIZE);
    vec2 first = roundEven(max(spot.centre - (disc.z + 0.5), 0.0));
    vec2 pixels = roundEven(min(spot.centre + (disc.z + 0.5), size)) - first;
    float side = max(pixels.x, pixels.y);
    vec2 at = min(first + side * 0.5, size - 0.5);
    // Phones run what the position depends on twice. Items that only ever twinkle are soon seen
    // again, so their tracks are left out of it.
    bool twinkles = HAS(FEATURE_TRACKS) && !HAS(FEATURE_FINITE | FEATURE_STOP | FEATURE_SEVERAL);
    bool shown = twinkles ? item.present && min(pixels.x, pixels.y) > 0.0 : spot.alpha > 0.0;
    shown = shown && index != NO_ITEM;
    place_vertex(at, shown);
    gl_PointSize = shown ? max(side, 1.0) : 1.0;
}
#elif VERTEX
void main() {
    vec4 box = spot_texel(own_spot(), 0);
    color = spot_texel(own_spot(), 2);
#if NEEDS & NEEDS_ROUND
    place_corner(box, vec2(1.0, 0.0), true);
    disc = vec3(to_frag_coord(box.xy), box.z);
#else
    axis = spot_texel(own_spot(), 1).xy;
    place_corner(box, axis, true);
    frame = vec4(to_frag_coord(box.xy), box.zw);
#if NEEDS & NEEDS_STROKE
    stroke = vec4(view(VIEW_STROKE_COLOR), view(VIEW_STROKE_COLOR + 1), view(VIEW_STROKE_COLOR + 2), 1.0) * color.a;
    color *= spot_texel(own_spot(), 1).z * (1.0 / 255.0);
#endif
#if NEEDS & NEEDS_LENS
    Lens to_own = local_map(TARGETS_LENS, axis);
    map = vec4(to_own.x, to_own.y);
#endif
#endif
}
#else
void main() {
#if NEEDS & NEEDS_ROUND
    vec2 offset = gl_FragCoord.xy - disc.xy;
    float share = dot(offset, offset) / (disc.z * disc.z);
    float cover = SHAPE == SHAPE_GLOW ? glow_cover(share) : disc_cover(share, disc.z);
#else
    vec2 offset = (gl_FragCoord.xy - frame.xy) * vec2(1.0, target(TARGET_DOWN));
#if NEEDS & NEEDS_LENS
    vec2 local = offset.x * map.xy + offset.y * map.zw;
#else
    vec2 local = to_local(offset, axis);
#endif
    float cover = shape_cover(SHAPE, local, frame.zw);
#endif
#if NEEDS & NEEDS_STROKE
    vec2 covers = stroke_covers(SHAPE, local, frame.zw, vec2(view(VIEW_STROKE_RADIUS), view(VIEW_STROKE_REACH)), view(VIEW_STROKE_COLOR + 3));
    pixel = (color * covers.x + stroke * covers.y) * (1.0 / INK_SCALE);
#if NEEDS & NEEDS_LIGHT
    pixel.a = max(max(pixel.r, pixel.g), pixel.b);
#endif
#else
    pixel = color * (cover * (1.0 / INK_SCALE));
#endif
}
#endif
#endif
