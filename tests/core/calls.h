// Turns bytes into calls on a stage, for seeded tests and for the fuzzer.
#pragma once

#include "core/shorthand.h"

enum {
    KEPT = 8 // handles of each kind, stale ones included
};

typedef struct caller {
    spg_stage *stage;
    const uint8_t *bytes;
    size_t left;
    bool wild; // also gives absurd numbers and forged handles, and makes calls from listeners
    uint32_t depth;
    spg_image images[KEPT];
    spg_layer layers[KEPT];
    spg_items items[KEPT];
    spg_track tracks[KEPT];
    spg_composition compositions[KEPT];
    float floats[2];
    double doubles[2];
} caller;

// Makes one call. Once the bytes have run out they read as zero.
spg_status make_call(caller *c);

// The same, and whether the call either worked or wrote a message of its own.
bool call_works_or_says_why(caller *c);
