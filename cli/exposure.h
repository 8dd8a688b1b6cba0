// Motion blur: the mean of pictures drawn at even steps while a shutter is open. The steps are
// divided by three until that no longer changes the mean, so only fast motion pays for many.
#pragma once

#include <spangle/cpu.h>

typedef struct exposure exposure;

// Draws the moment that lies this share of the way through the exposure, and reports a failure.
// `sample` has tight rows of premultiplied pixels, and still holds the last picture. The function
// tells exposure_note_change() where the new one may differ.
typedef bool exposure_draw(void *user, double share, const spg_pixels *sample);

// NULL, reported, if there is no memory.
exposure *exposure_create(uint32_t width, uint32_t height, spg_thread_pool pool);
void exposure_destroy(exposure *film);

void exposure_note_change(exposure *film, spg_region region);

// Writes the mean into `result`, of which only `data`, `stride` and `premultiplied` are read.
bool exposure_take(exposure *film, exposure_draw *draw, void *user, const spg_pixels *result);
