// Remembers the tracks that a description makes, and then tells where in its JSON each one stands.
#pragma once

#include "base/memory.h"

#include <spangle/io.h>

typedef struct spg_places {
    struct spg_noted_track *tracks;
    size_t count;
} spg_places;

spg_status spg_places_note(spg_memory *memory, spg_places *places, const spg_node *description,
                           const spg_made_track *track);

// Calls `desc->made_track` for each noted track under `root`, in the order of the text.
void spg_places_tell(spg_places *places, const spg_node *root, const spg_load_desc *desc);

void spg_places_free(spg_memory *memory, spg_places *places);
