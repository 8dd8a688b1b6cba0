// A track animates properties of a target with keyframes, a tween, a path or a formula.
#pragma once

#include <spangle/stage.h>

#include <math.h>

#define SPG_FOREVER ((double)INFINITY)

// `name` is any CSS easing, a classic one ("sine-in", "back-out", "bounce-in-out" and so on for
// sine, quad, cubic, quart, quint, expo, circ, back, elastic and bounce), "spring" or
// "spring(bounce)" with a bounce from 0 to 0.9. Or `function` maps 0..1 to progress; it is sampled
// during the call that takes it, and must not call Spangle.
typedef struct spg_ease {
    const char *name;
    double (*function)(double fraction, void *user);
    void *user;
} spg_ease;

typedef struct spg_key {
    double time; // from 0, in order
    spg_value value;
    spg_ease ease; // from this keyframe to the next; default: the track's
} spg_key;

// What a track does to one property: keyframes, a tween to a value, or a formula. All channels of a
// track are of the same kind.
typedef struct spg_channel {
    spg_property property;
    const spg_key *keys;
    uint32_t key_count;
    spg_value to;
    // With spg_target_variables(), set one of these instead of `property`. Spangle writes to it
    // whenever the value changes, so it must outlive the track.
    float *variable;
    double *double_variable;
    const char *name;    // of the variable, for messages and formulas; default "value"
    spg_formula formula; // in use if it has a text
} spg_channel;

typedef enum spg_mode {
    SPG_MODE_REPLACE,
    SPG_MODE_ADD,
    SPG_MODE_MULTIPLY,
} spg_mode;

// A ballistic throw, which restarts in each cycle and is added to x and y. It applies if `speed` or
// `gravity` is set.
typedef struct spg_launch {
    spg_value angle;   // 0 is to the right, -90 is up
    spg_value speed;   // in units of x and y per second
    spg_value gravity; // in units per second squared, towards greater y
    spg_value drag;    // without gravity, speed falls as exp(-drag * seconds)
} spg_launch;

// A moving emitter. The source's position at the start of a particle's cycle is added to the
// particle's x and y. If the source has several items, the particles are dealt out to them in turn.
// A particle is hidden for a cycle that began while the source did not exist.
typedef struct spg_track_source {
    spg_target target; // items, a layer or the pointer
    const char *layer; // or the name of a layer, which may be made later
    double inherit;    // the fraction of its velocity that is added to the launch
    // Below this speed, in units per second, the source emits fewer particles, and at rest it emits
    // none.
    double full_speed;
} spg_track_source;

typedef struct spg_track_desc {
    const spg_channel *channels;
    uint32_t channel_count;
    const char *animation; // of the layer's image: plays its frames, stretched to `duration` if set
    spg_launch launch;

    spg_composition composition; // whose clock it follows; default: the stage's
    spg_value start;             // on that clock; default: now
    spg_value delay;             // added to `start`
    spg_value speed;             // above 0; default 1
    spg_value duration; // one cycle; default: the last keyframe's time, 300 for `to`, or 1,000
    double loop;        // cycles, which may be fractional or SPG_FOREVER; default 1
    double rest;        // a pause between cycles
    bool yoyo;          // every second cycle runs backwards
    spg_ease ease;      // for keyframes with no ease; default linear
    spg_mode mode;

    bool transient; // its items exist only while it runs
    bool fresh;     // random values in its keyframes and launch are drawn again in each cycle
    bool prewarm;   // it starts with all of its particles already in flight
    spg_value stop; // a constant time on its clock, from which no new cycle begins

    const spg_let *lets; // variables for all of its formulas
    uint32_t let_count;
    const char *path; // SVG path data, which x and y follow at a speed that only `ease` varies
    spg_value arc;    // curves a tween of x and y to the left, by this fraction of its length

    spg_track_source source;
} spg_track_desc;

// A track with no `start` is live, which lets the stage drop what can no longer show:
// - When a live tween begins, it permanently takes over its properties from older tracks.
// - Once it has finished, values that you set, or that you add items with, show at once.
// - If it is directly on the stage and animates variables, it is removed once spg_stage_advance()
//   passes its end. If it animates items that have many tracks, it is dropped once it has finished
//   and no longer has any effect.
// A transient track removes its items once spg_stage_advance() passes its end, unless it was made
// in a draft or is in a looping composition. `track` may be NULL.
SPG_API spg_status spg_track_create(spg_stage *stage, spg_target target, const spg_track_desc *desc,
                                    spg_track *track);

// Removes the track, and the items of a transient one. Its properties go back to what they
// would be without it, except after a take-over, where the values shown become their base.
SPG_API spg_status spg_track_cancel(spg_stage *stage, spg_track track);

// Changes constants among the `lets` of a formula track. If any name is wrong, none is changed. It
// compiles nothing and uploads no items, so it may be called on every frame.
SPG_API spg_status spg_track_set(spg_stage *stage, spg_track track, const spg_let *constants,
                                 uint32_t count);

// Lets each item finish its current cycle, and starts no more.
SPG_API spg_status spg_track_stop(spg_stage *stage, spg_track track);

// Start and loop are reported when a clock plays across them, at most once each in an advance, and
// never for a seek. Finish is reported whenever the clock comes to or past the end, by a seek too,
// and for a composition also when it has played back to 0. Remove comes last, once the handle is
// stale: after a cancel, a complete take-over or the removal of its target.
typedef enum spg_event {
    SPG_EVENT_START,
    SPG_EVENT_LOOP,
    SPG_EVENT_FINISH,
    SPG_EVENT_REMOVE,
} spg_event;

// Listeners run at the end of an advance, a seek or a cancel, and may call anything, even
// spg_stage_destroy(), which itself calls none.
typedef struct spg_listener {
    void (*function)(spg_event event, void *user);
    void *user;
} spg_listener;

SPG_API spg_status spg_track_listen(spg_stage *stage, spg_track track, spg_listener listener);
