// Keeps the tables of birthplaces up with the clocks and with edits.
#pragma once

#include "stage/birthplace_table.h"

// Brings every table up to the present. After a failure some stay as they were.
spg_status spg_birthplaces_update(spg_world *world);

// Frees the tables whose tracks have ended.
void spg_birthplaces_sweep(spg_world *world);
