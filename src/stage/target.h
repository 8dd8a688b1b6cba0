// What a target stands for: its items, and the kernel properties behind each public one.
#pragma once

#include "stage/world.h"

// A layer has both; items have only `items`; the camera and the pointer have only `own`.
typedef struct spg_resolved {
    spg_target_kind kind;
    spg_layer_data *layer;
    spg_selection items, own;
} spg_resolved;

typedef struct spg_mapping {
    bool own;
    uint32_t first, last; // kernel properties
    spg_rule rule;        // for a base value
} spg_mapping;

spg_status spg_target_resolve(spg_world *world, spg_target target, spg_resolved *resolved);

// The message begins with the property's name.
spg_status spg_target_map(spg_target_kind kind, spg_property property, spg_mapping *mapping,
                          spg_error *error);

// Checks the values of a target's items or of its own, and makes a source of each that is set.
spg_status spg_target_read(const spg_resolved *resolved, const spg_values *values, bool own,
                           spg_source *sources, spg_error *error);

spg_status spg_target_assign(spg_world *world, const spg_resolved *resolved,
                             const spg_values *values);
