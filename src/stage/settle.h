// What happens once clocks have moved: variables are written, tweens take over, finished particles
// are freed, and listeners hear of it.
#pragma once

#include "stage/world.h"

// For a composition and those below it, without looking at any other. `played` tells that time has
// passed, which a seek does not count as. It ends by reporting.
void spg_stage_settle(spg_stage *stage, uint32_t top, bool played);

// Calls the listeners that have something to hear. They may edit or destroy the stage.
void spg_stage_report(spg_stage *stage);

// Whether the stage must act when an instance begins or ends, so that its track needs a watcher.
bool spg_instance_has_duties(const spg_timeline *timeline, uint32_t index);
