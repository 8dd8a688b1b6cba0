// What a formula track reads from an item, and how its results change the item. The operations in
// between are run by eval/formula_lanes.h on the CPU, and printed by render_gl/print.c for GL.
#pragma once

// A missing number hides the item, and counts as 0.
FUNCTION Real known(INOUT(Evaluation) state, Mask acts, Word bits) {
    Mask finite = is_finite(real_of(bits));
    AT(state).item.present = unless(AT(state).item.present, unless(acts, finite));
    return choose(finite, real_of(bits), real(0.0F));
}

// The phase is rounded, so a time that is within rounding of a whole millisecond is that one.
FUNCTION Real time_in_cycle(Run run, Real duration) {
    Real time = run.progress * (run.length * duration);
    Real whole = round_down(time + 0.5F);
    Real slack = time * 2.4e-7F + run.length * duration * 4e-9F;
    return choose(magnitude(time - whole) <= slack, whole, time);
}

// `address` is that of the formula's record, which is the same in all lanes.
FUNCTION Real formula_input(Scope scope, INOUT(Evaluation) state, Word address, Mask acts,
                            int which) {
    if (which < PROPERTY_COUNT) {
        return known(state, acts, AT(state).item.values[which % PROPERTY_COUNT]);
    }
    Texel counts = record(scope, address + 1U);
    switch (which) {
    case INPUT_TIME:
        return time_in_cycle(AT(state).formula, real_of(counts.x));
    case INPUT_PROGRESS:
        return eased_progress(scope, AT(state).formula, record(scope, address + 2U));
    case INPUT_CYCLE:
        return to_real(AT(state).formula.cycle);
    case INPUT_INDEX:
        return to_real(
            track_word(scope, AT(state).formula, both(acts, counts.z != NO_ITEM), counts.z));
    case INPUT_TOTAL:
        return to_real(counts.y);
    case INPUT_IDENTITY:
        return real_of(IDENTITY_BITS(AT(state).number, counts.w));
    default:
        return view(scope, VIEW_STAGE + ((which - INPUT_STAGE) & 3));
    }
}

// An entry of its `let` that differs between items, from the word and the kind of a key's value.
FUNCTION Real formula_value(Scope scope, INOUT(Evaluation) state, Mask acts, Word value,
                            Word kind) {
    return known(state, acts,
                 resolve_word(scope, AT(state).formula, AT(state).number, value,
                              choose_word(acts, kind, word(KIND_CONSTANT)), false));
}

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

FUNCTION void apply_result(Scope scope, INOUT(Evaluation) state, Word address, Mask acts,
                           int property, Real result) {
    Texel head = record(scope, address);
    Number old = value_of(scope, REF(AT(state).item), property);
    Number value = number_of(bits_of(result), word(0U));
    if (property == PROPERTY_COLOR) {
        value.bits = formula_color(scope, address * 4U + (head.w >> 16), head.w & 0xffffU, result);
    }
    Word mode = choose_word(has_flag(head.z, 1U << property), word(MOTION_ADD),
                            AT(state).formula.flags & (MOTION_ADD | MOTION_MULTIPLY));
    if (any_lane(both(acts, mode != 0U))) {
        value = combine(scope, mode, property, old, value);
    }
    set_value(scope, REF(AT(state).item), property, choose_number(acts, value, old));
}
