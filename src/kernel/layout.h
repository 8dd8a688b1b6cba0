// The data that the kernel reads, as its writers in C and its readers in C and GLSL both know it.
//
// A texel is four words: x, y, z, w. Times are 64-bit ticks, low word first. A phase runs from 0 to
// PHASE_ONE over a track's period (a cycle and its rest).
//
// There are three arrays of texels: tracks, clocks, and the records, which hold motions, curves,
// images and the tracks' columns. anim/record_fields.h names the fields of tracks, clocks and
// motions. The first NULL_TEXELS records are zero, so that a lane with nothing to read can read
// them.
//
// A track has a column, with a word for each of its items, for each thing that differs between
// them: start (2), rate (2), duration (2), the values that a `to` track sets out from, and then key
// values. With TRACK_HAS_RELEASED one more lies before the first. Columns are addressed in words.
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
#define PROPERTY_STRENGTH 9
#define PROPERTY_COUNT 10 // up to 32

// A set's columns: the properties, then these.
#define COLUMN_REMAINDER PROPERTY_COUNT // of x, then of y: see kernel/number.h
#define BASE_COLUMN_COUNT (PROPERTY_COUNT + 2)
#define COLUMN_DEAD BASE_COLUMN_COUNT          // not 0 once the item is removed
#define COLUMN_NUMBER_OFFSET (COLUMN_DEAD + 1) // the item's stable number less its index, low word
#define COLUMN_ORDER (COLUMN_DEAD + 2) // the indices in drawing order, or NO_ITEM; may be unstored
#define COLUMN_BIRTH (COLUMN_DEAD + 3) // when it was added, which ends its trail; 0 for long ago
#define COLUMN_PLAYS (COLUMN_DEAD + 4) // never stored: see kernel/copies.h
#define COLUMN_COUNT (COLUMN_DEAD + 5)
#define BIRTH_SHIFT 13 // from ticks to the unit of a birth, which is about a millisecond
#define NO_ITEM 0xffffffffU

// What stands for a missing number: a float that is not finite, or one of these.
#define MISSING_COLOR 0x00c0ffeeU // wholly transparent, so no picture depends on its hue
#define MISSING_START 0x40000000U // as the high word, which is far past any time

#define TRACK_TO 1U           // it sets out from what other tracks give
#define TRACK_TAKES_OVER 2U   // once it starts
#define TRACK_HAS_TAKEN 4U    // for good, whatever the time
#define TRACK_HAS_RELEASED 8U // it has a column with a bit for each property that shows the base
#define TRACK_CANCELLED 16U   // after taking over; it stays only to keep older tracks hidden
#define TRACK_STOPPED 32U
#define TRACK_CLOCK_SHIFT 8

#define TRACK_COLUMN_RELEASED 0xffffffffU // one before column 0
#define TRACK_COLUMN_START 0U
#define TRACK_COLUMN_RATE 2U
#define TRACK_COLUMN_LENGTH 4U // the item's duration as a multiple of the motion's
#define TRACK_COLUMN_REST 5U   // the phase at which its pause between cycles begins

#define MOTION_TEXELS 2U // of its header
#define MOTION_DETAIL 1U
#define MOTION_ADD 2U
#define MOTION_MULTIPLY 4U
#define MOTION_YOYO 8U
#define MOTION_ITEM_START 16U
#define MOTION_ITEM_RATE 32U
#define MOTION_TRANSIENT 64U
#define MOTION_ITEM_DURATION 128U
#define MOTION_FORMULA 256U  // an spg_formula_record stands in place of its channels
#define MOTION_SEAMLESS 512U // x and y begin each cycle where they ended the last
#define MOTION_RUNS_ON 1024U // it is a formula whose cycles have a past: they are not new particles
#define MOTION_COMBINES (MOTION_ADD | MOTION_MULTIPLY | MOTION_FORMULA)
#define FORMULA_TEXELS 3U // of an spg_formula_record

// What the word of a key's value is.
#define KIND_CONSTANT 0U // the value itself
#define KIND_COLUMN 1U   // the number of one of the track's columns
#define KIND_FRESH 2U    // the offset of a record that makes a random value anew in each cycle
#define KIND_BITS 2
#define SEGMENT_FROM_ARRAY 16U // it begins at a value that was given for each item

#define PHASE_ONE 0x40000000U
#define PHASE_NEVER 0x7fffffffU
#define CYCLE_NEVER 0xffffffffU
#define CHANNEL_LONG 0x40000000U
#define CHANNEL_PRECISE 0x80000000U
#define NULL_TEXELS 8U
#define PLAY_TEXELS 4U
#define PLAYS_MIX 32U          // the items of a play take variants of their own
#define BIRTHPLACE_TICKS 9000U // in a step of a table of birthplaces, after its shift
#define CURVE_ROOT 32U
#define CURVE_FAN 16U

#define UNDRAWN_KNOTS 3 // a trail has this many more knots than lines

// The low bits of the mark of a trail's knot.
#define KNOT_PRESENT 1U // the item was there in its present life, so the trail goes on behind it
#define KNOT_PLACED 2U  // it had a position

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
#define VIEW_MARK                                                                                  \
    16 // x, then y: with STYLE_PRECISE, a position in view that others are measured from
#define VIEW_LAST_FRAME 18
#define VIEW_WRAP_SPREAD 19 // multiplies positions before they wrap
#define VIEW_WRAP_START 20  // x, then y
#define VIEW_WRAP_SIZE 22   // x, then y
#define VIEW_WRAP_MARGIN 24 // x, then y: for each unit of an item's base size
#define VIEW_WRAP_SHIFT 26  // x, then y: added after the spread
#define VIEW_PUSH_X 28
#define VIEW_PUSH_Y 29
#define VIEW_PUSH_RADIUS 30
#define VIEW_PUSH_DISTANCE 31
#define VIEW_MARK_REST 32 // x, then y: what the floats of VIEW_MARK leave out
#define VIEW_UNIT 34  // x, then y: their directions and lengths under the layer's view, in any unit
#define VIEW_STAGE 36 // five: what formulas read from INPUT_STAGE on
#define VIEW_LENS 41  // four: a Lens, which changes nothing unless STYLE_LENS is set
#define VIEW_STROKE_RADIUS 45 // half its width
#define VIEW_STROKE_REACH 46  // past a shape's box, at its sharpest corner
#define VIEW_STROKE_COLOR 47  // four, from 0 to 1, not premultiplied
// A pass of lines has these in place of those of a stroke.
#define VIEW_LINK_COLORED 45   // 1 if links have colours of their own
#define VIEW_TRAIL_KNOTS 45    // a power of two
#define VIEW_TRAIL_DURATION 46 // in ticks, like the next two
#define VIEW_TRAIL_STEP 47
#define VIEW_TRAIL_PHASE 48  // the age of the first knot behind the head
#define VIEW_TRAIL_RADIUS 49 // 0 for the item's own
#define VIEW_TRAIL_TAPER 50  // 1 or 0, like the next
#define VIEW_TRAIL_FADE 51
#define VIEW_PLAY_UNIT 52 // x, then y: a pixel of an effect in the units of its copies
#define VIEW_STRETCH 54   // in ticks
#define VIEW_COUNT 55
