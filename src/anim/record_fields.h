// The records that the kernel reads, field by field, for the code that writes them. The kernel
// fetches them a texel at a time, so each line of fields below belongs to a fixed word, and each
// group of four words is one texel. Times are 64-bit ticks with the low word first.
#pragma once

#include "kernel/layout.h"

#include <stdint.h>

// A track on one set of items. Record 0 is no track.
typedef struct spg_track_record {
    uint32_t motion;
    uint32_t start[2]; // the earliest, if its items have starts of their own
    uint32_t state;    // its clock << TRACK_CLOCK_SHIFT | TRACK_ flags

    uint32_t first_row; // the word address that item 0 would have in its column 0
    uint32_t stride;    // words from one of its columns to the next
    uint32_t stop[2];   // with TRACK_STOPPED, the last moment at which a cycle may begin
} spg_track_record;

// A composition's clock. Clock 0 is the stage's, whose time comes with the scope instead, so that
// a stage with no compositions uploads nothing as it plays.
typedef struct spg_clock_record {
    uint32_t time[2];
    uint32_t zero[2]; // the stage's time when it showed 0

    float slowness; // stage ticks to one of its own, at the speeds that were declared
    float rate;     // its ticks to one of the stage's as it plays now; negative on the way back
    uint32_t unused[2];
} spg_clock_record;

// A motion is the part of a track that other tracks can share. It begins with this header and then
// has an spg_channel_record for each property that it animates, in order. Offsets within a motion
// count texels from the header.
typedef struct spg_motion_record {
    uint32_t rate[2]; // in 2^-64 periods a tick
    uint32_t flags;   // MOTION_ flags
    uint32_t rest;    // the phase at which the pause between cycles begins

    uint32_t last_cycle, end; // where it ends: a cycle and a phase
    uint32_t launch;          // the offset of its spg_launch_record, or 0
    uint32_t properties;      // a bit for each channel
} spg_motion_record;

// With CHANNEL_PRECISE, the texels just before `first` hold the remainders of the segments' values,
// going backwards: one spg_remainder_record for each segment.
typedef struct spg_channel_record {
    uint32_t first; // the offset of its first segment | CHANNEL_ flags
    union {
        uint32_t begins[3]; // the phases at which segments 1 to 3 begin
        struct {            // with CHANNEL_LONG, for a binary search
            uint32_t count, first_step;
            uint32_t span; // the offset of its spg_span_record, or 0
        };
    };
} spg_channel_record;

// The way from one key to the next. Segment 0 holds the first key's value, and the last segment the
// last key's. The second texel is there only with MOTION_DETAIL.
typedef struct spg_segment_record {
    uint32_t begin; // a phase
    float inverse_length;
    uint32_t from, to; // values, or what their kinds say

    uint32_t curve;    // the address of its easing, or 0
    uint32_t kinds;    // KIND_ of `from` | that of `to` << KIND_BITS | SEGMENT_FROM_ARRAY
    uint32_t steps;    // their number << 1 | whether it jumps at the start; 0 for none
    float step_height; // as a share of the way
} spg_segment_record;

typedef struct spg_ease_record {
    uint32_t curve, steps; // as in a segment
    float step_height;
} spg_ease_record;

// For a channel that spans each item's cycle, however long that is: the channel's phase follows the
// track's progress, under an ease for the whole.
typedef struct spg_span_record {
    spg_ease_record ease;
    uint32_t unused;

    uint32_t arc;                  // the share by which a tween bends; 0 if it does not
    uint32_t other_from, other_to; // the values of its other axis
    uint32_t kinds;                // of those three, KIND_BITS each
} spg_span_record;

// A track's formulas. Their constants follow it, then the colours of their range, and then the
// names of the constants that can be set.
typedef struct spg_formula_record {
    uint32_t program; // the address of its spg_formula_program
    uint32_t id;      // the low word of that one's hash
    uint32_t shifts;  // a bit for each property whose result is added to it
    uint32_t colors;  // their offset from this record in words << 16 | their number

    float duration;
    uint32_t total;        // `n`
    uint32_t index_column; // which holds `i`; NO_ITEM if that is 0 or not used
    uint32_t seed;         // of its set

    spg_ease_record ease;
    uint32_t serial; // keeps any other track from sharing the motion
} spg_formula_record;

typedef struct spg_remainder_record {
    uint32_t from, to; // of the same kinds as the segment's
    uint32_t unused[2];
} spg_remainder_record;

// A value of KIND_FRESH. The choices of a pick follow it.
typedef struct spg_fresh_record {
    uint32_t low; // or, for a pick, the offset of its first choice in words
    uint32_t high;
    uint32_t salt;
    uint32_t choice_count; // 0 for a range
} spg_fresh_record;

typedef struct spg_launch_record {
    uint32_t values[4]; // angle, speed, gravity and drag

    uint32_t kinds;       // of those, KIND_BITS each
    float seconds;        // in one unit of phase
    uint32_t birthplaces; // the address of the spg_birthplaces_record of its source, or 0
    uint32_t serial; // in a `to` track, keeps others from sharing the motion, which a cancel edits
} spg_launch_record;

// A ring of rows, one for each step of a track's clock. A row's first texel holds the number of
// those that follow, each of which is a position and a velocity.
typedef struct spg_birthplaces_record {
    uint32_t oldest[2]; // the time at which the oldest row begins
    uint32_t shift;     // of ticks, after which a step is BIRTHPLACE_TICKS
    uint32_t span;      // from there to the last moment of the newest row, in such shifted ticks

    uint32_t rows, row_texels;
    uint32_t oldest_row, row_mask;

    uint32_t first_number; // of the track's items
    float inherit, full_speed;
    uint32_t place; // among the world's tables; the kernel does not read it
} spg_birthplaces_record;

typedef struct spg_plays_record {
    uint32_t item_count, reciprocal; // of one play; 2^32 over that, rounded down
    uint32_t count;                  // of the plays that follow
    uint32_t variants;               // their logarithm | PLAYS_MIX
} spg_plays_record;

typedef struct spg_play_record {
    uint32_t start[2];
    uint32_t seed, color;

    uint32_t anchor[4]; // x and y in the layer's units, and their remainders

    float axis[2], scale[2];

    float offset[2]; // from the anchor, in pixels
    float rotation, alpha;
} spg_play_record;

#define SPG_TEXELS_OF(record) ((uint32_t)(sizeof(record) / 16))
#define SPG_WORDS_OF(record) ((uint32_t)(sizeof(record) / 4))

_Static_assert(SPG_TEXELS_OF(spg_motion_record) == MOTION_TEXELS, "the kernel skips the header");
_Static_assert(SPG_TEXELS_OF(spg_formula_record) == FORMULA_TEXELS, "and skips this too");
_Static_assert(SPG_TEXELS_OF(spg_play_record) == PLAY_TEXELS, "and steps by this");
