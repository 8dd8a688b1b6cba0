// Everything that moves with time: the tracks on all sets, the compositions that group them, and
// the arrays in which the kernel reads both. It knows sets of items, but not what they stand for.
#pragma once

#include "anim/clock.h"
#include "anim/motion.h"
#include "base/pool.h"
#include "eval/scope.h"
#include "items/selection.h"

typedef struct spg_watcher spg_watcher;

typedef struct spg_timeline {
    spg_memory *memory;
    const spg_evaluator *evaluator;

    // What the kernel reads besides the sets: see kernel/layout.h.
    spg_records records;
    spg_words track_records, clock_records;
    spg_words other_clocks; // as `clock_records`, at whatever other time is being evaluated
    spg_compiler compiler;

    spg_pool instances, compositions;
    spg_clock host; // the parent of the stage's clock

    float stage_inputs[5];  // what formulas read from INPUT_STAGE on, with the pointer in pixels
    float value_pointer[2]; // in the units of the items whose Values are being worked out
    bool has_formulas;      // some track or Value has been a formula
    bool reads_pointer;     // some formula track has read it

    bool lengths_stale; // a composition may have become shorter
    bool cycles_stale;  // and a loop's cycle with it, so that clocks are wrong until it is measured
    bool sets_stale;    // some set has from-values or an extent to find anew

    spg_watcher *watchers; // in the order of their creation
    uint32_t watcher_count;
    uint32_t due_first, due_end; // those with something to report or to do lie in this range
    bool unobserved;             // one has been changed since all were last looked at
} spg_timeline;
