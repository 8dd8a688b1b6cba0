// The headless GL context in which Spangle and the instanced baseline draw.
#pragma once

#include "headless/headless.h"
#include "job.h"

spg_headless *context_open(const bench_job *job, spg_gl_target *target);

// Waits for the frame by reading one pixel.
void context_finish(void);
void context_read(const bench_job *job, void *pixels);
