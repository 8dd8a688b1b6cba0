// What the renderer and its shaders agree on, beyond kernel/layout.h.
#pragma once

// Texture units. Those before UNIT_SHEET hold arrays of pages, and the rest plain textures.
#define UNIT_COLUMNS 0
#define UNIT_RECORDS 1
#define UNIT_TRACKS 2
#define UNIT_CLOCKS 3
#define UNIT_LINKS 4
#define UNIT_SHEET 5
#define UNIT_LEVELS 6
#define UNIT_SPOTS 7
#define UNIT_PIXELS 8
#define UNIT_PEAKS 9
#define UNIT_COUNT 10
#define DATA_SHIFT 11 // of the width of a page, which every GPU allows

// What a program does.
#define ROLE_EVALUATE 0 // turns items into spots, and draws nothing
#define ROLE_POINTS 1   // evaluates small round items and draws them, a vertex each
#define ROLE_SHAPES 2   // draws spots as quads
#define ROLE_SPRITES 3
#define ROLE_LINKS 4
#define ROLE_TRAILS 5
#define ROLE_FILL 6    // covers the target with white, for the blend function to work with
#define ROLE_RESOLVE 7 // from wide pixels to the target's
#define ROLE_PEAKS 8   // finds the densest pixel in each tile of the counts
#define ROLE_TONE 9    // colours the counts

// What a program has to allow for.
#define NEEDS_ROUND 1   // discs or round glows
#define NEEDS_EDGES 2   // a sprite whose edge has to be worked out, not filtered from clear texels
#define NEEDS_MIX 4     // a sprite that is shrunk to between two of its levels
#define NEEDS_LIGHT 8   // a sprite or an outlined shape that is added or screened
#define NEEDS_COUNT 16  // a sprite whose ink is counted
#define NEEDS_LENS 32   // spots that are seen through a lens
#define NEEDS_STROKE 64 // shapes with an outline
#define NEEDS_LINKS 128 // in place of items
#define NEEDS_KNOTS 256 // of trails, in place of items
#define NEEDS_FOUND 512 // links that come with their ends, and have no spots
#define NEEDS_SHARED 1024 // tracks that are uniforms
#define NEEDS_TRIM 2048   // a sprite whose quad leaves out its clear margins

// A spot is three texels of floats, in the target's pixels, and a row holds SPOTS_ACROSS of them:
//   centre (2), half size (2)
//   axis (2), level, the next level's share or -1 for the nearest texel
//   premultiplied colour, times INK_SCALE
// One that is not drawn has a half size of 0. A level is two texels, and a row holds LEVELS_ACROSS:
//   centre (2), half size (2), as shares of the sheet
//   its spg_outline
#define SPOT_TEXELS 3
#define SPOTS_ACROSS 512
#define LEVEL_TEXELS 2
#define LEVELS_ACROSS 1024
// Colours reach a fragment shader as half floats, whose least values this keeps clear of.
#define INK_SCALE 4096.0F
// Counts that are not floats soon fill up, so the other channels count one in so many items.
#define COUNT_SAMPLES vec4(1.0, 4.0, 64.0, 1024.0)
#define PEAK_TILES 32 // across and down

// The words of the uniform `words`.
#define WORD_FIRST 0 // the turn of the draw call's first item
#define WORD_SLOTS 1 // where the first slot begins
#define WORD_ENDS 1  // in its place for links that were found: where their ends begin
#define WORD_CAPACITY 2
#define WORD_IMAGE 3
#define WORD_NOW 4 // two words
#define WORD_SHARED_COUNT 6
#define WORD_SLOT_COUNT 7
#define WORD_COLUMNS 8 // for each: its constant, or where it begins in the columns' texture
// For each, 1 if it is there. A phone takes four times as long to test a bit as to test a word.
#define WORD_STORED (WORD_COLUMNS + COLUMN_COUNT)
#define WORD_SHARED (WORD_COLUMNS + (2 * COLUMN_COUNT + 3) / 4 * 4)
#define WORD_COUNT (WORD_SHARED + 128)
// With NEEDS_SHARED the list gives way to two texels for each track, and then two for each motion.
#define MOST_UNIFORM_TRACKS 8

// The floats of the uniform `settings`. Those of a pass's view follow them.
#define TARGET_X 0 // gl_FragCoord at the stage's top left
#define TARGET_Y 1
#define TARGET_DOWN 2      // 1 if gl_FragCoord grows downwards on the stage, else -1
#define TARGET_GUARD 3     // the pixels by which the viewport overhangs the target
#define TARGET_CLIP 4      // from the target's pixels to clip space: factors (2), then offsets (2)
#define TARGET_SIZE 8      // width, height
#define TARGET_FIRST 10    // the draw call's first spot
#define TARGET_LIGHT 11    // 1 if colours go through as_light() as they are evaluated
#define TARGET_FAINTEST 12 // the least alpha that the pixels resolve
#define TARGET_STEP 13     // between two values that they hold, or 0 where that does not show
#define TARGET_COUNT_UNIT 14 // what an opaque item adds to a count, or 0 if ink is not counted
#define TARGET_COUNT_MOST 15 // past which a channel of the counts is no longer exact
#define TARGET_CORNER 16     // gl_FragCoord at the lower left of the target
#define TARGET_SHEET 18      // width, height
// Those of a tone.
#define TARGET_TONE_MOST 20  // the count that gets the last colour, unless a tile has more
#define TARGET_TONE_TILES 21 // whose peaks are to be looked at
#define TARGET_TONE_SCALE 22
#define TARGET_TONE_LAST 23 // stop
#define TARGET_TONE_OPACITY 24
// That of a trail, for its overlaps.
#define TARGET_BLEND 25
#define TARGET_SETTINGS 28
#define SETTING_COUNT (TARGET_SETTINGS + (VIEW_COUNT + 3) / 4 * 4)
