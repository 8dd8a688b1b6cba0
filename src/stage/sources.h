// Giving a track a source.
#pragma once

#include "stage/birthplace_table.h"

static inline bool spg_track_has_source(const spg_track_desc *desc) {
    return desc->source.target.kind || desc->source.layer;
}

// Checks the source of a track that is about to be made on `target`, and makes its table, which the
// next sweep frees unless it gets an instance.
spg_status spg_source_open(spg_world *world, const spg_track_source *source,
                           const spg_resolved *target, spg_birthplaces **table);
void spg_source_attach(spg_world *world, spg_birthplaces *table, uint32_t index);
