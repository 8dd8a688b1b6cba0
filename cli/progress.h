// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    uint32_t total;
    bool shown;
    double began, drawn; // milliseconds
} progress;

// Milliseconds on a clock that never steps.
double progress_clock(void);

progress progress_start(uint32_t total);
void progress_update(progress *bar, uint32_t done);
void progress_clear(const progress *bar);
