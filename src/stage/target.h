// What a target stands for: its sets, and the columns behind each of its properties.
#pragma once

#include "anim/property.h"
#include "stage/world.h"

// A layer has both; items have only `items`; the camera and the pointer have only `own`.
typedef struct spg_resolved {
    spg_target_kind kind;
    spg_layer_data *layer;
    spg_selection items, own;
} spg_resolved;

typedef struct spg_mapping {
    bool own;
    uint32_t first, last; // columns
    spg_rule rule;        // for a base value
    uint32_t salt;
} spg_mapping;

spg_status spg_target_resolve(spg_world *world, spg_target target, spg_resolved *resolved);

// The message begins with the property's name.
spg_status spg_target_map(spg_target_kind kind, spg_property property, spg_mapping *mapping,
                          spg_error *error);

// The stage's width for PROPERTY_X, and its height for PROPERTY_Y.
static inline double spg_world_side(const spg_world *world, uint32_t axis) {
    return axis == PROPERTY_X ? world->width : world->height;
}
