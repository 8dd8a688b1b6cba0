// An instance's life: how it is made, takes over, stops and ends, and how it follows the items that
// are added to its set or removed from it.
#pragma once

#include "tracks/instance.h"

// Making an instance has a step that can fail and one that cannot. If preparing fails after it has
// set `index`, end that instance.
spg_status spg_instance_prepare(spg_timeline *timeline, const spg_selection *selection,
                                spg_plan *plan, uint32_t *index);
void spg_instance_commit(spg_timeline *timeline, uint32_t index, const spg_selection *selection);

// Takes over for good if it is a track that does, and all of its items have begun.
bool spg_instance_take_over(spg_timeline *timeline, uint32_t index);

// Lets no cycle begin from `time` on.
void spg_instance_stop(spg_timeline *timeline, uint32_t index, double time);

// Leaves a cancelled take-over in place as one that has no length and shows only the base, so that
// the tracks which it took over from do not come back. It has the column TRACK_COLUMN_RELEASED.
void spg_instance_retire(spg_timeline *timeline, uint32_t index);

// Takes it off its items and frees what it holds. With the last of its track, the track is gone.
void spg_instance_end(spg_timeline *timeline, uint32_t index);

// Ends a list that tracks/slots.h has made.
void spg_instances_end_unused(spg_timeline *timeline, uint32_t unused);

// For a set that is about to be freed, or one of a single item that has only shared tracks.
void spg_instances_end_all(spg_timeline *timeline, spg_set *set);

// After reserving for `more` items, giving them the tracks that apply to new items cannot fail.
spg_status spg_instances_reserve_items(spg_timeline *timeline, spg_set *set, uint32_t more);
void spg_instances_adopt(spg_timeline *timeline, const spg_selection *added);
