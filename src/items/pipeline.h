// The key of the code that evaluates and draws a set of items. kernel/pipeline.h names its bits.
#pragma once

#include "kernel/pipeline.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct spg_pipeline {
    uint32_t animated; // a bit for each property that a track drives
    uint32_t features; // FEATURE_ bits
    uint32_t style;    // STYLE_ bits
    uint32_t shape;    // a SHAPE_ number
} spg_pipeline;

static inline bool spg_pipeline_equals(const spg_pipeline *a, const spg_pipeline *b) {
    return a->animated == b->animated && a->features == b->features && a->style == b->style &&
           a->shape == b->shape;
}
