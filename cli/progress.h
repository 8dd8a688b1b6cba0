// Progress on standard error. A terminal gets a bar, and a log gets a line now and then if single
// frames are slow. A thread of its own prints them, so they go on while a frame is being drawn.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Milliseconds on a clock that never steps.
double progress_clock(void);

// Call it once. Another thread asks `drawn(user)` how many frames are drawn, with a fraction for
// the one under way, until progress_end().
void progress_begin(uint32_t frame_count, double (*drawn)(void *user), void *user);
void progress_end(bool complete);
