// Where a frame's items are blended: on the host's target, or in wide pixels that are then
// resolved to it.
#pragma once

#include "render_gl/plan.h"

// A texture that is drawn into.
typedef struct spg_offscreen {
    spg_storage texture;
    uint32_t framebuffer;
    uint32_t width, height;
} spg_offscreen;

typedef struct spg_surface {
    spg_device *device;
    spg_programs *programs;
    const spg_frame_plan *plan;
    spg_offscreen wide, counts, peaks;

    // Of the frame under way.
    spg_gl_target target;
    float settings[SETTING_COUNT]; // for drawing where it is bound now
    bool cleared;
    bool blending; // items have been drawn with `blend` since it last changed
    spg_blend blend;
    const spg_pass *counting; // the density layer whose ink is on `counts`, and not yet coloured
} spg_surface;

// Binds it, so that items can be evaluated. It is not cleared until the first are drawn, since a
// phone would store and load all of its pixels around each step between.
spg_status spg_surface_begin(spg_surface *surface, const spg_gl_target *target);

// Gives the settings for evaluating a pass's items.
const float *spg_surface_settings(spg_surface *surface, const spg_pass *pass);

// Readies it for the items of a pass.
spg_status spg_surface_open(spg_surface *surface, const spg_pass *pass);

// Leaves the frame on the target.
spg_status spg_surface_end(spg_surface *surface);
void spg_surface_free(spg_surface *surface);
