// Finds why a scene would jump each time that a looping file starts again.
#pragma once

#include "source.h"

// Warns if the picture at `end` is not the one at `start`, and names the tracks that are to blame.
// It finds them by cancelling tracks, so the stage is of no more use afterwards.
void seam_check(const source *scene, double start, double end, const char *format_title);
