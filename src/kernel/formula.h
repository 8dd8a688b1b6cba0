// What a formula track reads from an item, and how its results change the item. The operations in
// between are run by eval/formula_lanes.h on the CPU, and printed by render_gl/print.c for GL.
#pragma once

// A missing number counts as 0, and clears `whole`.
FUNCTION Real known(INOUT(Mask) whole, Word bits) {
    Mask finite = is_finite(real_of(bits));
    AT(whole) = both(AT(whole), finite);
    return choose(finite, real_of(bits), real(0.0F));
}

// The phase is rounded, so a time that is within rounding of a whole millisecond is that one.
FUNCTION Real time_in_cycle(Run run, Real duration) {
    Real time = run.progress * (run.length * duration);
    Real whole = round_down(time + 0.5F);
    Real slack = time * 2.4e-7F + run.length * duration * 4e-9F;
    return choose(magnitude(time - whole) <= slack, whole, time);
}

// The inputs that are neither properties nor the stage's, with the second and third texels of the
// track's spg_formula_record. They are macros so that a shader has only those that it reads.
#define READ_TIME(run, counts) time_in_cycle(run, real_of((counts).x))
#define READ_PROGRESS(run, ease) eased_progress(scope, run, ease)
#define READ_CYCLE(run) to_real((run).cycle)
#define READ_INDEX(run, acts, counts)                                                              \
    to_real(track_word(scope, run, both(acts, (counts).z != NO_ITEM), (counts).z))
#define READ_TOTAL(counts) to_real((counts).y)
#define READ_IDENTITY(number, counts) real_of(IDENTITY_BITS(number, (counts).w))

// With no colours, the result is a number 0xRRGGBB.
FUNCTION Word formula_color(Scope scope, Word colors, Word count, Real result) {
    if (any_lane(count != 0U)) {
        Real place = unit(result) * to_real(count - 1U);
        Word stop = round_to_word(round_down(place));
        Word next = stop + count_of(below(stop + 1U, count));
        return mix_colors(record_word(scope, colors + stop), record_word(scope, colors + next),
                          place - round_down(place));
    }
    Word tint = to_word(limit(result, real(0.0F), real(16777215.0F)));
    return 0xff000000U | (tint & 255U) << 16 | (tint & 0xff00U) | tint >> 16;
}

// What a result makes of a property. `head` is the first texel of the record at `address`, and
// `flags` are its motion's; all three are the same in every lane.
FUNCTION Number result_value(Scope scope, Word address, Texel head, Word flags, int property,
                             Number old, Real result) {
    Number value = number_of(bits_of(result), word(0U));
    if (property == PROPERTY_COLOR) {
        value.bits = formula_color(scope, address * 4U + (head.w >> 16), head.w & 0xffffU, result);
    }
    Word mode = choose_word(has_flag(head.z, 1U << property), word(MOTION_ADD),
                            flags & (MOTION_ADD | MOTION_MULTIPLY));
    if (any_lane(mode != 0U)) {
        value = combine(scope, mode, property, old, value);
    }
    return value;
}
