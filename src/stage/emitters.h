// The items that a track's source stands for, and where they are at any time.
#pragma once

#include "stage/birthplace_table.h"

// The source's layer; NULL for the pointer, and for one that is gone or yet to come.
spg_layer_data *spg_emitters_layer(const spg_world *world, spg_birthplaces *table);

// Steps through a table's leaders: the tables of the tracks that its emitters run. Each comes once,
// and NULL after the last. Begin with a zeroed walk.
typedef struct spg_leader_walk {
    uint32_t emitter, position;
} spg_leader_walk;

spg_birthplaces *spg_emitters_next_leader(const spg_world *world, spg_birthplaces *table,
                                          spg_leader_walk *walk);

// Brings the table's list up to date with the items that have come and gone.
spg_status spg_emitters_list(spg_world *world, spg_birthplaces *table);

// Finds where they are at a time on the track's clock, in the units of its layer. The x of one
// that has no position is not a number. `present` gains those that exist then.
void spg_emitters_find(spg_world *world, spg_birthplaces *table, double time, spg_point *places,
                       bool *present);

// The time on the track's clock: the present one, or in an effect that of its end.
double spg_emitters_now(const spg_world *world, const spg_birthplaces *table);
