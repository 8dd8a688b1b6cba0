// Where a layer's items lie while nothing moves them. Picking sweeps these two arrays, which takes
// a fraction of the time that evaluating the items would.
#pragma once

#include "frame/pass.h"

typedef struct spg_rest {
    const float *xs, *ys;
} spg_rest;

// False if some item may be moving, or there is too little to gain. Where finished tracks give the
// positions, they are worked out once and kept with the layer.
bool spg_rest_find(const spg_world *world, spg_layer_data *layer, const spg_pass *pass,
                   spg_rest *rest);

// The greatest index below `end` of an item that lies in a box of the layer's x and y, or
// UINT32_MAX.
uint32_t spg_rest_search(spg_rest rest, const float box[4], uint32_t end);
