// Shader programs. Asking for one only starts to link it, so that a driver can link a frame's
// programs side by side, and a host can draw in another way until they are ready.
#pragma once

#include "frame/pass.h"
#include "render_gl/device.h"

// All that a program's text depends on.
typedef struct spg_program_key {
    uint32_t role;         // a ROLE_ number
    uint32_t needs;        // NEEDS_ bits
    spg_pipeline pipeline; // only the shape, unless the role evaluates items
} spg_program_key;

typedef struct spg_program {
    spg_program_key key;
    uint32_t name;
    bool linked;             // its status has been read, and its uniforms found
    int32_t words, settings; // uniform locations
} spg_program;

typedef struct spg_programs {
    spg_program *all;
    uint32_t count;
} spg_programs;

// Whether a program for `wider` draws what one for `key` would, if more slowly.
bool spg_program_key_covers(const spg_program_key *wider, const spg_program_key *key);

// Finds the program for a key, or starts to link it. The pass has the formulas that the key names,
// and may be NULL if it names none.
spg_status spg_programs_request(spg_programs *programs, spg_device *device,
                                const spg_program_key *key, const spg_pass *pass, uint32_t *index);

// Whether using it would not wait for the driver. It is true if the driver cannot tell.
bool spg_program_is_ready(const spg_program *program, const spg_device *device);

// Waits for it to link, and leaves it in use with these settings.
spg_status spg_program_use(spg_program *program, spg_device *device, const float *settings);

void spg_programs_free(spg_programs *programs, spg_device *device);
