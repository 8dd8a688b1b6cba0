// What a formula reads besides its constants. An input below PROPERTY_COUNT is that property as it
// is stored, before the formula's track.
#pragma once

#define INPUT_TIME PROPERTY_COUNT
#define INPUT_PROGRESS (INPUT_TIME + 1)
#define INPUT_CYCLE (INPUT_TIME + 2)
#define INPUT_INDEX (INPUT_TIME + 3)
#define INPUT_TOTAL (INPUT_TIME + 4)
#define INPUT_WIDTH (INPUT_TIME + 5)
#define INPUT_HEIGHT (INPUT_TIME + 6)
#define INPUT_POINTER (INPUT_TIME + 7)   // x, then y
#define INPUT_ORIGIN (INPUT_TIME + 9)    // x, then y: what stored positions are measured from
#define INPUT_IDENTITY (INPUT_TIME + 11) // of the item, for its random numbers
#define INPUT_COUNT (INPUT_TIME + 12)
