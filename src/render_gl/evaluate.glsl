// The evaluate step: a vertex an item, link or knot, whose spot is kept by transform feedback. It is
// not done in a fragment shader, where Adreno's drivers cut the members of structs to 16 bits.
#if ROLE == ROLE_EVALUATE
#if VERTEX
out vec4 box, turn, ink;

void main() {
    uint own = WORD(WORD_FIRST) + vertex;
#if NEEDS & NEEDS_KNOTS
    // A phone divides slowly, and the exponent of a power of two is its logarithm.
    uint shift = (bits_of(view(VIEW_TRAIL_KNOTS)) >> 23) - 127U;
    uint index = own >> shift;
    float age = age_of_knot(index, own - (index << shift));
    Item item = evaluate(index, offset_of_age(age));
    End end = end_of(item);
    uint mark = mark_of_knot(item, end);
    box = mark == 0U ? vec4(0.0) : vec4(end.at, age, float(mark));
    turn = vec4(end.radius);
    ink = ink_of(end.color, end.alpha, grain_of(index));
#elif NEEDS & NEEDS_LINKS
    uvec4 link = record(own);
    // As a loop, the kernel is compiled once.
    End from, to = End(vec2(0.0), 0.0, 0.0, 0U);
    for (int i = 0; i < 2; i++) {
        from = to;
        to = end_of(evaluate(i == 0 ? link.x : link.y, wide(0U, 0U)));
    }
    spot_of_link(link, own, from, to, box, turn, ink);
#else
    uint index = item_at(own);
    Spot spot = place(evaluate_to_draw(index == NO_ITEM ? 0U : index));
    float share = spot.level < LEVEL_SHARP ? float(spot.level & 127U) / 128.0 : -1.0;
    box = spot.alpha > 0.0 && index != NO_ITEM ? vec4(spot.centre, spot.half_size) : vec4(0.0);
    turn = vec4(spot.axis, float((spot.level << 1) >> (LEVEL_SHIFT + 1)), share);
    ink = ink_of(spot.color, spot.alpha, grain_of(index));
#endif
    gl_Position = vec4(0.0);
    gl_PointSize = 1.0;
}
#else
void main() {
    pixel = vec4(0.0);
}
#endif
#endif
