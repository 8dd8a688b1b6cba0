// A pass is one layer as it is to be drawn now: its scope, under the camera, on a target.
#pragma once

#include "stage/matrix.h"
#include "stage/scope.h"
#include "stage/world.h"

// What the passes of one frame share.
typedef struct spg_canvas {
    spg_world *world;
    double width, height; // in its own pixels
    spg_matrix fit;       // from stage pixels to those
    spg_matrix host;
    float camera[PROPERTY_COUNT], pointer[PROPERTY_COUNT];
} spg_canvas;

typedef struct spg_pass {
    spg_scope scope;
    const spg_set *set;
    const spg_picture *image;
    spg_handle layer; // null for the background
    spg_blend blend;
    spg_matrix matrix; // from stored positions to the canvas
    uint32_t count;    // turns; 0 if nothing of it shows
    float largest;     // a bound on its items' widths in pixels; infinite if there is none
} spg_pass;

enum {
    SPG_BACKDROP_COLOR,
    SPG_BACKDROP_IMAGE,
    SPG_BACKDROP_COUNT
};

// For the whole stage on a target of this size.
void spg_canvas_begin(spg_canvas *canvas, spg_stage *stage, double width, double height);

// Narrows a canvas of stage pixels to a rectangle of them.
void spg_canvas_crop(spg_canvas *canvas, spg_rect rect);

// The backdrops and then the layers. A renderer that clears to the background's colour skips pass
// 0.
uint32_t spg_canvas_pass_count(const spg_canvas *canvas);
void spg_pass_at(spg_pass *pass, const spg_canvas *canvas, uint32_t index);
void spg_pass_of_layer(spg_pass *pass, const spg_canvas *canvas, spg_layer_data *layer);

// Checks the size of a renderer's target.
spg_status spg_canvas_check(spg_stage *stage, uint32_t width, uint32_t height);

// The background's colour, premultiplied.
uint32_t spg_canvas_clear_color(const spg_canvas *canvas);

// A scope with no view, for values alone. It holds until the next edit.
void spg_scope_of_set(spg_scope *scope, const spg_world *world, const spg_set *set);

// Evaluates the next items. The values hold until the world's next batch.
bool spg_batch_next(spg_batch *batch, spg_world *world, const spg_scope *scope);

// The present values of a set of one item.
void spg_set_sample_single(spg_world *world, spg_set *set, float *values);
