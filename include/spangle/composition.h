// Compositions: tracks and other compositions on a clock of their own. The null composition is the
// stage. No call here costs more for more items.
#pragma once

#include <spangle/track.h>

typedef struct spg_label {
    const char *name;
    double time;
} spg_label;

typedef struct spg_composition_desc {
    const char *name; // may be NULL
    spg_composition parent;
    spg_value start; // a constant on the parent's clock; default: its present time
    double duration; // one cycle; default: what covers its children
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

// The null handle if there is none.
SPG_API spg_composition spg_composition_find(const spg_stage *stage, const char *name);

SPG_API spg_status spg_composition_play(spg_stage *stage, spg_composition composition);
SPG_API spg_status spg_composition_pause(spg_stage *stage, spg_composition composition);

// `time` counts on through its cycles. To drive it from an outside clock, pause it and seek.
SPG_API spg_status spg_composition_seek(spg_stage *stage, spg_composition composition, double time);

// Turns round and plays, from its end if it is past that. Backwards it stops at 0.
SPG_API spg_status spg_composition_reverse(spg_stage *stage, spg_composition composition);

// Negative plays backwards. The time does not jump.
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
