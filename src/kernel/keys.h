// A channel's value at a phase.
#pragma once

FUNCTION Word mix_values(Word from, Word to, Real fraction, bool is_color) {
    if (is_color) {
        return mix_colors(from, to, fraction);
    }
    return bits_of(real_of(from) + (real_of(to) - real_of(from)) * fraction);
}

LARGE_FUNCTION Word draw_value(Scope scope, Word motion, Word offset, Word number, Word cycle,
                               bool is_color) {
    Texel draw = record(scope, motion + offset);
    Word bits = random_bits(draw.z, number, cycle);
    Mask picks = draw.w != 0U;
    Word choice = motion * 4U + draw.x + multiply_high(bits << 8, draw.w);
    return choose_word(picks, record_word(scope, choose_word(picks, choice, word(0U))),
                       mix_values(draw.x, draw.y, to_real(bits) * (1.0F / 16777216.0F), is_color));
}

// What a key's word stands for, by the low two bits of `kind`.
FUNCTION Word resolve_value(Scope scope, Run run, Word number, Word value, Word kind,
                            bool is_color) {
    Mask in_table = has_flag(kind, KIND_COLUMN);
    Mask drawn = has_flag(kind, KIND_FRESH);
    if (HAS(FEATURE_COLUMNS) && any_lane(in_table)) {
        value = choose_word(in_table, table_word(scope, run, in_table, value), value);
    }
    if (HAS(FEATURE_FRESH) && any_lane(drawn)) {
        Word fresh = draw_value(scope, choose_word(drawn, run.motion, word(0U)),
                                choose_word(drawn, value, word(0U)), number, run.cycle, is_color);
        value = choose_word(drawn, fresh, value);
    }
    return value;
}

// Every smooth easing is a curve, so all of them cost the same: mostly one texel.
FUNCTION Real follow_curve(Scope scope, Word curve, Real fraction) {
    Real within = lesser(fraction, real(0.99999994F)) * to_real(word(CURVE_ROOT));
    Word cells = curve;
    Real eased = fraction;
    Mask open = curve != 0U;
    while (any_lane(open)) {
        Real cell = round_down(within);
        Texel piece = record(scope, choose_word(open, cells + round_to_word(cell), word(0U)));
        Real t = within - cell;
        eased =
            choose(open, real_of(piece.x) + t * (real_of(piece.y) + t * real_of(piece.z)), eased);
        within = t * to_real(word(CURVE_FAN));
        cells = curve + piece.w;
        open = piece.w != 0U;
    }
    return eased;
}

// The margin keeps a fraction that rounding left just short of a step from missing it.
FUNCTION Real follow_steps(Word steps, Real height, Real fraction) {
    Real count = to_real(steps >> 1);
    Real step = lesser(round_down((fraction + 0.000002F) * count), count - 1.0F);
    return choose(steps != 0U, (step + to_real(steps & 1U)) * height, fraction);
}

// `offset` is where the channel lies in the motion. Lanes where it is 0 give 0.
FUNCTION Word sample_channel(Scope scope, Run run, Word offset, Word number, bool is_color) {
    Word motion = choose_word(offset != 0U, run.motion, word(0U));
    Texel channel = record(scope, motion + offset);
    Word first = motion + (channel.x & (CHANNEL_LONG - 1U));
    Mask detailed = has_flag(run.flags, MOTION_DETAIL);
    Word index = 3U - count_of(below(run.phase, channel.y)) -
                 count_of(below(run.phase, channel.z)) - count_of(below(run.phase, channel.w));
    if (HAS(FEATURE_LONG)) {
        Mask searched = has_flag(channel.x, CHANNEL_LONG);
        index = choose_word(searched, word(0U), index);
        for (Word step = choose_word(searched, channel.z, word(0U)); any_lane(step != 0U);
             step >>= 1) {
            Word probe = choose_word(below(index + step, channel.y), index + step, index);
            Word begins =
                record_word(scope, (first + probe + choose_word(detailed, probe, word(0U))) * 4U);
            index = choose_word(below(run.phase, begins), index, probe);
        }
    }
    index = choose_word(run.started, index, word(0U));
    Word address = first + index + choose_word(detailed, index, word(0U));
    Texel segment = record(scope, address);
    Real fraction = unit(to_real(run.phase - segment.x) * real_of(segment.y));
    if (HAS(FEATURE_CURVES | FEATURE_STEPS | FEATURE_COLUMNS | FEATURE_FRESH) &&
        any_lane(detailed)) {
        Texel detail = record(scope, choose_word(detailed, address + 1U, word(0U)));
        if (HAS(FEATURE_CURVES)) {
            fraction = follow_curve(scope, detail.x, fraction);
        }
        if (HAS(FEATURE_STEPS)) {
            // A yoyo that has come back rests before a jump at its start, as in CSS.
            Mask steps = either(run.running, run.phase != 0U);
            fraction =
                follow_steps(choose_word(steps, detail.z, word(0U)), real_of(detail.w), fraction);
        }
        segment.z = resolve_value(scope, run, number, segment.z, detail.y, is_color);
        segment.w = resolve_value(scope, run, number, segment.w, detail.y >> 2, is_color);
    }
    return mix_values(segment.z, segment.w, fraction, is_color);
}

// How far a throw under gravity and linear drag has come, in closed form.
FUNCTION Pair sample_launch(Scope scope, Run run, Word number) {
    Word offset = run.extras >> 4;
    Word address = choose_word(offset != 0U, run.motion + offset, word(0U));
    Texel given = record(scope, address);
    Texel detail = record(scope, address + 1U);
    Pair heading =
        direction_of(real_of(resolve_value(scope, run, number, given.x, detail.x, false)));
    Real speed = real_of(resolve_value(scope, run, number, given.y, detail.x >> 2, false));
    Real gravity = real_of(resolve_value(scope, run, number, given.z, detail.x >> 4, false));
    Real drag = real_of(resolve_value(scope, run, number, given.w, detail.x >> 6, false));
    Real seconds = choose(run.started, to_real(run.phase) * real_of(detail.y), real(0.0F));
    Real x = drag * seconds;
    Real large = greater(x, real(0.5F));
    Real lost = (1.0F - decay(large)) / large;
    Real fallen = choose(x < 0.5F, decay_remainder(x), (1.0F - lost) / large);
    Real flown = choose(x < 0.5F, 1.0F - x * fallen, lost) * seconds * speed;
    return pair(heading.x * flown, heading.y * flown + gravity * seconds * seconds * fallen);
}
