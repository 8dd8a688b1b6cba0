// Compiles a track's keys into a motion: the immutable record that the kernel samples.
#pragma once

#include "anim/curve.h"
#include "anim/record_fields.h"
#include "anim/timing.h"
#include "formula/builder.h"
#include "kernel/pipeline.h"

// A channel, as it applies to one of the kernel's properties.
typedef struct spg_binding {
    const spg_channel *channel;
    const char *name;
    spg_rule rule;
    uint32_t salt;
    bool precise;     // its values keep their remainders
    bool spans;       // its keys are stretched over each item's duration
    bool eases_whole; // and the track's ease shapes the way through all of them, not each segment
    bool stays;       // it is the axis that a bent `to` leaves out, and goes back to where it was
} spg_binding;

// All that a track on one set is compiled from.
typedef struct spg_plan {
    const spg_track_desc *desc;
    spg_timing timing;
    uint32_t bound; // a bit for each property that it animates; the other bindings are not set
    spg_binding bindings[PROPERTY_COUNT];
    bool launches, bends;
    uint32_t birthplaces;             // the address of the table of its source, or 0
    const spg_vocabulary *vocabulary; // if its channels are formulas, else NULL
    uint32_t total;                   // items
    // If the track can only ever have one item, its row: all values are then constants.
    const spg_row *only_row;
    uint32_t seed, salt;      // the set's, and the track's
    const spg_map *fixed_ids; // those that base values have, which are never fresh
} spg_plan;

// NULL where the property is not animated.
static inline const spg_channel *spg_plan_channel(const spg_plan *plan, uint32_t property) {
    return plan->bound >> property & 1 ? plan->bindings[property].channel : NULL;
}

typedef struct spg_motion {
    uint32_t address;
    uint32_t properties; // a bit for each that it animates
    uint32_t precise;    // and for each of those that has remainders
    uint32_t driven;     // a bit for each that its formulas drive
    uint32_t features;
    uint32_t timing_columns; // 0, 2, 4 or 6
    uint32_t from_columns;   // follow them: the values that a `to` track sets out from
    uint32_t feed_count;     // columns after those, whose feeds the compiler holds
    uint32_t fresh_id_count; // ids of its fresh values, which the compiler holds too
    float overshoot;         // the greatest of its easings
    bool ends_neutral;       // once finished, it adds 0 or multiplies by 1
} spg_motion;

// Its buffers are reused from track to track, and describe the last motion.
typedef struct spg_compiler {
    spg_records *records;
    spg_curve_cache cache;
    uint32_t *words, *fresh_ids;
    uint32_t *held; // the addresses of the curves and the program that it uses
    spg_feed *feeds;
} spg_compiler;

// The caller holds the motion until it releases it from the records.
spg_status spg_motion_compile(spg_compiler *compiler, const spg_plan *plan, spg_motion *motion);
void spg_compiler_free(spg_compiler *compiler);
