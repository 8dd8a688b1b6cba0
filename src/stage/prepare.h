// Edits leave work for later, so that a thousand of them do it once. This is where it is done.
#pragma once

#include "stage/world.h"

// Makes every clock right, which is all that an edit needs to know the time.
spg_world *spg_stage_open(spg_stage *stage);

// Does that and all other writing that edits have left: the values that `to` tracks set out from,
// and the views that follow their data. Everything that reads values or moves a clock begins here,
// so it makes no difference whether a frame was drawn in between. What it gives can only be read.
const spg_world *spg_stage_prepare(spg_stage *stage);

// Brings up to date what formulas read of the stage: its size and its pointer.
void spg_world_tell_formulas(spg_world *world);

// The same before Values are worked out, which see the pointer in the units of their layer, if any.
void spg_world_tell_values(spg_world *world, spg_layer_data *layer);

// Follows a move of a clock, so that sources are remembered as they were before the next edit.
void spg_stage_note_time(spg_stage *stage);

// Prepares the stage to be drawn or picked. Unlike the rest of preparing, this needs memory.
spg_status spg_stage_prepare_frame(spg_stage *stage);
