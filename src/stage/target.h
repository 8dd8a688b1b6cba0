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

spg_status spg_target_resolve(spg_world *world, spg_target target, spg_resolved *resolved);

// Fails unless it has the property, with a message that begins with the property's name. The first
// is the failing half of the second.
void spg_target_refuse(spg_target_kind kind, spg_property property, spg_error *error);
static inline spg_status spg_target_check(spg_target_kind kind, spg_property property,
                                          spg_error *error) {
    return (unsigned)property < SPG_PROPERTY_COUNT &&
                   spg_property_describe(property)->targets >> kind & 1
               ? SPG_OK
               : (spg_target_refuse(kind, property, error), SPG_ERROR_INVALID);
}

// Whether one that it has belongs to its `own` set.
static inline bool spg_target_owns(spg_target_kind kind, spg_property property) {
    return kind > SPG_TARGET_LAYER || !spg_property_is_of_items(property);
}

// The stage's width for PROPERTY_X, and its height for PROPERTY_Y.
static inline double spg_world_side(const spg_world *world, uint32_t axis) {
    return axis == PROPERTY_X ? world->width : world->height;
}
