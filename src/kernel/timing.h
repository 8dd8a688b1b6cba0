// Where a track stands for an item: from its clock's time to a cycle and a phase.
#pragma once

STRUCT(Run) {
    Word motion;     // its address
    Word flags;      // the motion's
    Word state;      // the track's flags
    Word properties; // a bit for each that it animates
    Word released;   // and for each of those that shows this item's base value instead
    Word launch;     // where that lies in the motion, or 0
    Word row;        // the address of this item's word in the track's first column
    Word stride;
    Word cycle;
    Word phase;
    Wide elapsed;
    Wide began; // on the stage's clock
    Mask started;
    Mask ranks_as_started; // the same, unless kernel/look.h has moved it
    Mask running;
    Mask untimed; // its start or its speed is a missing number
    // These are there only for the features and styles that need them.
    Real progress; // through its cycle, from 0 to 1
    Real length;   // this item's duration as a multiple of the motion's
    Word rest;     // the phase at which the motion's pause begins
    Word last_cycle;
    Wide rate;
    Wide start;
    Wide offset; // by which `elapsed` was shifted, on its own clock
};

// Lanes that do not want it read a word that is always there.
FUNCTION Word track_word(Scope scope, Run run, Mask wanted, Word column) {
    return record_word(scope, choose_word(wanted, run.row + column * run.stride, word(0U)));
}

FUNCTION Wide track_wide(Scope scope, Run run, Uint flag, Uint column, Wide otherwise) {
    Mask wanted = has_flag(run.flags, flag);
    Wide own = wide(track_word(scope, run, wanted, word(column)),
                    track_word(scope, run, wanted, word(column + 1U)));
    return choose_wide(wanted, own, otherwise);
}

// The middle 64 bits of the product: whole periods in the high word, and the phase in the low.
// Integers keep it as exact after a month as in the first cycle.
FUNCTION Wide periods_in(Wide elapsed, Wide rate) {
    Wide periods = wide(multiply_high(elapsed.low, rate.low), elapsed.high * rate.high);
    periods =
        add_wide(periods, wide(elapsed.low * rate.high, multiply_high(elapsed.low, rate.high)));
    periods =
        add_wide(periods, wide(elapsed.high * rate.low, multiply_high(elapsed.high, rate.low)));
    return wide(periods.low >> 2, periods.high);
}

// Exact for a factor of 1, which is what most clocks have.
FUNCTION Wide scale_time(Wide time, Real factor) {
    return choose_wide(factor == 1.0F, time, scale_wide(time, factor));
}

// A texel of the header of a track's motion, which lies at `motion`. A dialect may have it nearer.
#ifndef motion_texel
#define motion_texel(scope, track, motion, texel) record(scope, (motion) + (texel))
#endif

FUNCTION Word motion_flags_of(Scope scope, Word track) {
    return motion_texel(scope, track, track_texel(scope, track * 2U).x, 0U).z;
}

// The phase at a share of the motion's duration. The margin lets a key's own time reach it.
FUNCTION Word phase_at(Run run, Real share) {
    return choose_word(share < 0.9999995F, to_word(unit(share * 1.0000004F) * to_real(run.rest)),
                       run.rest);
}

// The texels are those of an spg_track_record, an spg_motion_record and an spg_clock_record.
FUNCTION Run run_track(Scope scope, Word track, Word index, Wide offset) {
    Texel header = track_texel(scope, track * 2U);
    Texel columns = header;
    Texel pace = motion_texel(scope, track, header.x, 0U);
    Texel span = motion_texel(scope, track, header.x, 1U);
    if (HAS(FEATURE_COLUMNS | FEATURE_ITEM_START | FEATURE_STOP)) {
        columns = track_texel(scope, track * 2U + 1U);
    }
    Run run;
    run.motion = header.x;
    Wide start = wide(header.y, header.z);
    run.state = header.w;
    run.row = columns.x + index;
    run.stride = columns.y;
    Wide stop = wide(columns.z, columns.w);
    Wide rate = wide(pace.x, pace.y);
    run.flags = pace.z;
    Word rest = pace.w;
    Wide end = wide(span.y, span.x); // a phase and a cycle
    run.launch = span.z;
    run.properties = span.w;

    run.released = word(0U);
    if (HAS(FEATURE_RELEASE)) {
        run.released = track_word(scope, run, has_flag(run.state, TRACK_HAS_RELEASED),
                                  word(TRACK_COLUMN_RELEASED));
    }
    run.untimed = mask(false);
    if (HAS(FEATURE_ITEM_START)) {
        Wide own = track_wide(scope, run, MOTION_ITEM_START, TRACK_COLUMN_START, start);
        run.untimed = HAS(FEATURE_GAPS) ? own.high == MISSING_START : run.untimed;
        start = choose_wide(run.untimed, start, own);
    }
    if (HAS(FEATURE_ITEM_RATE)) {
        rate = track_wide(scope, run, MOTION_ITEM_RATE, TRACK_COLUMN_RATE, rate);
    }
    run.rest = rest;
    run.length = real(1.0F);
    Mask own_duration = has_flag(run.flags, MOTION_ITEM_DURATION);
    if (HAS(FEATURE_ITEM_DURATION)) { // such a motion has no pause of its own
        Wide own = track_wide(scope, run, MOTION_ITEM_DURATION, TRACK_COLUMN_LENGTH,
                              wide(bits_of(run.length), rest));
        run.length = real_of(own.low);
        rest = own.high;
        end.low = choose_word(both(own_duration, end.low != PHASE_NEVER),
                              multiply_high(end.low << 1, rest << 1), end.low);
    }
    Wide now = wide(stage_time(scope, 0), stage_time(scope, 1));
    bool shifted = any_lane((offset.low | offset.high) != 0U);
    run.began = start;
    if (HAS(FEATURE_CLOCKS)) {
        Word clock = (run.state >> TRACK_CLOCK_SHIFT) * 2U;
        Texel times = clock_texel(scope, clock);
        now = choose_wide(clock != 0U, wide(times.x, times.y), now);
        if (HAS(FEATURE_SEVERAL)) {
            Real slowness = real_of(clock_texel(scope, clock + 1U).x);
            run.began = add_wide(wide(times.z, times.w), scale_time(start, slowness));
        }
        if (shifted) {
            offset = scale_time(offset, real_of(clock_texel(scope, clock + 1U).y));
        }
    }
    if (shifted) {
        now = add_wide(now, offset);
    }
    run.elapsed = subtract_wide(now, start);
    run.started = is_not_negative(run.elapsed);
    Wide at = periods_in(run.elapsed, rate);

    if (HAS(FEATURE_STOP)) {
        Mask stopped = has_flag(run.state, TRACK_STOPPED);
        Wide allowed = subtract_wide(stop, start);
        Word last = periods_in(allowed, rate).high;
        end = choose_wide(both(stopped, last < end.high), wide(rest, last), end);
        run.started = unless(run.started, unless(stopped, is_not_negative(allowed)));
    }
    Mask over = mask(false);
    if (HAS(FEATURE_FINITE | FEATURE_STOP)) {
        // The count of periods wraps at 2^32, long after a float shows it to be past any end.
        Mask wrapped = both(to_real(run.elapsed.high) * to_real(rate.high) > 1073741824.0F,
                            end.high != CYCLE_NEVER);
        over = either(either(at.high > end.high, wrapped),
                      unless(at.high == end.high, below(at.low, end.low)));
        at = choose_wide(over, end, at);
    }
    Mask in_cycle = below(at.low, rest);
    run.running = unless(both(run.started, in_cycle), over);
    run.cycle = choose_word(run.started, at.high, word(0U));
    run.phase = choose_word(in_cycle, at.low, rest);
    if (HAS(FEATURE_YOYO)) {
        // Phases are rounded so that a key's own time reaches it. Backwards that takes a nudge.
        Word back = rest - run.phase + count_of(both(run.running, below(word(1U), run.phase))) * 2U;
        run.phase = choose_word(both(has_flag(run.flags, MOTION_YOYO), has_flag(at.high, 1U)), back,
                                run.phase);
    }
    run.ranks_as_started = run.started;
    run.last_cycle = end.high;
    run.rate = rate;
    run.start = start;
    run.offset = offset;
    run.progress = real(0.0F);
    if (HAS(FEATURE_FORMULA | FEATURE_SPANS | FEATURE_ITEM_DURATION) ||
        SHOWS(STYLE_ORIENT | STYLE_STRETCH | STYLE_TRAIL)) {
        Real share = choose(below(run.phase, rest), to_real(run.phase) / to_real(rest), real(1.0F));
        run.progress = choose(run.started, share, run.progress);
    }
    if (HAS(FEATURE_ITEM_DURATION)) {
        run.phase = choose_word(own_duration, phase_at(run, run.progress * run.length), run.phase);
    }
    return run;
}
