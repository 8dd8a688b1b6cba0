// The context as the renderer knows it: what it can do, and the state that it was last given.
#pragma once

#include "base/memory.h"
#include "kernel/layout.h"
#include "render_gl/api.h"
#include "render_gl/bindings.h"

typedef struct spg_format {
    int32_t internal;
    uint32_t layout, type;
    uint32_t bytes;
} spg_format;

// The widest pixels that it can blend into.
typedef enum spg_depth {
    SPG_DEPTH_BYTES,
    SPG_DEPTH_HALF_FLOATS,
    SPG_DEPTH_FLOATS,
} spg_depth;

// A texture or a buffer that the renderer owns.
typedef struct spg_storage {
    uint32_t name;
    size_t bytes;
} spg_storage;

// All zero where it is not known.
typedef struct spg_device_state {
    uint32_t program;
    uint32_t textures[UNIT_COUNT];
    uint32_t blend[5]; // the arguments of spg_device_blend()
} spg_device_state;

typedef struct spg_device {
    spg_gl_api api;
    spg_memory *memory;
    uint32_t largest_side; // of a texture
    float largest_point;
    spg_depth depth;
    bool links_in_parallel;

    spg_device_state state;
    spg_storage numbers, corners; // of vertices, and the indices that make quads of them
    uint32_t draw_calls;
    size_t uploaded, held;
} spg_device;

enum {
    SPG_MOST_VERTICES = 1 << 19 // in one draw call
};

extern const spg_format spg_format_bytes, spg_format_floats;

void spg_device_measure(spg_device *device, bool minimum_limits);
void spg_device_free(spg_device *device);

// Binds a texture, and first makes it if it has no name.
void spg_device_bind(spg_device *device, spg_storage *texture, uint32_t unit);

// Binds a texture and gives it room. `pages` is 1 for a unit of plain textures. Only the sheet is
// filtered.
spg_status spg_device_allocate(spg_device *device, spg_storage *texture, uint32_t unit,
                               const spg_format *format, uint32_t width, uint32_t height,
                               uint32_t pages, const void *pixels);
void spg_device_free_texture(spg_device *device, spg_storage *texture);

// Binds a buffer and gives it room. `data` may be NULL for one that the GPU writes.
void spg_device_fill_buffer(spg_device *device, spg_storage *buffer, uint32_t target, size_t bytes,
                            const void *data);
void spg_device_free_buffer(spg_device *device, spg_storage *buffer);

// An equation, the factors of the source's and the target's colour, and those of their alphas.
// With an equation of 0 the source replaces the target.
void spg_device_blend(spg_device *device, const uint32_t blend[5]);

// Makes sure that the next draw calls can have this many vertices, and of them this many quads.
spg_status spg_device_reserve(spg_device *device, uint32_t vertices, uint32_t quads);
void spg_device_draw_points(spg_device *device, uint32_t count);
void spg_device_draw_quads(spg_device *device, uint32_t count);
void spg_device_draw_triangle(spg_device *device);
