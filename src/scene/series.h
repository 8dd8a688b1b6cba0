// Long tables: a track with a `time`, for which each row is a key of its item.
#pragma once

#include "scene/form.h"

typedef struct spg_series spg_series;

// Sorts the subject's rows by item and by time. NULL if the field is absent, or after a failure.
spg_series *spg_series_read(spg_reader *reader, const spg_node *description, const spg_node *time);

// Gives a channel the keys that a column value stands for.
void spg_series_read_keys(spg_reader *reader, spg_series *series, const spg_node *value,
                          spg_channel *channel);

// Whether the items of the track with this description have times too unlike to share their keys.
// Then this, and not spg_track_create(), makes the track.
const spg_series *spg_series_find_uneven(const spg_reader *reader, const spg_node *description);
spg_track spg_series_create(spg_reader *reader, const spg_series *series, spg_target target,
                            const spg_track_desc *desc);
