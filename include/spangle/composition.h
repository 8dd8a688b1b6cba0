// A composition is a timeline: it groups tracks and other compositions under a clock of its own.
// The null composition is the stage. The cost of these calls does not depend on the number of
// items.
#pragma once

#include <spangle/track.h>

typedef struct spg_label {
    const char *name;
    double time;
} spg_label;

typedef struct spg_composition_desc {
    const char *name; // may be NULL
    spg_composition parent;
    spg_value start; // a constant on the parent's clock; default: now
    double duration; // one cycle; default: long enough for all its children
    double loop;     // cycles, which may be fractional or SPG_FOREVER; default 1
    double speed;    // above 0; default 1
    bool yoyo;
    bool paused;
    const spg_label *labels;
    uint32_t label_count;
} spg_composition_desc;

// `desc` may be NULL.
SPG_API spg_status spg_composition_create(spg_stage *stage, const spg_composition_desc *desc,
                                          spg_composition *composition);

// Cancels everything in it, and removes it unless it is the stage.
SPG_API spg_status spg_composition_cancel(spg_stage *stage, spg_composition composition);

// Returns the null handle if no composition has that name.
SPG_API spg_composition spg_composition_find(const spg_stage *stage, const char *name);

SPG_API spg_status spg_composition_play(spg_stage *stage, spg_composition composition);
SPG_API spg_status spg_composition_pause(spg_stage *stage, spg_composition composition);

// `time` counts from the start of the first cycle. To follow another clock, pause the composition
// and seek it on every frame.
SPG_API spg_status spg_composition_seek(spg_stage *stage, spg_composition composition, double time);

// Changes direction and plays. If the clock is past the end, it starts from the end. Playing
// backwards stops at 0.
SPG_API spg_status spg_composition_reverse(spg_stage *stage, spg_composition composition);

// A negative speed plays backwards. The time does not jump.
SPG_API spg_status spg_composition_set_speed(spg_stage *stage, spg_composition composition,
                                             double speed);

SPG_API spg_status spg_composition_set_label(spg_stage *stage, spg_composition composition,
                                             spg_label label);
SPG_API spg_status spg_composition_find_label(spg_stage *stage, spg_composition composition,
                                              const char *name, double *time);

typedef struct spg_composition_info {
    double time;
    double duration; // one cycle
    double speed;
    bool paused;
    bool finished;
    bool endless; // playing forwards, it never finishes
} spg_composition_info;

SPG_API spg_status spg_composition_describe(spg_stage *stage, spg_composition composition,
                                            spg_composition_info *info);

SPG_API spg_status spg_composition_listen(spg_stage *stage, spg_composition composition,
                                          spg_listener listener);
