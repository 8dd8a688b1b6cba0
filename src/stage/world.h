// A stage's content, which a draft replaces as a whole, and the stage that holds it.
#pragma once

#include <spangle/spangle.h>

#include "anim/clock.h"
#include "anim/motion.h"
#include "base/pool.h"
#include "eval/scope.h"
#include "image/image.h"
#include "items/selection.h"
#include "stage/services.h"

typedef struct spg_variable spg_variable;
typedef struct spg_watcher spg_watcher;

typedef struct spg_layer_data {
    spg_handle id;
    char *name;
    spg_image_data *image;
    spg_layer_style style;
    double density;
    spg_set items;
    spg_set whole; // one item, whose properties are the layer's own
    spg_source defaults[PROPERTY_COUNT];
} spg_layer_data;

// What the pools of layers and images hold, since other objects point to them.
typedef struct spg_owned {
    uint32_t generation;
    void *object;
} spg_owned;

typedef struct spg_world {
    spg_memory *memory;
    const spg_evaluator *evaluator;
    uint32_t serial; // tells renderers one world from the next
    uint32_t seed;
    bool is_draft;
    double width, height, duration;
    spg_background background;

    // What the kernel reads besides item columns: see kernel/layout.h.
    spg_records records;
    spg_words track_texels, clock_texels;
    spg_compiler compiler;

    spg_pool images, layers, parts, groups;
    spg_layer_data **stack; // from the back
    uint32_t layer_count;
    spg_set camera, pointer;
    spg_set background_item; // what a pass draws it as

    spg_clock host; // the parent of the stage's clock
    uint32_t last_group;
    bool clocks_stale, extents_stale;

    spg_variable **variables;
    uint32_t variable_count, variables_made;
    spg_map variable_places;

    spg_watcher *watchers;
    uint32_t watcher_count;
    uint32_t ended_first, ended_last; // by the cancel under way, as indices + 1
    bool has_news;                    // for listeners

    uint32_t batch_values[SPG_BATCH_ROWS][SPG_BATCH_SIZE];
} spg_world;

struct spg_stage {
    spg_memory *memory; // `own_memory`, or in a draft its stage's
    spg_memory own_memory;
    spg_world *world;
    double transform[6];
    bool cover;
    bool dispatching, doomed;
};

// Public calls begin with this.
#define SPG_REQUIRE(stage, condition)                                                              \
    do {                                                                                           \
        if (!(stage) || !(condition)) {                                                            \
            spg_stage_note_missing(stage);                                                         \
            return SPG_ERROR_INVALID;                                                              \
        }                                                                                          \
    } while (0)

void spg_stage_note_missing(spg_stage *stage);

// Sets up a zeroed world that has its memory, seed and size. Free it even if that fails.
spg_status spg_world_init(spg_world *world);
void spg_world_free(spg_world *world);
spg_status spg_world_check_size(double width, double height, spg_error *error);

// The object of a handle, or NULL with a message that says that the `noun` is gone.
void *spg_world_find(const spg_world *world, const spg_pool *pool, spg_handle id, const char *noun);
spg_layer_data *spg_world_layer(const spg_world *world, spg_layer layer);
spg_image_data *spg_world_image(const spg_world *world, spg_image image);
