// A session is what a program does with one of the scenes in scenes/: it edits, queries and draws.
#pragma once

#include "core/picture.h"

typedef struct renderer {
    spg_status (*open)(void);
    spg_status (*draw)(spg_color *pixels); // WIDTH by HEIGHT
    spg_frame_stats (*stats)(void);
    void (*close)(void);
    bool on_gpu;
} renderer;

// For each scene, tests that each allocation may fail, and that memory stays flat.
int run_session_tests(const renderer *tested, CMFixtureFunction before, CMFixtureFunction after);
