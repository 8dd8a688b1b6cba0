// Drawing the stage through OpenGL, with no window.
#pragma once

#include "core/picture.h"
#include "headless/headless.h"

// Group fixtures: OpenGL ES 3.0, or OpenGL 3.3 core.
int open_context(void **state);
int open_core_context(void **state);
int close_context(void **state);
extern spg_headless *context;

spg_gl *open_renderer(bool minimum_limits);
spg_frame_stats paint_by(spg_gl *gl, spg_color *pixels, uint32_t width, uint32_t height);

// With a renderer of its own.
void paint_on_gl(spg_color *pixels, uint32_t width, uint32_t height);
