// Where a layer lies on the stage, under its view, its own transform and the camera.
#pragma once

#include "base/matrix.h"
#include "stage/world.h"

typedef struct spg_placement {
    spg_matrix plain; // from its x and y to stage pixels, under its view alone
    spg_matrix moved; // and under its own transform and the camera too
    double size_scale;
    double angle; // in degrees
} spg_placement;

// `own` holds the properties of the layer as a whole, and `camera` those of the camera.
spg_placement spg_placement_of(const spg_world *world, const spg_layer_data *layer,
                               const double *own, const double *camera);

// One axis of the view that a layer shows. The width is negative if the axis is flipped.
spg_view_axis spg_view_axis_of(const spg_layer_data *layer, const double *own, uint32_t axis);
