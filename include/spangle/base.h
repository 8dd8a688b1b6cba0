// Status codes, limits, handles and the allocator.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SPG_BUILDING_SHARED)
#define SPG_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32) && !defined(__wasm__)
#define SPG_VISIBLE __attribute__((visibility("default")))
#else
#define SPG_VISIBLE
#endif
#ifdef __cplusplus
#define SPG_API extern "C" SPG_VISIBLE
#else
#define SPG_API SPG_VISIBLE
#endif

#define SPG_VERSION "0.1.0"

// Input past a limit is refused with SPG_ERROR_LIMIT before anything is allocated.
#define SPG_MAX_ITEMS (sizeof(void *) > 4 ? 67108864U : 16777216U) // in one layer
#define SPG_MAX_IMAGE_SIDE 16384U                                  // pixels
#define SPG_MAX_FRAMES 65536U                                      // in one image
#define SPG_MAX_OUTPUT_SIDE 16384U                                 // pixels
#define SPG_MAX_KEYS 65536U                                        // for one property of a track
#define SPG_MAX_ITEM_TRACKS 128U                                   // that act on one item at once
#define SPG_MAX_ITEM_QUEUE 4096U                                   // tracks on one item in all
#define SPG_MAX_SOURCE_CHAIN 8U                                    // sources that follow each other
#define SPG_MAX_EFFECT_NESTING 4U                                  // effects within effects
#define SPG_MAX_NESTING 32U                                        // compositions
#define SPG_MAX_FORMULA_LENGTH 4000U                               // characters in a formula
#define SPG_MAX_FORMULA_DEPTH 64U                                  // nested brackets and calls
#define SPG_MAX_FORMULA_OPERATIONS 1000U // in all formulas of a track or value
#define SPG_MAX_FORMULA_LETS 200U        // variables in the same formulas
#define SPG_MAX_FORMULA_RANGE 256U       // entries in a formula's range
#define SPG_MAX_LAYER_FORMULAS 64U       // tracks whose formulas differ in more than their numbers
#define SPG_MAX_TIME 1e13                // milliseconds, before or after 0

#define SPG_STATUSES(X)                                                                            \
    X(SPG_OK, "no error")                                                                          \
    X(SPG_ERROR_INVALID, "invalid input")                                                          \
    X(SPG_ERROR_STALE, "stale handle")                                                             \
    X(SPG_ERROR_LIMIT, "past a limit")                                                             \
    X(SPG_ERROR_MEMORY, "out of memory")                                                           \
    X(SPG_ERROR_GL, "OpenGL failed")                                                               \
    X(SPG_ERROR_IO, "cannot read or write")

#define SPG_STATUS_NAME(name, text) name,
typedef enum spg_status {
    SPG_STATUSES(SPG_STATUS_NAME)
} spg_status;
#undef SPG_STATUS_NAME

SPG_API const char *spg_status_text(spg_status status);

// `resize` allocates (block NULL), frees (new_size 0) or moves a block as realloc does, aligned as
// malloc aligns. On failure it returns NULL and leaves the block alone. Spangle calls it only on
// the caller's own thread. If it is NULL, the C library's allocator is used.
typedef struct spg_allocator {
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} spg_allocator;

typedef struct spg_stage spg_stage;

// A stage never reuses a generation, so a stale handle is an error and never another object.
typedef struct spg_handle {
    uint32_t index, generation;
} spg_handle;

typedef struct spg_image {
    spg_handle id;
} spg_image;

typedef struct spg_layer {
    spg_handle id;
} spg_layer;

typedef struct spg_track {
    spg_handle id;
} spg_track;

// The null composition is the stage itself.
typedef struct spg_composition {
    spg_handle id;
} spg_composition;

// The items that one call added. A layer numbers its items from 0, and never changes or reuses a
// number. This handle covers the numbers `first` to `first + count - 1`. The handle is stale once
// all are removed.
typedef struct spg_items {
    spg_layer layer;
    uint64_t first;
    uint32_t count;
} spg_items;

typedef struct spg_point {
    double x, y;
} spg_point;

typedef struct spg_rect {
    double left, top, right, bottom;
} spg_rect;

// A range of a stage's layers, counted from the back, so that a program can draw between ranges.
// The background is drawn with a range that begins at 0. A range may reach past the last layer.
typedef struct spg_layer_range {
    uint32_t first;
    uint32_t count; // default: all from `first` on
} spg_layer_range;

// What a renderer did for its last frame.
typedef struct spg_frame_stats {
    uint32_t draw_calls;
    uint32_t shaders;      // compiled so far
    size_t bytes_uploaded; // items, tracks and images sent to the GPU
    size_t bytes_held;     // on the GPU, or in the CPU renderer's buffers
} spg_frame_stats;
