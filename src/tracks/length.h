// How long compositions are. A length grows at once when a track joins. When one leaves, the length
// is only marked stale, so that removing many tracks measures it once.
#pragma once

#include "tracks/composition.h"

// Puts an instance on its composition's list, or takes it off.
void spg_length_join(spg_timeline *timeline, uint32_t index);
void spg_length_leave(spg_timeline *timeline, uint32_t index);

// Lengthens a composition and those above it to take in a run.
void spg_length_cover(spg_timeline *timeline, uint32_t composition, const spg_interval *run);

// Measures what is stale, after which every length and every clock is right.
void spg_lengths_measure(spg_timeline *timeline);

// How long no clock will reach anything that moves or that a listener waits for.
double spg_lengths_idle_time(const spg_timeline *timeline);
