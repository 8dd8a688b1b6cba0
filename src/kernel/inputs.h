// What a formula reads besides its constants. An input below PROPERTY_COUNT is that property as it
// is before the formula's track.
#pragma once

#define INPUT_TIME PROPERTY_COUNT
#define INPUT_PROGRESS (INPUT_TIME + 1)
#define INPUT_CYCLE (INPUT_TIME + 2)
#define INPUT_INDEX (INPUT_TIME + 3)
#define INPUT_TOTAL (INPUT_TIME + 4)
#define INPUT_STAGE (INPUT_TIME + 5) // its width and height, then the pointer's x, y and strength
#define INPUT_IDENTITY (INPUT_TIME + 10) // of the item, for its random numbers
#define INPUT_COUNT (INPUT_TIME + 11)

// What tells an item's random numbers from all others'. These are always the bits of a plain
// number, which no GPU alters.
#define IDENTITY_BITS(number, seed) ((((number) + (seed)) & 0x3fffffffU) + 0x10000000U)
