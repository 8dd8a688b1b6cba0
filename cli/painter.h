// Draws a stage into memory with either renderer.
#pragma once

#include "headless/headless.h"
#include "options.h"

#include <spangle/cpu.h>

typedef struct painter {
    spg_stage *stage;
    uint32_t width, height;
    bool has_matte;
    spg_color matte;
    bool matte_showed; // in any frame so far
    spg_cpu *cpu;
    spg_headless *context;
    spg_gl *gl;
    spg_gl_target target;
} painter;

// Takes `has_matte`, `matte` and the fields before them as set. It reports a failure. Close it
// either way.
bool painter_open(painter *paint, backend wanted, uint32_t threads);
void painter_close(painter *paint);

// Fills tight rows of RGBA with straight alpha.
bool painter_draw(painter *paint, double time, uint8_t *pixels);
