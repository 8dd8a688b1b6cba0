#include "anim/timing.h"

spg_status spg_time_check(double time, double least, const char *name, spg_error *error) {
    return time >= least && time <= SPG_MAX_TIME
               ? SPG_OK
               : SPG_INVALID(error, "%s: %.10g is not a number from %g to 1e13", name, time, least);
}

spg_status spg_time_read_constant(const spg_value *value, double least, const char *name,
                                  double *time, spg_error *error) {
    if (value->kind == SPG_VALUE_UNSET) {
        return SPG_OK;
    }
    if (value->kind != SPG_VALUE_CONSTANT) {
        return SPG_INVALID(error, "%s: must be one number", name);
    }
    *time = value->a;
    return spg_time_check(value->a, least, name, error);
}

spg_status spg_loops_read(double given, double *loops, spg_error *error) {
    *loops = given == 0 ? 1 : given;
    return (*loops > 0 && *loops <= 1e9) || *loops == SPG_FOREVER
               ? SPG_OK
               : SPG_INVALID(error, "loop: %g is not a number of cycles up to 1e9", given);
}

spg_status spg_timing_read(spg_timing *timing, const spg_track_desc *desc, double natural,
                           double now, uint32_t total, uint32_t seed, uint32_t salt,
                           spg_error *error) {
    static const char *const names[] = {"start", "delay", "speed", "duration"};
    static const spg_rule rules[] = {SPG_RULE_TIME, SPG_RULE_TIME, SPG_RULE_SPEED,
                                     SPG_RULE_DURATION};
    const bool varies = spg_value_varies(&desc->duration);
    const spg_value *given[] = {&desc->start, &desc->delay, &desc->speed, &desc->duration};
    timing->start = (spg_feed){.number = now};
    timing->delay = timing->own_duration = (spg_feed){0};
    timing->speed = (spg_feed){.number = 1};
    for (uint32_t i = 0; i < SPG_TIMING_FEEDS - 1U + varies; i++) {
        spg_feed *feed = &timing->feeds[i];
        if (given[i]->kind && spg_feed_open(feed, given[i], rules[i], total, error) != SPG_OK) {
            spg_error_prefix(error, "%s", names[i]);
            return SPG_ERROR_INVALID;
        }
        if (feed->value) {
            feed->salt = spg_salt_of(feed->value, seed, salt + i);
        }
    }
    timing->duration = varies && natural == 0 ? 1000 : natural;
    SPG_TRY(varies
                ? SPG_OK
                : spg_time_read_constant(&desc->duration, 0, "duration", &timing->duration, error));
    SPG_TRY(spg_time_check(desc->rest, 0, "rest", error));
    SPG_TRY(spg_loops_read(desc->loop, &timing->loops, error));
    timing->rest = desc->rest;
    timing->period = timing->duration + (varies ? 0 : desc->rest);
    if (timing->duration == 0) {
        timing->period = 0;
        timing->loops = 1;
    }
    timing->yoyo = desc->yoyo;
    timing->warm_at = INFINITY;
    if (desc->prewarm && timing->period > 0) {
        timing->warm_at = 0;
        for (uint32_t i = 0; i < 2; i++) { // the least of a formula is added once it is known
            double least = 0;
            double ignored = 0;
            spg_feed_bounds(&timing->feeds[i], &least, &ignored);
            timing->warm_at += spg_feed_is(&timing->feeds[i], SPG_VALUE_FORMULA) ? 0 : least;
        }
    }
    return SPG_OK;
}

double spg_timing_duration(const spg_timing *timing, const spg_row *rows) {
    return timing->own_duration.value ? spg_feed_number(&timing->own_duration, &rows[3])
                                      : timing->duration;
}

spg_interval spg_timing_interval(const spg_timing *timing, const spg_row *rows) {
    // The end of a very wide range can round to 0.
    const double speed = SPG_MAX(1e-9, spg_feed_number(&timing->speed, &rows[2]));
    const double duration = spg_timing_duration(timing, rows);
    spg_interval run = {spg_feed_number(&timing->start, &rows[0]) +
                            spg_feed_number(&timing->delay, &rows[1]),
                        duration > 0 ? (duration + timing->rest) / speed : 0};
    if (isnan(speed + duration)) {
        run.start = NAN;
    }
    const double repeat = timing->yoyo ? run.period * 2 : run.period;
    if (run.start > timing->warm_at && repeat > 0) {
        run.start -= ceil((run.start - timing->warm_at) / repeat) * repeat;
    }
    run.cover = SPG_MAX(run.start, 0) + repeat;
    if (timing->loops < INFINITY) {
        const double whole = ceil(timing->loops) - 1;
        run.cover = run.start + whole * run.period + (timing->loops - whole) * duration / speed;
    }
    return run;
}

static void store_wide(uint32_t *words, size_t stride, uint64_t number) {
    words[0] = (uint32_t)number;
    words[stride] = (uint32_t)(number >> 32);
}

void spg_store_ticks(uint32_t *words, size_t stride, double time) {
    const double held = SPG_MAX(SPG_MIN(time, 4 * SPG_MAX_TIME), -4 * SPG_MAX_TIME);
    store_wide(words, stride, (uint64_t)(int64_t)floor(held * SPG_TICKS_PER_MS + 0.5));
}

double spg_load_ticks(const uint32_t *words, size_t stride) {
    return (double)(int64_t)(words[0] | (uint64_t)words[stride] << 32) / SPG_TICKS_PER_MS;
}

// Rounded up, so that the end of a cycle is never seen a moment late.
void spg_store_rate(uint32_t *words, size_t stride, double period) {
    const double ticks = SPG_MAX(period * SPG_TICKS_PER_MS, 4);
    store_wide(words, stride, period > 0 ? (uint64_t)(0x1.0000000000004p64 / ticks) + 1 : 0);
}
