#include "anim/clock.h"

#include "anim/timing.h"

#include <math.h>

bool spg_clock_is_bounded(const spg_clock *clock) {
    return clock->duration > 0 || clock->loops != 1;
}

double spg_clock_cycle_length(const spg_clock *clock) {
    return clock->duration > 0 ? clock->duration : clock->cover;
}

double spg_clock_end(const spg_clock *clock) {
    const double length = spg_clock_cycle_length(clock);
    if (!spg_clock_is_bounded(clock)) {
        return clock->end;
    }
    return length > 0 ? length * clock->loops : 0;
}

// Folds `time` into a cycle, and gives the time at which that cycle, or its pair, began.
static double fold(spg_clock *clock) {
    const double length = spg_clock_cycle_length(clock);
    clock->local = clock->time;
    clock->cycle = 0;
    clock->sense = 1;
    if (!spg_clock_is_bounded(clock) || length <= 0 || clock->time < 0) {
        return 0;
    }
    const double end = spg_clock_end(clock);
    const double time = SPG_MIN(clock->time, end);
    clock->cycle = SPG_MIN(floor(time / length), ceil(clock->loops) - 1);
    const bool back = clock->yoyo && clock->cycle != 2 * floor(clock->cycle / 2);
    const double into = SPG_MAX(time - clock->cycle * length, 0);
    clock->local = back ? length - into : into;
    clock->sense = clock->time > end ? 0 : 1 - 2 * back;
    return (clock->cycle - back) * length;
}

// Frames of 1000 / 60 ms add up to a hair less or more than a second, which must not decide on
// which side of a loop's seam or a track's end the clock stands.
static double settle_on_tick(double time) {
    const double nearest = floor(time * SPG_TICKS_PER_MS + 0.5) / SPG_TICKS_PER_MS;
    return fabs(nearest - time) < 1e-7 ? nearest : time;
}

void spg_clock_follow(spg_clock *clock, const spg_clock *parent) {
    const double speed = clock->paused ? 0 : clock->speed;
    clock->time = settle_on_tick(clock->anchor_time + (parent->local - clock->anchor) * speed);
    clock->rate = parent->rate * parent->sense * speed;
    if (speed < 0 && clock->time <= 0) {
        clock->time = 0;
        clock->rate = SPG_MAX(clock->rate, 0);
    }
    const double cycle_start = fold(clock);
    clock->laps = parent->laps + (clock->yoyo ? 0 : clock->cycle);
    clock->drift = parent->drift * clock->speed * clock->sense;
    clock->pace = parent->pace * clock->declared_speed;
    clock->zero = parent->zero + clock->begun / parent->pace + cycle_start / clock->pace;
    clock->first_zero = parent->first_zero + clock->begun / parent->pace;
    clock->halted = parent->halted || clock->paused;
    clock->jumped |= parent->jumped;
}

void spg_clock_set(spg_clock *clock, const spg_clock *parent, double time, double speed) {
    // A change of speed does not move a start that is still to come.
    clock->anchor_time =
        time < 0 && speed > 0 && clock->speed > 0 ? time / clock->speed * speed : time;
    clock->anchor = parent->local;
    clock->speed = speed;
    if (time <= 0 && speed > 0) {
        clock->begun = parent->local - clock->anchor_time / speed;
    }
    spg_clock_follow(clock, parent);
}

double spg_clock_wait(double position, double rate, double first, double end) {
    if (rate > 0 && position < end) {
        return SPG_MAX(first - position, 0) / rate;
    }
    if (rate < 0 && position >= first) {
        return SPG_MAX(position - end, 0) / -rate;
    }
    return INFINITY;
}
