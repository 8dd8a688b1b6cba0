// An SDL2 window that shows a stage with either renderer.
#pragma once

#include "options.h"

#include <spangle/cpu.h>
#include <spangle/gl.h>

#include <SDL.h>

// A stage, with one of the two renderers.
typedef struct pane {
    spg_stage *stage;
    spg_cpu *cpu;
    spg_gl *gl;
} pane;

typedef struct window {
    SDL_Window *handle;
    pane scene, banner;
    bool has_banner;
    spg_color matte;
    bool contained; // the stage keeps its shape, between margins
    bool retained;  // the surface holds just the CPU renderer's last frame; clear it on a resize
    SDL_GLContext context;
    bool synchronized; // showing a frame waits for the display
} window;

// A solid rectangle over the picture, in the window's own units.
typedef struct window_bar {
    SDL_Rect rect;
    uint32_t tint;
} window_bar;

// It is smaller than asked if the screen is. It reports a failure. Close it either way.
bool window_open(window *result, spg_stage *stage, const options *given, uint32_t width,
                 uint32_t height);
void window_close(window *view);

// In pixels, of which a HiDPI screen has several to a unit.
SDL_Point window_pixel_size(const window *view);
SDL_Point window_size(const window *view);

// From the window's own units to stage pixels.
spg_point window_to_stage(const window *view, int x, int y);

// The least number of milliseconds to leave between the starts of two frames.
double window_frame_period(const window *view);

// From now on, shows this text along the top; or none, if it is empty. Set it again after a resize.
void window_set_banner(window *view, const char *message);

// Shows the stage at its present time.
bool window_draw(window *view, const window_bar *bars, size_t bar_count);
