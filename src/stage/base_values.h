// Base values: what a layer, `add` and `set` give items, and what tracks then act on.
#pragma once

#include "stage/target.h"

typedef struct spg_base_values {
    uint32_t given; // a bit for each column that is; the feeds of the others are not set
    bool stretches; // scaleX or scaleY is given apart from the other
    spg_feed feeds[BASE_COLUMN_COUNT];
} spg_base_values;

// Checks the values of a target's items or of its own, and makes a feed of each that is set.
spg_status spg_base_values_read(const spg_world *world, const spg_resolved *resolved,
                                const spg_values *values, bool own, spg_base_values *read);

// A bit for each property that has a feed.
static inline uint32_t spg_base_values_properties(const spg_base_values *values) {
    return values->given & ((1U << PROPERTY_COUNT) - 1);
}

// Notes what a set's tracks and frames must know of values that have been written to it.
void spg_base_values_note(spg_world *world, spg_set *set, const spg_base_values *values);

spg_status spg_base_values_assign(spg_world *world, const spg_resolved *resolved,
                                  const spg_values *values);

// Writes those of the feeds for all base columns that are formulas, once the others are written.
// A feed is NULL for a column that is left alone. `layer` is NULL unless the selection is of its
// items.
void spg_base_values_run_formulas(spg_world *world, spg_layer_data *layer,
                                  const spg_selection *selection, const spg_feed *const *feeds);
