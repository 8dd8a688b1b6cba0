// How long compositions are. A length grows at once when a track joins. When one leaves, the length
// is only marked stale, so that removing many tracks measures it once.
#pragma once

#include "tracks/composition.h"
#include "tracks/instance.h"

// Puts an instance on its composition's list, or takes it off.
void spg_length_join(spg_timeline *timeline, uint32_t index);
void spg_length_leave(spg_timeline *timeline, uint32_t index);

// Lengthens an instance's composition to take it in.
void spg_length_cover(spg_timeline *timeline, const spg_instance *instance);

// Lengthens those above a composition that is new or has grown.
void spg_length_pass_up(spg_timeline *timeline, spg_composition_data *at);

// Measures what is stale, after which every clock is right, and so are the lengths of `top` and of
// all below it.
void spg_lengths_measure(spg_timeline *timeline, uint32_t top);

// How long no clock will reach anything that moves or that a listener waits for.
double spg_lengths_idle_time(const spg_timeline *timeline);
