// Draws frames on this thread while others encode and write them. A ring of a few frames is all
// the memory that it takes, however many there are.
#pragma once

#include "painter.h"
#include "sink.h"

// Opens, fills and closes the sink. `offset` is added to each frame's time.
bool pipeline_run(painter *paint, sink *out, double offset);
