// Draws a stage into memory with the GL renderer and no window.
#pragma once

#include <spangle/cpu.h>

typedef struct offscreen offscreen;

// Returns NULL, and says why, if GL will not do.
offscreen *offscreen_open(spg_stage *stage, uint32_t width, uint32_t height, bool gpu_only,
                          const char **cause);
void offscreen_close(offscreen *screen);

// The pixels are RGBA, of the size that it was opened with.
spg_status offscreen_draw(offscreen *screen, const spg_pixels *pixels);

// False if the machine is known to have no GPU. It starts no driver.
bool offscreen_may_have_gpu(void);
