// Changes where a track stands, for the evaluations that find the way an item has come.
#pragma once

#define LOOK_PLAIN 0
#define LOOK_BACK 1 // at the evaluation's offset, but not across the restart of a cycle
#define LOOK_NEAR 2 // at a place in the present cycle, whether or not the track runs

STRUCT(Look) {
    int kind;
    // With LOOK_NEAR, a stretch of the cycle ends where the track stands, or as early as it can.
    Real span; // its length, as a share of the cycle
    Real back; // how far before its end to look
};

FUNCTION Run move_run(Run run, Mask moves, Real progress) {
    run.progress = choose(moves, progress, run.progress);
    run.phase = choose_word(moves, phase_at(run, progress * run.length), run.phase);
    run.started = either(run.started, moves);
    return run;
}

// A track that jumps when a cycle begins is held at that beginning, and so is one that had not
// started. A formula is instead run on into negative times, which is right whether it jumps or not.
FUNCTION Run look_back(Run run) {
    Wide elapsed = subtract_wide(run.elapsed, run.offset);
    Word cycle = periods_in(elapsed, run.rate).high;
    cycle = choose_word(cycle > run.last_cycle, run.last_cycle, cycle);
    Mask begun = is_not_negative(elapsed);
    Mask waited = unless(unless(begun, run.started), has_flag(run.state, TRACK_TO));
    Mask crossed = unless(both(begun, cycle != run.cycle), has_flag(run.flags, MOTION_SEAMLESS));
    Real cycles = to_real(run.cycle - cycle);
    Mask runs_on = unless(has_flag(run.flags, MOTION_RUNS_ON), waited);
    run = move_run(run, either(waited, crossed),
                   choose(runs_on, run.progress + cycles, unit(cycles)));
    run.cycle = choose_word(either(waited, crossed), cycle, run.cycle);
    run.ranks_as_started = run.started;
    return run;
}

FUNCTION Run look_near(Run run, Look look) {
    Mask returns = both(has_flag(run.flags, MOTION_YOYO), has_flag(run.cycle, 1U));
    Real place = greater(choose(returns, 1.0F - run.progress, run.progress), look.span) - look.back;
    return move_run(run, mask(true), choose(returns, 1.0F - place, place));
}

LARGE_FUNCTION Run look_at(Run run, Look look) {
    if (look.kind == LOOK_BACK) {
        return look_back(run);
    }
    return look_near(run, look);
}

FUNCTION Mask shapes_trail(Run run) {
    return either(either(has_flag(run.properties, 3U), run.launch != 0U),
                  has_flag(run.flags, MOTION_FORMULA | MOTION_TRANSIENT));
}

// For a knot of a trail. A track that has jumped back since, or that has brought the item into
// being, is held where that left it, and is `reborn`. One that has taken over since has not yet.
FUNCTION Run look_along_trail(Run run, INOUT(Mask) reborn) {
    Wide elapsed = subtract_wide(run.elapsed, run.offset);
    Word cycle = periods_in(elapsed, run.rate).high;
    cycle = choose_word(cycle > run.last_cycle, run.last_cycle, cycle);
    Mask begun = is_not_negative(elapsed);
    Mask waited = unless(begun, run.started);
    Mask crossed = unless(both(begun, cycle != run.cycle),
                          has_flag(run.flags, MOTION_SEAMLESS | MOTION_RUNS_ON));
    Mask held = both(shapes_trail(run),
                     either(crossed, both(waited, has_flag(run.flags, MOTION_TRANSIENT))));
    run = move_run(
        run, held,
        choose(is_not_negative(subtract_wide(elapsed, run.elapsed)), real(0.0F), real(1.0F)));
    run.cycle = choose_word(held, cycle, run.cycle);
    run.ranks_as_started = run.started;
    run.state &= choose_word(waited, word(~TRACK_HAS_TAKEN), word(~0U));
    AT(reborn) = held;
    return run;
}
