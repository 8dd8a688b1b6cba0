// A track's timing: checked, and worked out for each of its items.
#pragma once

#include <spangle/track.h>

#include "anim/feed.h"

// Whole numbers of ticks make microseconds, and the frames of 24, 30, 60 and 144 a second.
#define SPG_TICKS_PER_MS 9000.0

enum {
    SPG_TIMING_FEEDS = 4
};

// If each item has its `own_duration`, then `duration` and `period` are both the time over which
// the track's keys are laid out.
typedef struct spg_timing {
    union {
        struct {
            spg_feed start, delay, speed, own_duration;
        };
        spg_feed feeds[SPG_TIMING_FEEDS];
    };
    double rest;
    double duration; // of a cycle, without its rest
    double period;   // with it
    double loops;
    double warm_at; // with `prewarm`, the time by which every item has begun; else infinity
    bool yoyo;
} spg_timing;

// An item's run of a track, in the milliseconds of the track's clock.
typedef struct spg_interval {
    double start, period;
    double cover; // its end; if it loops for ever, that of a whole cycle from its start or from 0
} spg_interval;

// `natural` is the duration if the descriptor gives none, and `now` the start. `salt` tells this
// track's random values from those of others.
spg_status spg_timing_read(spg_timing *timing, const spg_track_desc *desc, double natural,
                           double now, uint32_t total, uint32_t seed, uint32_t salt,
                           spg_error *error);

// `rows` has one for each of the timing's feeds, which may each have measured something else.
double spg_timing_duration(const spg_timing *timing, const spg_row *rows);

// The start is not a number if the item lacks a start, a delay or a speed.
spg_interval spg_timing_interval(const spg_timing *timing, const spg_row *rows);

// Checks a number that must lie from `least` to SPG_MAX_TIME.
spg_status spg_time_check(double time, double least, const char *name, spg_error *error);

// The same for a value that must be a constant; `time` is left alone if it is unset.
spg_status spg_time_read_constant(const spg_value *value, double least, const char *name,
                                  double *time, spg_error *error);

// A count of cycles, where 0 means 1.
spg_status spg_loops_read(double given, double *loops, spg_error *error);

// The time that spg_store_ticks() has stored.
double spg_load_ticks(const uint32_t *words, size_t stride);

// These two store a low and a high word `stride` words apart.
void spg_store_ticks(uint32_t *words, size_t stride, double time);
void spg_store_rate(uint32_t *words, size_t stride, double period);
