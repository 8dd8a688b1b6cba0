// A frame's target, with the camera and the pointer as they are now.
#pragma once

#include "base/matrix.h"
#include "stage/world.h"

typedef struct spg_canvas {
    const spg_world *world;
    double width, height; // in its own pixels
    spg_matrix fit;       // from stage pixels to those
    spg_matrix host;
    spg_layer_range layers; // that are drawn on it
    double camera[PROPERTY_COUNT], pointer[PROPERTY_COUNT];
} spg_canvas;

// Prepares the stage, for the whole of it on a target of this size. Nothing after this writes to
// it.
void spg_canvas_begin(spg_canvas *canvas, spg_stage *stage, double width, double height);

// Narrows a canvas of stage pixels to a rectangle of them.
void spg_canvas_crop(spg_canvas *canvas, spg_rect rect);

// Checks the size of a renderer's target, and that the stage has the memory for a frame.
spg_status spg_canvas_check(spg_stage *stage, uint32_t width, uint32_t height);

// The background's colour, premultiplied.
uint32_t spg_canvas_clear_color(const spg_canvas *canvas);
