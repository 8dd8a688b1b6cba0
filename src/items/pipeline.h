// The key of the code that evaluates and draws a set of items. kernel/pipeline.h names its bits.
#pragma once

#include "kernel/layout.h"
#include "kernel/pipeline.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct spg_pipeline {
    uint32_t animated; // a bit for each property that keys drive
    uint32_t features; // FEATURE_ bits
    uint32_t style;    // STYLE_ bits
    uint32_t shape;    // a SHAPE_ number
    uint32_t driven;   // a bit for each property that formulas drive
    uint32_t formulas; // the sum of the ids of the programs that its formula tracks run
} spg_pipeline;

static inline bool spg_pipeline_changes(const spg_pipeline *pipeline, uint32_t property) {
    const uint32_t by_copies = pipeline->style & STYLE_COPIES ? ~(1U << PROPERTY_SIZE) : 0;
    return (pipeline->animated | pipeline->driven | by_copies) >> property & 1;
}

// Whether its tracks change x or y.
static inline bool spg_pipeline_moves(const spg_pipeline *pipeline) {
    return spg_pipeline_changes(pipeline, PROPERTY_X) ||
           spg_pipeline_changes(pipeline, PROPERTY_Y) || pipeline->features & FEATURE_LAUNCH;
}
