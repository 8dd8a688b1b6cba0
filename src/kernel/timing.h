// Where a track stands for an item: from its clock's time to a cycle and a phase.
#pragma once

STRUCT(Run) {
    Word motion;   // its address
    Word flags;    // the motion's
    Word state;    // the track's flags
    Word channels; // where the channels lie, but for the colour's
    Word extras;   // where the colour's channel and the launch lie
    Word row;      // the address of this item's word in the table's first column
    Word stride;
    Word cycle;
    Word phase;
    Wide elapsed;
    Wide began; // on the stage's clock
    Mask started;
    Mask running;
};

// Lanes that do not want it read a word that is always there.
FUNCTION Word table_word(Scope scope, Run run, Mask wanted, Word column) {
    return record_word(scope, choose_word(wanted, run.row + column * run.stride, word(0U)));
}

FUNCTION Wide table_wide(Scope scope, Run run, Uint flag, Uint column, Wide otherwise) {
    Mask wanted = has_flag(run.flags, flag);
    Wide own = wide(table_word(scope, run, wanted, word(column)),
                    table_word(scope, run, wanted, word(column + 1U)));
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

FUNCTION Run run_track(Scope scope, Word track, Word index) {
    Texel header = track_texel(scope, track * 2U);
    Texel place = header;
    Texel pace = record(scope, header.x);
    Texel span = record(scope, header.x + 1U);
    if (HAS(FEATURE_COLUMNS | FEATURE_ITEM_START | FEATURE_STOP)) {
        place = track_texel(scope, track * 2U + 1U);
    }
    Run run;
    run.motion = header.x;
    run.flags = pace.z;
    run.state = header.w;
    run.channels = span.w;
    run.extras = span.z;
    run.row = place.x + index;
    run.stride = place.y;

    Wide start = wide(header.y, header.z);
    Wide rate = wide(pace.x, pace.y);
    if (HAS(FEATURE_ITEM_START)) {
        start = table_wide(scope, run, MOTION_ITEM_START, 0U, start);
    }
    if (HAS(FEATURE_ITEM_RATE)) {
        rate = table_wide(scope, run, MOTION_ITEM_RATE, 2U, rate);
    }
    Wide now = wide(stage_time(scope, 0), stage_time(scope, 1));
    run.began = start;
    if (HAS(FEATURE_CLOCKS)) {
        Word clock = (header.w >> 8) * 2U;
        Texel times = clock_texel(scope, clock);
        now = choose_wide(clock != 0U, wide(times.x, times.y), now);
        if (HAS(FEATURE_SEVERAL)) {
            Real slowness = real_of(clock_texel(scope, clock + 1U).x);
            run.began = add_wide(wide(times.z, times.w),
                                 choose_wide(slowness == 1.0F, start, scale_wide(start, slowness)));
        }
    }
    run.elapsed = subtract_wide(time_in_view(scope, now), start);
    run.started = is_not_negative(run.elapsed);
    Wide at = periods_in(run.elapsed, rate);

    Wide end = wide(span.y, span.x);
    if (HAS(FEATURE_STOP)) {
        Mask stopped = has_flag(header.w, TRACK_STOPPED);
        Wide allowed = subtract_wide(wide(place.z, place.w), start);
        Word last = periods_in(allowed, rate).high;
        end = choose_wide(both(stopped, last < end.high), wide(pace.w, last), end);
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
    Mask in_cycle = below(at.low, pace.w);
    run.running = unless(both(run.started, in_cycle), over);
    run.cycle = choose_word(run.started, at.high, word(0U));
    run.phase = choose_word(in_cycle, at.low, pace.w);
    if (HAS(FEATURE_YOYO)) {
        // Phases are rounded so that a key's own time reaches it. Backwards that takes a nudge.
        Word back =
            pace.w - run.phase + count_of(both(run.running, below(word(1U), run.phase))) * 2U;
        run.phase = choose_word(both(has_flag(run.flags, MOTION_YOYO), has_flag(at.high, 1U)), back,
                                run.phase);
    }
    return run;
}
