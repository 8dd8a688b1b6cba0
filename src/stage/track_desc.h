// What can be told of a track's descriptor alone, before its target's items are looked at.
#pragma once

#include <spangle/track.h>

#include "base/error.h"

enum {
    SPG_DEFAULT_DURATION = 1000 // of a formula or a path
};

// For messages: the name of what a channel drives, and the field of a scene that would hold it.
const char *spg_channel_name(const spg_channel *channel, bool on_variables);
const char *spg_channel_field(const spg_channel *channel);

typedef struct spg_track_summary {
    double natural;    // the duration that its channels imply
    bool launches;     // it adds a throw or a source's place to x and y
    bool has_formulas; // as its channels
    bool reads_items;  // one of its Values is a formula
} spg_track_summary;

// Checks that its parts go together, and with the kind of its target. `summary` begins as zero.
spg_status spg_track_check(const spg_track_desc *desc, spg_target_kind kind,
                           spg_track_summary *summary, spg_error *error);
