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
    spg_offscreen wide, counts;
    spg_offscreen peaks; // the tiny one: the densest count of each tile

    // Of the frame under way.
    spg_gl_target target;
    float settings[SETTING_COUNT]; // for drawing where it is bound now
    uint32_t framebuffer;          // that is bound for drawing
    bool cleared;
    bool blending; // items have been drawn with `blend` since it last changed
    spg_blend blend;
    const spg_pass *counting; // the density layer whose ink is on `counts`, and not yet coloured
} spg_surface;

spg_status spg_surface_begin(spg_surface *surface, const spg_gl_target *target);

// Spots are evaluated between these two, with a tiny framebuffer bound. Each step on the way to
// their texture is a pass, around which a phone may load and store every pixel of what is bound.
spg_status spg_surface_leave(spg_surface *surface);
void spg_surface_return(const spg_surface *surface);

// Gives the settings for evaluating a pass's items.
const float *spg_surface_settings(spg_surface *surface, const spg_pass *pass);

// Readies it for the items of a pass.
spg_status spg_surface_open(spg_surface *surface, const spg_pass *pass);

// Leaves the frame on the target.
spg_status spg_surface_end(spg_surface *surface);
void spg_surface_free(spg_surface *surface);
