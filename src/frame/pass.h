// A pass is one layer as it is to be drawn now: its scope, under the camera, on a target.
#pragma once

#include "frame/canvas.h"

typedef struct spg_pass {
    spg_scope scope;
    const spg_set *set;
    const spg_image_data *image;
    spg_handle layer;            // null for the background
    const spg_layer_data *owner; // likewise
    spg_blend blend;
    // For a density layer alone. Its opacity fades its colours, and leaves its counts as they are.
    const spg_tone *tone;
    float tone_opacity;
    spg_matrix matrix; // from the layer's x and y to the canvas
    uint32_t count;    // turns; 0 if nothing of it shows
    float largest;     // a bound on its items' widths in pixels; infinite if there is none
} spg_pass;

enum {
    SPG_BACKGROUND_COLOR,
    SPG_BACKGROUND_IMAGE,
    SPG_BACKGROUND_PASSES
};

static inline bool spg_pass_is_round(const spg_pass *pass) {
    return pass->scope.pipeline.style & STYLE_ROUND;
}

static inline bool spg_pass_is_discs(const spg_pass *pass) {
    return spg_pass_is_round(pass) && pass->scope.pipeline.shape == SHAPE_CIRCLE;
}

// Whether a property may differ between its items, or over time.
static inline bool spg_pass_varies(const spg_pass *pass, uint32_t property) {
    return pass->scope.columns[property] || spg_pipeline_changes(&pass->scope.pipeline, property);
}

// Light covers a page only as far as it is bright: its alpha is the brightest of its channels.
static inline bool spg_pass_is_light(const spg_pass *pass) {
    return pass->blend == SPG_BLEND_ADD || pass->blend == SPG_BLEND_SCREEN;
}

// The background's passes, then the layers'. A renderer that clears to its colour skips pass 0.
uint32_t spg_canvas_pass_count(const spg_canvas *canvas);
void spg_pass_at(spg_pass *pass, const spg_canvas *canvas, uint32_t index);
void spg_pass_of_layer(spg_pass *pass, const spg_canvas *canvas, const spg_layer_data *layer);

// One of the passes that draw a layer: its own, or one for each layer of its effect. The stage must
// have been prepared for a frame.
void spg_pass_to_draw(spg_pass *pass, const spg_canvas *canvas, const spg_layer_data *outer,
                      uint32_t index);
