// What can be told of a track's descriptor alone, before its target is looked at.
#pragma once

#include <spangle/track.h>

#include "base/error.h"

enum {
    SPG_DEFAULT_DURATION = 1000 // of a formula or a path
};

// For messages: the name of what a channel drives, and the field of a scene that would hold it.
const char *spg_channel_name(const spg_channel *channel, bool on_variables);
const char *spg_channel_field(const spg_channel *channel);

// Whether it adds a throw or a source's place to x and y.
bool spg_track_launches(const spg_track_desc *desc);

// Whether its channels are formulas.
bool spg_track_has_formulas(const spg_track_desc *desc);

// Checks that its parts go together, and raises `natural` to the duration that its channels imply.
spg_status spg_track_check(const spg_track_desc *desc, bool on_variables, double *natural,
                           spg_error *error);

// Whether any of its Values is a formula. It must have been checked.
bool spg_track_has_formula_values(const spg_track_desc *desc);
