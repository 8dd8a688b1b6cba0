// An effect's layers are layers like any other, but not on the stage's stack, and their tracks are
// on no clock: the kernel runs them at the age of each play. The items of the layer that has the
// effect are its copies. Each has a transient track for its life, by which it is timed and freed.
#pragma once

#include "anim/record_fields.h"

#include <stdbool.h>

// One run of a copy, at present.
typedef struct spg_play {
    spg_play_record record;
    double start;  // on the stage's clock
    uint32_t copy; // its index in the layer on the stack
} spg_play;

typedef struct spg_effect_data {
    struct spg_layer_data **layers;
    uint32_t layer_count;
    uint32_t pass_count; // its layers, with those of the effects in it in their place
    double length;       // of a play; infinite if it has no end
    double cycle;        // that, or else what covers a cycle of each track
    double repeat;
    bool has_sources; // so all items of a play take one variant, and draw no other random values
    bool built;
    spg_play *plays;
    uint32_t play_count;
} spg_effect_data;

// What a layer has as a part of an effect. Its table of plays is among the records.
typedef struct spg_part {
    struct spg_layer_data *of;  // the layer that has the effect; NULL for a layer on the stack
    double first_age, last_age; // between which it can show
    uint32_t count, capacity;   // of the table
    // For each play there its `copy`; or in a layer that has an effect itself, its place in
    // `plays`.
    uint32_t *copies;
    float largest_scale; // that any has had
} spg_part;
