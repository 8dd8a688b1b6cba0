// Shader programs, compiled for each pipeline when it is first drawn.
#pragma once

#include "base/memory.h"
#include "items/pipeline.h"
#include "render_gl/api.h"

typedef struct spg_program {
    spg_pipeline pipeline;
    uint32_t name;
    int32_t words, settings; // uniform locations
} spg_program;

typedef struct spg_programs {
    spg_program *all;
    uint32_t count;
    uint32_t in_use; // its name; 0 if that is not known
} spg_programs;

// Leaves it in use.
spg_status spg_program_use(spg_programs *programs, const spg_gl_api *api, spg_memory *memory,
                           const spg_pipeline *pipeline, const spg_program **program);
void spg_programs_free(spg_programs *programs, const spg_gl_api *api, spg_memory *memory);
