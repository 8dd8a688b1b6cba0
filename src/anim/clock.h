// A composition's clock, as a pure function of its parent's.
#pragma once

#include <spangle/base.h>

typedef struct spg_clock {
    // As it was made.
    double start, declared_speed, loops;
    double duration; // 0 for what covers its children
    bool yoyo;
    // As it is played: it showed `anchor_time` when its parent showed `anchor`.
    bool paused;
    double anchor, anchor_time, speed;
    double begun; // its parent's time when it last set out from 0
    // Of its children, in its own time.
    double cover, end;
    // Derived from the above by spg_clock_follow().
    double time;  // counts on through its cycles
    double local; // what its children see
    double cycle;
    double laps;       // changes whenever `local` begins anew, here or further up
    double rate;       // of `time` against the host's, now
    double drift;      // of `local` against the stage's time, whenever it plays
    double sense;      // of `local` against `time`: 1, -1 on the way back, 0 once it has ended
    double pace;       // of `local` against the stage's time, as made
    double zero;       // the stage's time at `local` 0
    double first_zero; // the same in the first cycle, here and further up
    bool halted;       // it or one above it is paused
    bool jumped;       // it or one above it was sought since events were last reported
} spg_clock;

// Whether it has cycles of a set length, and holds still after the last.
bool spg_clock_is_bounded(const spg_clock *clock);
double spg_clock_cycle_length(const spg_clock *clock);

// The `time` at which it has finished; infinite if it never does.
double spg_clock_end(const spg_clock *clock);

void spg_clock_follow(spg_clock *clock, const spg_clock *parent);

// Makes it show `time` now, and go on at `speed`.
void spg_clock_set(spg_clock *clock, const spg_clock *parent, double time, double speed);

// How long a position that moves at `rate` takes to enter a range: 0 inside, infinite if never.
double spg_clock_wait(double position, double rate, double first, double end);
