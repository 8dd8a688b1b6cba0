// Compiles a track's keys into a motion: the immutable record that the kernel samples.
#pragma once

#include "anim/curve.h"
#include "anim/timing.h"
#include "kernel/layout.h"
#include "kernel/pipeline.h"

// A channel, as it applies to one of the kernel's properties.
typedef struct spg_binding {
    const spg_channel *channel; // NULL where the property is not animated
    const char *name;
    spg_rule rule;
    double origin;
} spg_binding;

typedef struct spg_plan {
    const spg_track_desc *desc;
    spg_timing timing;
    spg_binding bindings[PROPERTY_COUNT];
    bool launches;
    uint32_t total; // items
    // If the track can only ever have one item, its row: all values are then constants.
    const spg_row *only_row;
    uint32_t seed, place;
} spg_plan;

typedef struct spg_motion {
    uint32_t address;
    uint32_t properties; // a bit for each that it animates
    uint32_t features;
    uint32_t timing_columns; // 0, 2 or 4
    uint32_t origin_columns; // follow them: for each property of a `to` track, its first value
    uint32_t source_count;   // columns after those, whose sources the compiler holds
    float overshoot;         // the greatest of its easings
    bool ends_neutral;       // once finished, it adds 0 or multiplies by 1
} spg_motion;

// Its buffers are reused from track to track.
typedef struct spg_compiler {
    spg_records *records;
    spg_curve_cache cache;
    uint32_t *words, *curves;
    spg_source *sources; // of the last motion's columns
} spg_compiler;

// The time of a channel's last key, once its keys are found to be in order.
spg_status spg_channel_check(const spg_channel *channel, const char *name, double *last_time,
                             spg_error *error);

spg_status spg_motion_compile(spg_compiler *compiler, const spg_plan *plan, spg_motion *motion);
void spg_motion_release(spg_records *records, uint32_t address);
void spg_compiler_free(spg_compiler *compiler);
