// The arguments that follow a command.
#pragma once

#include "rate.h"

#include <spangle/color.h>

typedef enum option {
    OPTION_OUTPUT = 1 << 0,
    OPTION_TIME = 1 << 1,
    OPTION_FPS = 1 << 2,
    OPTION_FRAMES = 1 << 3,
    OPTION_DURATION = 1 << 4,
    OPTION_SIZE = 1 << 5,
    OPTION_MATTE = 1 << 6,
    OPTION_BACKEND = 1 << 7,
    OPTION_THREADS = 1 << 8,
    OPTION_SET = 1 << 9,
    OPTION_ASSETS = 1 << 10,
    OPTION_FIT = 1 << 11,
    OPTION_QUALITY = 1 << 12,
    OPTION_SHUTTER = 1 << 13,
} option;

typedef enum backend {
    BACKEND_AUTO,
    BACKEND_CPU,
    BACKEND_GL,
} backend;

// How a scene fills a picture of another shape.
typedef enum fit {
    FIT_CONTAIN,
    FIT_COVER,
    FIT_REFLOW,
} fit;

typedef struct text_list {
    const char **texts;
    uint32_t count;
} text_list;

typedef struct options {
    unsigned given; // a bit for each option
    bool help;
    const char *operand; // the scene or the preset
    const char *output;
    double time, duration;
    rate fps;
    uint32_t first_frame, end_frame; // `end_frame` is 0 for the scene's end
    uint32_t width, height;
    fit fit;
    uint32_t quality;
    double shutter; // degrees
    spg_color matte;
    backend backend;
    uint32_t threads;
    text_list params, assets;
} options;

// `allowed` has a bit for each option that `command` takes. It reports wrong usage. Free the result
// either way. `arguments` ends in NULL, as main's do.
bool options_read(options *result, const char *command, unsigned allowed, int count,
                  char *const *arguments);
void options_free(options *given);

// Prints a line of help for each allowed option.
void options_describe(unsigned allowed);
