#include "items/ids.h"

spg_status spg_ids_note_fresh(spg_ids *ids, spg_memory *memory, const uint32_t *fresh,
                              uint32_t count) {
    if (ids->fresh_tracks == 1) { // these are the first since all the others ended
        spg_memory_free(memory, ids->fresh.entries);
        ids->fresh = (spg_map){0};
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!spg_map_get(&ids->fresh, fresh[i])) {
            SPG_TRY(spg_map_put(&ids->fresh, memory, fresh[i], 1));
        }
    }
    return SPG_OK;
}

static bool is_new(const spg_ids *ids, const spg_value *value) {
    return value && (value->kind == SPG_VALUE_RANDOM || value->kind == SPG_VALUE_PICK) &&
           value->id && !spg_map_get(&ids->fixed, value->id);
}

spg_status spg_ids_reserve_fixed(spg_ids *ids, spg_memory *memory, const spg_feed *feeds,
                                 uint32_t given) {
    uint32_t more = 0;
    for (; given; given &= given - 1) {
        const int i = __builtin_ctz(given);
        if (!is_new(ids, feeds[i].value)) {
            continue;
        }
        if (ids->fresh_tracks && spg_map_get(&ids->fresh, feeds[i].value->id)) {
            return SPG_INVALID(&memory->error,
                               "id: a fresh track renews this id in each cycle, which a base value "
                               "cannot follow; give the value before the track");
        }
        more++;
    }
    return spg_map_reserve(&ids->fixed, memory, more);
}

void spg_ids_note_fixed(spg_ids *ids, spg_memory *memory, const spg_value *value) {
    if (is_new(ids, value)) {
        (void)spg_map_put(&ids->fixed, memory, value->id, 1); // it has the room
    }
}

void spg_ids_free(spg_ids *ids, spg_memory *memory) {
    spg_memory_free(memory, ids->fixed.entries);
    spg_memory_free(memory, ids->fresh.entries);
}
