// The CPU renderer. Its picture is the same for every thread count and instruction set.
#pragma once

#include <spangle/base.h>

typedef struct spg_cpu spg_cpu;

// `run` calls job(context, i) once for each i below `count`, on any threads, and returns when all
// are done.
typedef struct spg_thread_pool {
    void (*run)(void *user, void (*job)(void *context, uint32_t index), void *context,
                uint32_t count);
    void *user;
} spg_thread_pool;

typedef enum spg_simd {
    SPG_SIMD_BEST,
    SPG_SIMD_BASE, // SSE2, NEON or WebAssembly SIMD
    SPG_SIMD_SSE4,
    SPG_SIMD_AVX2,
    SPG_SIMD_AVX512,
} spg_simd;

typedef struct spg_cpu_desc {
    uint32_t threads;     // including the caller's; default: one per core; at most 256
    spg_thread_pool pool; // if set, the renderer starts no threads of its own
    spg_simd simd;        // refused if this processor lacks it
} spg_cpu_desc;

// `desc` may be NULL. Errors are reported through the stage.
SPG_API spg_status spg_cpu_create(spg_stage *stage, const spg_cpu_desc *desc, spg_cpu **cpu);
SPG_API void spg_cpu_destroy(spg_cpu *cpu);

// A buffer of four bytes per pixel, top row first. The stage is scaled to fill it.
typedef struct spg_pixels {
    void *data;
    uint32_t width, height;
    size_t stride;          // bytes from one row to the next; 0 for width * 4
    bool bgra;              // default: R, G, B, A
    bool premultiplied;     // default: straight alpha
    bool over;              // draw over what is there; default: replace it
    bool retained;          // the buffer still holds the last frame, so write only what changed
    spg_layer_range layers; // default: all
} spg_pixels;

// Draws the stage at its current time. Once a scene is running steadily, this allocates nothing.
SPG_API spg_status spg_cpu_render(spg_cpu *cpu, const spg_pixels *pixels);

// Returns how much of the current frame has been painted, from 0 to 1. Any thread may call it at
// any time.
SPG_API double spg_cpu_progress(const spg_cpu *cpu);

typedef struct spg_region {
    uint32_t x, y, width, height;
} spg_region;

// Steps through the regions that the last frame wrote. Begin with `*cursor` 0.
SPG_API bool spg_cpu_next_region(const spg_cpu *cpu, uint32_t *cursor, spg_region *region);

SPG_API spg_frame_stats spg_cpu_stats(const spg_cpu *cpu);

// Converts premultiplied pixels, as OpenGL gives them, to straight alpha in place.
SPG_API void spg_pixels_unpremultiply(void *data, size_t pixel_count);
