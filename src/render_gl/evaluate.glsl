// The evaluate step: a vertex an item, whose spot is kept by transform feedback. It is not done in
// a fragment shader, where Adreno's drivers cut the members of structs to 16 bits.
#if ROLE == ROLE_EVALUATE && (NEEDS & (NEEDS_LINKS | NEEDS_KNOTS)) == 0
#if VERTEX
out vec4 box, turn, ink;

void main() {
    uint index = item_at(WORD(WORD_FIRST) + vertex);
    Spot spot = place(0, evaluate_to_draw(0, index == NO_ITEM ? 0U : index));
    ink = ink_of(spot, index);
    box = spot.alpha > 0.0 && index != NO_ITEM ? vec4(spot.centre, spot.half_size) : vec4(0.0);
    float share = spot.level < LEVEL_SHARP ? float(spot.level & 127U) / 128.0 : -1.0;
    turn = vec4(spot.axis, float((spot.level << 1) >> (LEVEL_SHIFT + 1)), share);
    gl_Position = vec4(0.0);
    gl_PointSize = 1.0;
}
#else
void main() {
    pixel = vec4(0.0);
}
#endif
#endif
