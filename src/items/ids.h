// The ids of the random values that a set has been given. Values with one id must agree, so an id
// is either fixed or fresh: a track does not renew a value whose id a base value has, and a base
// value cannot take an id that a running track renews.
#pragma once

#include "anim/feed.h"
#include "base/map.h"

typedef struct spg_ids {
    spg_map fixed, fresh;
    uint32_t fresh_tracks; // that are on the set now; without any, `fresh` means nothing
} spg_ids;

spg_status spg_ids_note_fresh(spg_ids *ids, spg_memory *memory, const uint32_t *fresh,
                              uint32_t count);

// Checks the feeds of base values that have a bit in `given`, after which noting them cannot fail.
spg_status spg_ids_reserve_fixed(spg_ids *ids, spg_memory *memory, const spg_feed *feeds,
                                 uint32_t given);
void spg_ids_note_fixed(spg_ids *ids, spg_memory *memory, const spg_value *value);

void spg_ids_free(spg_ids *ids, spg_memory *memory);
