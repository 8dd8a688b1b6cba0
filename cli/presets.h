// The scenes of scenes/presets, which the build embeds.
#pragma once

#include <stddef.h>

typedef struct preset {
    const char *name;
    const unsigned char *text;
    size_t size;
} preset;

// Ends with a NULL name.
extern const preset presets[];
