// A message as a picture: white text on a dark strip, to lie along the top of the window.
#pragma once

#include <spangle/stage.h>

// Makes the strip the stage's content, `width` pixels wide and as high as its lines need. `ratio`
// is the screen's pixels to a CSS pixel. It fails in a build that draws no text.
spg_status banner_set(spg_stage *stage, const char *message, uint32_t width, double ratio);
