// What the renderer and its shaders agree on, beyond kernel/layout.h.
#pragma once

// Texture units, and the width of the data textures, which every GPU allows.
#define UNIT_COLUMNS 0
#define UNIT_RECORDS 1
#define UNIT_TRACKS 2
#define UNIT_CLOCKS 3
#define UNIT_SHEET 4
#define UNIT_COUNT 5
#define DATA_SHIFT 11

// The words of the uniform `words`.
#define WORD_COLUMNS 0 // for each: its constant, or where it begins in the columns' texture
#define WORD_STORED 12 // a bit for each column that is there
#define WORD_SLOTS 13  // where the first slot begins
#define WORD_CAPACITY 14
#define WORD_IMAGE 15
#define WORD_NOW 16 // two words
#define WORD_SHARED_COUNT 18
#define WORD_SLOT_COUNT 19
#define WORD_FIRST 20  // the turn of the draw call's first item
#define WORD_POINTS 21 // 1 for a vertex an item, 0 for four
#define WORD_SHARED 24
#define WORD_COUNT 152

// The floats of the uniform `settings`, after those of the view.
#define TARGET_X 32 // gl_FragCoord at the stage's top left
#define TARGET_Y 33
#define TARGET_DOWN 34 // 1 if gl_FragCoord grows downwards on the stage, else -1
#define TARGET_LIGHT 35
#define TARGET_SHEET 36 // 1 / width, 1 / height
#define SETTING_COUNT 40
