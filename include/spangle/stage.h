// The stage: a size, a background, a camera, ordered layers and a clock.
#pragma once

#include <spangle/value.h>

typedef struct spg_stage_desc {
    double width, height; // default 1280 by 720
    uint32_t seed;        // of all random values
    spg_allocator allocator;
} spg_stage_desc;

// `desc` may be NULL.
SPG_API spg_status spg_stage_create(const spg_stage_desc *desc, spg_stage **stage);

// Destroy its renderers first. You can call this inside a listener, or with NULL.
SPG_API void spg_stage_destroy(spg_stage *stage);

// The message of the last call that failed, such as "keys.alpha[2]: time 400 is before 1000".
SPG_API const char *spg_stage_error(const spg_stage *stage);

// Replaces a stage's content all at once: build it in a draft, then commit or destroy the draft.
// The draft takes the stage's allocator, and its size unless `desc` gives one. Committing consumes
// the draft and keeps the stage's renderers and transform. Handles from the draft then belong to
// the stage, and its older ones are stale. Do not edit the stage while it has a draft.
SPG_API spg_status spg_stage_draft(spg_stage *stage, const spg_stage_desc *desc, spg_stage **draft);
SPG_API spg_status spg_stage_commit(spg_stage *stage, spg_stage *draft);

// Layers that have a `density` gain or lose items to suit the new size.
SPG_API spg_status spg_stage_resize(spg_stage *stage, double width, double height);

typedef enum spg_fit {
    SPG_FIT_STRETCH,
    SPG_FIT_CONTAIN,
    SPG_FIT_COVER,
    SPG_FIT_SIZE, // backgrounds only: as `width` and `height` say
} spg_fit;

// A CSS length: pixels plus a fraction, as in calc(50% + 4px).
typedef struct spg_length {
    double pixels, fraction;
} spg_length;

typedef struct spg_background {
    spg_color color; // under the image; default transparent
    spg_image image; // its first frame, not repeated and not moved by the camera
    spg_fit fit;
    spg_length width, height; // fractions are of the stage; zero is CSS's `auto`
    spg_length x, y;          // as background-position: fractions are of the room left over
} spg_background;

SPG_API spg_status spg_stage_set_background(spg_stage *stage, const spg_background *background);

// The host's camera, applied after the stage's own: x' = m[0] x + m[2] y + m[4] and
// y' = m[1] x + m[3] y + m[5], in stage pixels. It mirrors, stretches and skews items as CSS
// does. NULL restores the identity.
SPG_API spg_status spg_stage_set_transform(spg_stage *stage, const double *matrix);

// A renderer stretches the stage to fill its target. With `cover` it keeps the stage's shape
// instead, and cuts off what does not fit on either side.
SPG_API spg_status spg_stage_set_cover(spg_stage *stage, bool cover);

// Moves all running clocks forward by `elapsed` milliseconds. It then writes animated variables,
// frees finished particles and effects, and calls listeners.
SPG_API spg_status spg_stage_advance(spg_stage *stage, double elapsed);

// Sets the stage's clock, as spg_composition_seek() does for the null composition.
SPG_API spg_status spg_stage_seek(spg_stage *stage, double time);

// Returns how long the picture will stay the same if nothing is edited. That is 0 while something
// moves, and INFINITY if nothing ever will. A program can sleep that long, then advance by the time
// that passed.
SPG_API double spg_stage_idle_time(spg_stage *stage);

typedef struct spg_stage_info {
    double width, height;
    double time;
    double duration; // as set, or enough for all finite tracks and a cycle of each endless one
    uint32_t layer_count;
    size_t bytes_held;    // by the stage and its renderers, in main memory
    spg_color background; // its colour
    bool uses_pointer;    // a layer has a push, or a formula or a source has read the pointer
} spg_stage_info;

SPG_API spg_stage_info spg_stage_describe(spg_stage *stage);

// Sets the length of a video or a scrub bar. The clock keeps running past it. 0 restores the
// default.
SPG_API spg_status spg_stage_set_duration(spg_stage *stage, double duration);

typedef enum spg_target_kind {
    SPG_TARGET_NONE,
    SPG_TARGET_ITEMS,
    SPG_TARGET_LAYER,     // all of its items, and the layer as a whole
    SPG_TARGET_CAMERA,    // x and y pan it; it zooms and turns about the middle of the stage
    SPG_TARGET_POINTER,   // the point, in stage pixels, that layers with a `push` react to
    SPG_TARGET_VARIABLES, // the caller's own numbers, which the track's channels name
} spg_target_kind;

typedef struct spg_target {
    spg_target_kind kind;
    spg_items items; // for a layer, only `items.layer` counts
    // For a selection, the numbers of its `items.count` items in ascending order. `items.first` is
    // then ignored. No call keeps this pointer.
    const uint64_t *numbers;
} spg_target;

SPG_API spg_target spg_target_items(spg_items items);
// Any of a layer's items, or none, as spg_layer_select() lists them.
SPG_API spg_target spg_target_selection(spg_layer layer, const uint64_t *numbers, uint32_t count);
SPG_API spg_target spg_target_layer(spg_layer layer);
SPG_API spg_target spg_target_camera(void);
SPG_API spg_target spg_target_pointer(void);
SPG_API spg_target spg_target_variables(void);

// Sets base values, which tracks then replace or modify. A live tween that has finished gives way
// to them at once. For items, an array has `items.count` elements, and those of removed items are
// skipped. For a layer, it has one element for each item that the layer has now. On a layer, values
// other than arrays also become the defaults of items added later.
SPG_API spg_status spg_target_set(spg_stage *stage, spg_target target, const spg_values *values);

// Reads the current value of a property of the camera, the pointer or a layer as a whole.
SPG_API spg_status spg_target_get(spg_stage *stage, spg_target target, spg_property property,
                                  double *value);
