// Adding and removing items.
#pragma once

#include "stage/world.h"

// `values` and `items` may be NULL. A `count` of 0 only checks the values.
spg_status spg_items_add(spg_world *world, spg_layer_data *layer, uint32_t count,
                         const spg_values *values, spg_items *items);

// The length of the first array among the values, and whether there is one.
bool spg_values_length(const spg_values *values, uint32_t *length);

// Adds or removes items so that a layer with a density keeps it on a stage of this area.
spg_status spg_items_reserve_density(spg_world *world, spg_layer_data *layer, double area);
void spg_items_keep_density(spg_world *world, spg_layer_data *layer, double area);

// Ends a transient instance, and removes the items that no other keeps. The dead column is stored.
void spg_items_end_transient(spg_world *world, uint32_t index);
