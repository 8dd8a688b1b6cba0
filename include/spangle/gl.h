// The GL renderer, for OpenGL ES 3.0, OpenGL 3.3 core and WebGL2. It draws in the host's context,
// which must be current in every call, and by default leaves its state as it found it.
#pragma once

#include <spangle/base.h>

typedef struct spg_gl spg_gl;
typedef void (*spg_gl_function)(void);

// A function that finds a GL function by its name. Libraries disagree on the type of the result, so
// in C this is a plain pointer, which takes eglGetProcAddress, glfwGetProcAddress and
// SDL_GL_GetProcAddress alike. SPG_GL_LOADER() does the same in C++, and under -Wpedantic.
#ifdef __cplusplus
typedef spg_gl_function (*spg_gl_loader)(const char *name);
#define SPG_GL_LOADER(function)                                                                    \
    reinterpret_cast<spg_gl_loader>(reinterpret_cast<spg_gl_function>(function))
#else
typedef void *spg_gl_loader;
#ifdef __GNUC__
#define SPG_GL_LOADER(function) (__extension__(spg_gl_loader)(function))
#else
#define SPG_GL_LOADER(function) ((spg_gl_loader)(function))
#endif
#endif

typedef struct spg_gl_desc {
    spg_gl_loader load;
    // Use only what every GPU guarantees: textures of 2048 pixels, and points of one pixel.
    bool minimum_limits;
    // Set this if nothing else changes the context's state. Frames then skip setting and restoring
    // it.
    bool exclusive;
} spg_gl_desc;

// Errors are reported through the stage.
SPG_API spg_status spg_gl_create(spg_stage *stage, const spg_gl_desc *desc, spg_gl **gl);

// After a lost context, destroy the renderer before the context is restored and create another.
SPG_API void spg_gl_destroy(spg_gl *gl);

// A rectangle of a framebuffer, which the stage is scaled to fill with premultiplied colour.
typedef struct spg_gl_target {
    uint32_t framebuffer; // 0 is the context's own
    int32_t x, y;         // of the lower left corner, as for glViewport
    uint32_t width, height;
    bool over;              // draw over what is there; default: replace it
    bool flipped;           // put the top of the stage in the lowest row, where glReadPixels begins
    spg_layer_range layers; // default: all
} spg_gl_target;

// Draws the stage at its current time, uploading only what was edited since the last frame.
SPG_API spg_status spg_gl_render(spg_gl *gl, const spg_gl_target *target);

// The same, unless that would wait for the driver to compile a shader. In that case it sets
// `*drawn` to false and leaves the target alone, so that you can draw on the CPU or keep the last
// frame. It always waits if the driver lacks KHR_parallel_shader_compile.
SPG_API spg_status spg_gl_try_render(spg_gl *gl, const spg_gl_target *target, bool *drawn);

SPG_API spg_frame_stats spg_gl_stats(const spg_gl *gl);

// Whether a GL_RENDERER string names a software driver, in which case the CPU renderer is faster.
SPG_API bool spg_gl_is_software(const char *renderer);
