// A channel's value at a phase.
#pragma once

FUNCTION bool is_precise(Scope scope, int property) {
    return SHOWS(STYLE_PRECISE) && property <= PROPERTY_Y;
}

FUNCTION Word missing_value(int property) {
    return word(property == PROPERTY_COLOR ? MISSING_COLOR : 0x7fc00000U);
}

FUNCTION Mask is_missing(Word value, int property) {
    return property == PROPERTY_COLOR ? value == MISSING_COLOR
                                      : unless(mask(true), is_finite(real_of(value)));
}

FUNCTION Word mix_words(Word from, Word to, Real fraction, bool is_color) {
    if (is_color) {
        return mix_colors(from, to, fraction);
    }
    return bits_of(real_of(from) + (real_of(to) - real_of(from)) * fraction);
}

// A missing value is needed everywhere but at the other end. The margin allows for the rounding of
// phases.
FUNCTION Number mix_values(Scope scope, Number from, Number to, Real fraction, int property) {
    Number mixed;
    if (is_precise(scope, property)) {
        mixed = mix_numbers(from, to, fraction);
    } else {
        mixed = number_of(mix_words(from.bits, to.bits, fraction, property == PROPERTY_COLOR),
                          word(0U));
    }
    if (HAS(FEATURE_GAPS)) {
        Number known = choose_number(magnitude(fraction - 1.0F) < 0.00001F, to,
                                     number_of(missing_value(property), word(0U)));
        known = choose_number(magnitude(fraction) < 0.00001F, from, known);
        mixed = choose_number(
            either(is_missing(from.bits, property), is_missing(to.bits, property)), known, mixed);
    }
    return mixed;
}

// The value that the spg_fresh_record at `offset` gives an item in a cycle: the two ends of a range
// and a fraction, or a pick's choice as both ends.
STRUCT(Roll) {
    Word from;
    Word to;
    Real fraction;
};

LARGE_FUNCTION Roll roll(Scope scope, Word motion, Word offset, Word number, Word cycle) {
    Texel fresh = record(scope, motion + offset);
    Word bits = random_bits(fresh.z, number, cycle);
    Mask picks = fresh.w != 0U;
    Word address = motion * 4U + fresh.x + multiply_high(bits << 8, fresh.w);
    Word choice = record_word(scope, choose_word(picks, address, word(0U)));
    Roll result;
    result.from = choose_word(picks, choice, fresh.x);
    result.to = choose_word(picks, choice, fresh.y);
    result.fraction = choose(picks, real(0.0F), to_real(bits) * (1.0F / 16777216.0F));
    return result;
}

FUNCTION Roll roll_for(Scope scope, Run run, Mask wanted, Word offset, Word number) {
    return roll(LENT(scope), choose_word(wanted, run.motion, word(0U)),
                choose_word(wanted, offset, word(0U)), number, run.cycle);
}

// What a key's word stands for, by the low two bits of `kind`.
FUNCTION Word resolve_word(Scope scope, Run run, Word number, Word value, Word kind,
                           bool is_color) {
    Mask in_column = has_flag(kind, KIND_COLUMN);
    Mask fresh = has_flag(kind, KIND_FRESH);
    if (HAS(FEATURE_COLUMNS) && any_lane(in_column)) {
        value = choose_word(in_column, track_word(scope, run, in_column, value), value);
    }
    if (HAS(FEATURE_FRESH) && any_lane(fresh)) {
        Roll rolled = roll_for(scope, run, fresh, value, number);
        value =
            choose_word(fresh, mix_words(rolled.from, rolled.to, rolled.fraction, is_color), value);
    }
    return value;
}

// The same for a position. In the lanes of `refined`, its remainder is a word of the same kind.
FUNCTION Number resolve_number(Scope scope, Run run, Word number, Number value, Word kind,
                               Mask refined) {
    Word bits = resolve_word(scope, run, number, value.bits, kind, false);
    Mask in_column = both(refined, has_flag(kind, KIND_COLUMN));
    Mask fresh = both(refined, has_flag(kind, KIND_FRESH));
    Number result =
        number_of(bits, choose_word(in_column, track_word(scope, run, in_column, value.remainder),
                                    value.remainder));
    if (HAS(FEATURE_FRESH) && any_lane(fresh)) {
        Roll high = roll_for(scope, run, fresh, value.bits, number);
        Roll low = roll_for(scope, run, fresh, value.remainder, number);
        result = choose_number(
            fresh,
            mix_numbers(number_of(high.from, low.from), number_of(high.to, low.to), high.fraction),
            result);
    }
    return result;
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

// A track's progress under the ease of an spg_ease_record. With none it may lie outside 0 to 1.
FUNCTION Real eased_progress(Scope scope, Run run, Texel ease) {
    Real eased = unit(run.progress);
    if (HAS(FEATURE_CURVES)) {
        eased = follow_curve(scope, ease.x, eased);
    }
    if (HAS(FEATURE_STEPS)) {
        Mask steps = either(run.running, run.progress > 0.0F);
        eased = follow_steps(choose_word(steps, ease.y, word(0U)), real_of(ease.z), eased);
    }
    return choose((ease.x | ease.y) == 0U, run.progress,
                  choose(run.progress < 1.0F, eased, real(1.0F)));
}

// How far an arc takes one of x and y off the straight line: a parabola, by the other's way.
FUNCTION Real bend(Scope scope, Run run, Texel arc, Word number, Real fraction, int property) {
    Real share = real_of(resolve_word(scope, run, number, arc.x, arc.w, false));
    Real way = real_of(resolve_word(scope, run, number, arc.z, arc.w >> 2 * KIND_BITS, false)) -
               real_of(resolve_word(scope, run, number, arc.y, arc.w >> KIND_BITS, false));
    return (property == PROPERTY_X ? 4.0F : -4.0F) * fraction * (1.0F - fraction) * share * way;
}

// `offset` is where the channel lies in the motion. Lanes where it is 0 give 0.
FUNCTION Number sample_channel(Scope scope, Run run, Word offset, Word number, int property) {
    Word motion = choose_word(offset != 0U, run.motion, word(0U));
    Texel channel = record(scope, motion + offset);
    Word first = motion + (channel.x & (CHANNEL_LONG - 1U));
    Mask detailed = both(offset != 0U, has_flag(run.flags, MOTION_DETAIL));
    Word span = word(0U);
    if (HAS(FEATURE_SPANS)) {
        Mask spans = both(has_flag(channel.x, CHANNEL_LONG), channel.w != 0U);
        span = choose_word(spans, motion + channel.w, span);
        if (any_lane(spans)) {
            Real progress = eased_progress(scope, run, record(scope, span));
            run.phase = choose_word(spans, phase_at(run, progress), run.phase);
        }
    }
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
    Word kinds = word(0U);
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
        kinds = detail.y;
    }
    Number from = number_of(segment.z, word(0U));
    Number to = number_of(segment.w, word(0U));
    if (is_precise(scope, property)) {
        Mask refined = has_flag(channel.x, CHANNEL_PRECISE);
        Texel remainders = record(scope, choose_word(refined, first - 1U - index, word(0U)));
        from =
            resolve_number(scope, run, number, number_of(from.bits, remainders.x), kinds, refined);
        to = resolve_number(scope, run, number, number_of(to.bits, remainders.y),
                            kinds >> KIND_BITS, refined);
    } else if (HAS(FEATURE_COLUMNS | FEATURE_FRESH)) {
        from.bits = resolve_word(scope, run, number, from.bits, kinds, property == PROPERTY_COLOR);
        to.bits = resolve_word(scope, run, number, to.bits, kinds >> KIND_BITS,
                               property == PROPERTY_COLOR);
    }
    Number value = mix_values(scope, from, to, fraction, property);
    if (HAS(FEATURE_ARC) && property <= PROPERTY_Y) {
        Real aside = bend(scope, run, record(scope, span + 1U), number, fraction, property);
        aside = choose(index == 1U, aside, real(0.0F));
        if (is_precise(scope, property)) {
            value = shift_number(value, aside);
        } else {
            value.bits = bits_of(real_of(value.bits) + aside);
        }
    }
    if (HAS(FEATURE_GAPS)) {
        value.bits = choose_word(run.untimed, missing_value(property), value.bits);
    }
    return value;
}

// How far a throw under gravity and linear drag has come, in closed form. `carried` is added to its
// velocity.
FUNCTION Pair sample_launch(Scope scope, Run run, Word number, Pair carried) {
    Word address = choose_word(run.launch != 0U, run.motion + run.launch, word(0U));
    Texel given = record(scope, address);
    Texel detail = record(scope, address + 1U);
    Real angle = real_of(resolve_word(scope, run, number, given.x, detail.x, false));
    Pair heading = direction_of(angle);
    Real speed = real_of(resolve_word(scope, run, number, given.y, detail.x >> KIND_BITS, false));
    Real gravity =
        real_of(resolve_word(scope, run, number, given.z, detail.x >> 2 * KIND_BITS, false));
    Real drag =
        real_of(resolve_word(scope, run, number, given.w, detail.x >> 3 * KIND_BITS, false));
    Real seconds = choose(run.started, to_real(run.phase) * real_of(detail.y), real(0.0F));
    if (HAS(FEATURE_ITEM_DURATION)) { // an item may fly for longer than the motion's phases go
        seconds = choose(has_flag(run.flags, MOTION_ITEM_DURATION),
                         run.progress * run.length * 1073741824.0F * real_of(detail.y), seconds);
    }
    Real x = drag * seconds;
    Real large = greater(x, real(0.5F));
    Real lost = (1.0F - decay(large)) / large;
    Real fallen = choose(x < 0.5F, decay_remainder(x), (1.0F - lost) / large);
    Real coasted = choose(x < 0.5F, 1.0F - x * fallen, lost) * seconds;
    Real flown = coasted * speed;
    if (HAS(FEATURE_GAPS)) { // the others carry a missing number through by themselves
        Mask lacks = either(run.untimed, either(is_missing(bits_of(drag), PROPERTY_X),
                                                is_missing(bits_of(angle), PROPERTY_X)));
        flown = choose(both(run.launch != 0U, lacks), real_of(missing_value(PROPERTY_X)), flown);
    }
    Pair flight = pair(heading.x * flown, heading.y * flown + gravity * seconds * seconds * fallen);
    if (HAS(FEATURE_SOURCE)) {
        flight = pair(flight.x + carried.x * coasted, flight.y + carried.y * coasted);
    }
    return flight;
}
