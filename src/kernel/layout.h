// The data that the kernel reads, as its writers in C and its readers in C and GLSL both know it.
//
// A texel is four words: x, y, z, w. Times are 64-bit ticks, low word first. A phase runs from 0 to
// PHASE_ONE over a track's period (a cycle and its rest).
//
// Tracks, two texels each; track 0 is none:
//   motion, start (2), clock << 8 | TRACK_ flags
//   table address less its first item's index, table stride, stop (2)
// A table holds a column for each thing that differs between a track's items: start (2), rate (2),
// then key values. It lies among the records, and is addressed in words.
//
// Clocks, two texels each; clock 0 is the stage's, and its time comes with the layer instead:
//   time (2), the stage time of its time 0 (2)
//   stage ticks to one of its own
//
// Records are addressed in texels, and the first NULL_TEXELS are zero. A motion is the part of a
// track that others can share, and addresses within it count from its first texel:
//   rate (2) in 2^-64 periods a tick, MOTION_ flags, the phase at which the rest begins
//   last cycle, phase at the end, colour's channel | launch << 4, 4 bits for each other channel
//   launch: angle, speed, gravity, drag / their kinds, 2 bits each; seconds a unit of phase
//   channel: first segment, the phases at which segments 1 to 3 begin
//        or: first segment | CHANNEL_LONG, segment count, the largest power of two below that
//   segment: phase, 1 / length, value, next value
//            / with MOTION_DETAIL: curve, the kinds of both values, steps << 1 | jump, 1 / jumps
//   draw: low value or first choice, high value, salt, number of choices
// Segment 0 holds the first key's value and the last segment the last key's.
//
// A curve is CURVE_ROOT cells that divide 0..1, each a quadratic c0, c1, c2 or, if its w is not 0,
// CURVE_FAN finer cells at that offset.
//
// An image is three texels a frame, followed by one for each mipmap level (x, y, width, height on
// the sheet). Frame lengths are stage pixels from the untrimmed frame's top left:
//   centre (2) and half size (2) of the stored part
//   untrimmed size (2), pivot (2)
//   first level, last level less the first, texels a pixel
#pragma once

#define PROPERTY_X 0
#define PROPERTY_Y 1
#define PROPERTY_SIZE 2
#define PROPERTY_SCALE_X 3
#define PROPERTY_SCALE_Y 4
#define PROPERTY_ROTATION 5
#define PROPERTY_ALPHA 6
#define PROPERTY_FRAME 7
#define PROPERTY_COLOR 8
#define PROPERTY_COUNT 9

// Item columns: the properties, then these.
#define COLUMN_DEAD 9           // not 0 once the item is removed
#define COLUMN_NUMBER_OFFSET 10 // the item's stable number less its index, low word
#define COLUMN_ORDER 11 // the index to draw at each turn, or NO_ITEM; unstored, they go in order
#define COLUMN_COUNT 12
#define NO_ITEM 0xffffffffU

#define TRACK_TAKES_OVER 1U // once it starts
#define TRACK_HAS_TAKEN 2U  // for good, whatever the time
#define TRACK_RELEASED 4U   // and was cancelled, so it shows the base
#define TRACK_STOPPED 8U
#define TRACK_TO 16U // its first values come from other tracks

#define MOTION_DETAIL 1U
#define MOTION_ADD 2U
#define MOTION_MULTIPLY 4U
#define MOTION_YOYO 8U
#define MOTION_ITEM_START 16U
#define MOTION_ITEM_RATE 32U
#define MOTION_TRANSIENT 64U

#define KIND_CONSTANT 0U
#define KIND_COLUMN 1U // of the track's table
#define KIND_FRESH 2U  // made anew each cycle

#define PHASE_ONE 0x40000000U
#define PHASE_NEVER 0x7fffffffU
#define CYCLE_NEVER 0xffffffffU
#define CHANNEL_LONG 0x40000000U
#define NULL_TEXELS 8U
#define CURVE_ROOT 32U
#define CURVE_FAN 16U

// A sprite's level word: its level's texel from the image's first, in 128ths towards the next.
#define LEVEL_SHIFT 7
#define LEVEL_SHARP 0x80000000U // take the nearest texel

// A layer's settings for one frame. Pixels here are the target's.
#define VIEW_XX 0 // x, y to pixels
#define VIEW_XY 1
#define VIEW_YX 2
#define VIEW_YY 3
#define VIEW_X 4
#define VIEW_Y 5
#define VIEW_SCALE 6 // sizes to pixels
#define VIEW_ANGLE 7
#define VIEW_WIDTH 8
#define VIEW_HEIGHT 9
#define VIEW_OPACITY 10
#define VIEW_THINNEST 11 // half a size in pixels, below which an item fades instead of shrinking
#define VIEW_ANCHOR_X 12
#define VIEW_ANCHOR_Y 13
#define VIEW_PIVOT 14   // 1 to anchor sprites at their frames' pivots
#define VIEW_NEAREST 15 // 1 for the nearest filter
#define VIEW_ORIGIN 16  // x, then y: what stored positions are measured from
#define VIEW_LAST_FRAME 18
#define VIEW_WRAP_START 20  // x, then y
#define VIEW_WRAP_SIZE 22   // x, then y
#define VIEW_WRAP_MARGIN 24 // x, then y: for each unit of an item's base size
#define VIEW_PUSH_X 28
#define VIEW_PUSH_Y 29
#define VIEW_PUSH_RADIUS 30
#define VIEW_PUSH_DISTANCE 31
#define VIEW_COUNT 32
