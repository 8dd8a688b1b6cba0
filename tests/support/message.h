// A stage keeps the message of its last failure, so a check clears it to learn whether the next
// failure writes one.
#pragma once

#include <spangle/spangle.h>

#include <string.h>

#define CLEARED "(cleared)"

static inline void clear_message(spg_stage *on) {
    (void)spg_composition_find_label(on, (spg_composition){{0}}, CLEARED, &(double){0});
}

static inline bool has_message(const spg_stage *on) {
    return *spg_stage_error(on) && !strstr(spg_stage_error(on), CLEARED);
}
