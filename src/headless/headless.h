// An OpenGL context with no window, through EGL. libEGL is loaded on the first open, so a program
// that links this starts without it.
#pragma once

#include <spangle/gl.h>

typedef struct spg_headless spg_headless;

typedef struct spg_headless_desc {
    bool core;     // OpenGL 3.3 core; default: OpenGL ES 3.0
    bool gpu_only; // fail rather than start a driver that EGL lists as software
} spg_headless_desc;

// False if the machine has no GPU. It costs almost nothing, and starts no driver.
bool spg_headless_may_have_gpu(void);

// Opens a context on a GPU if there is one, and makes it current on this thread. `desc` may be
// NULL. On failure it returns NULL and points `*cause` at a constant message.
spg_headless *spg_headless_open(const spg_headless_desc *desc, const char **cause);

// Safe with NULL.
void spg_headless_close(spg_headless *headless);

// What spg_gl_create() needs.
spg_gl_desc spg_headless_gl_desc(const spg_headless *headless);

// Any GL function, by its name.
spg_gl_function spg_headless_find(const spg_headless *headless, const char *name);

// The GL_RENDERER string, valid until the context is closed.
const char *spg_headless_renderer(const spg_headless *headless);

// Gives the context's RGBA8 framebuffer a size, binds it, and describes all of it as a flipped
// target. False if the driver cannot hold that size.
bool spg_headless_resize(spg_headless *headless, uint32_t width, uint32_t height,
                         spg_gl_target *target);

// Binds the framebuffer and copies its width * height * 4 bytes, lowest row first: after drawing
// to a flipped target, that is the top of the stage. Spangle's colours are premultiplied.
void spg_headless_read(spg_headless *headless, void *pixels);
