// Draws a stage into memory with either renderer.
#pragma once

#include "base/parallel.h"
#include "exposure.h"
#include "offscreen.h"
#include "options.h"

#include <stdatomic.h>

typedef struct painter {
    spg_stage *stage;
    uint32_t width, height;
    bool contained;       // the stage keeps its shape, between margins
    double shutter;       // how many milliseconds a frame gathers, from its own time on
    uint32_t layer_count; // of those that the CPU renderer draws, from the back; 0 for all
    bool has_matte;
    spg_color matte;

    bool matte_showed; // in any frame so far
    spg_region area;   // that the stage fills
    spg_memory memory; // of the workers
    spg_workers *workers;
    spg_cpu *cpu;
    offscreen *gl;
    exposure *film;
    double time;         // of the frame under way
    bool holds_sample;   // the CPU renderer's last picture was a sample for `film`
    atomic_bool drawing; // a frame of one sample, on the CPU
} painter;

// Takes `matte` and the fields before it as set. It reports a failure. Close it either way.
bool painter_open(painter *paint, backend wanted, uint32_t threads);
void painter_close(painter *paint);

// Fills tight rows of RGBA with straight alpha.
bool painter_draw(painter *paint, double time, uint8_t *pixels);

// How much of the frame under way is known to be drawn, from 0 to 1. Any thread may ask.
double painter_progress(painter *paint);
