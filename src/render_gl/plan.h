// How a frame is to be drawn: its passes, the programs of each, and whether it needs wide pixels.
#pragma once

#include "frame/lines.h"
#include "render_gl/program.h"

typedef struct spg_step {
    spg_pass pass;
    // Points have one program for both. Links that were found are not evaluated.
    spg_program_key evaluation, drawing;
    uint32_t evaluator, drawer; // the indices of those programs
} spg_step;

typedef struct spg_frame_plan {
    spg_step *steps; // for the passes that show anything
    uint32_t count;
    spg_link_store links;
    uint32_t clear_color;
    bool faint; // 8 bits would give its piles the wrong colour
    bool wide;  // and so it is blended in the device's widest pixels
    uint32_t covers[ROLE_TONE - ROLE_FILL + 1]; // the indices of the programs of these roles
    bool ready;                                 // no program that it uses is still being linked
} spg_frame_plan;

static inline bool spg_step_is_points(const spg_step *step) {
    return step->drawing.role == ROLE_POINTS;
}

static inline bool spg_step_keeps_spots(const spg_step *step) {
    return !spg_step_is_points(step) && !(step->drawing.needs & NEEDS_FOUND);
}

// It also starts to link the programs that are new.
spg_status spg_plan_frame(spg_frame_plan *plan, spg_programs *programs, spg_device *device,
                          const spg_canvas *canvas, const spg_gl_target *target);
