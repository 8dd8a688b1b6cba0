// A world is a stage's content, which a load replaces as a whole. The stage holds what outlasts it.
#pragma once

#include <spangle/spangle.h>

#include "base/matrix.h"
#include "image/image.h"
#include "items/selection.h"
#include "stage/effect_data.h"
#include "stage/services.h"
#include "tracks/composition.h"
#include "tracks/variable.h"

// A spare property of a layer as a whole: the share of its view's glide that is still to come.
#define PROPERTY_GLIDE PROPERTY_STRENGTH

typedef struct spg_layer_data {
    spg_handle id;
    char *name;
    spg_image_data *image;
    spg_layer_style style;
    double density;
    spg_set items;
    spg_links links;
    spg_set whole;                        // one item, whose properties are the layer's own
    spg_feed defaults[BASE_COLUMN_COUNT]; // for items that are added
    void *default_values;                 // what those point to
    spg_rect extent; // of its positions, if its view follows them: see stage/data_view.h
    spg_glide glide;
    float *rest_positions; // see frame/rest.h
    uint64_t rest_signature;
    void *attached[SPG_LAYER_ATTACHMENTS];
    spg_effect_data *effect; // if its items are copies of one
    spg_part part;
    uint32_t first_pass; // among those of all layers, in the last frame
} spg_layer_data;

static inline spg_layer_data *spg_layer_of_items(spg_set *items) {
    return (spg_layer_data *)((char *)items - offsetof(spg_layer_data, items));
}

static inline uint32_t spg_layer_pass_count(const spg_layer_data *layer) {
    return layer->effect ? layer->effect->pass_count : 1;
}

// The items of a layer of an effect, without their variants.
static inline uint32_t spg_part_size(const spg_layer_data *layer) {
    return layer->items.count >> layer->items.variant_shift;
}

// What the pools of layers and images hold, since other objects point to them.
typedef struct spg_owned {
    uint32_t generation;
    void *object;
} spg_owned;

typedef struct spg_world {
    spg_memory *memory;
    uint32_t serial; // tells renderers one world from the next
    uint32_t seed;
    bool is_draft;
    double width, height, duration;
    spg_background background;

    spg_timeline timeline;
    spg_variables variables;
    uint32_t times_cleared; // by a cancel of the stage's own composition

    spg_pool images, layers;
    spg_layer_data **stack; // from the back
    uint32_t layer_count;
    uint32_t layers_made; // so far, which seeds the random values of those with no name
    spg_set camera, pointer;
    spg_set background_item; // a lone item with no tracks, which a pass stretches over the stage

    struct spg_birthplaces **birthplaces; // of the tracks that have a source
    uint32_t birthplace_count;
    bool changed;        // by an edit or by time, since those were brought up to date
    bool pointer_placed; // it has been given a position
    spg_matrix host;     // the stage's transform at that update
    bool plays_stale;    // it has changed since the plays of effects were listed
    uint32_t pass_count; // of all layers, in the last frame
} spg_world;

struct spg_stage {
    spg_memory *memory; // `own_memory`, or in a draft its stage's
    spg_memory own_memory;
    spg_world *world;
    double transform[6];
    bool cover;
    bool dispatching; // listeners are being called
    bool doomed;      // and one of them has destroyed it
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

// The object of a handle, or NULL with a message that says that the `noun` is gone.
void *spg_world_find(const spg_world *world, const spg_pool *pool, spg_handle id, const char *noun);
spg_layer_data *spg_world_layer(const spg_world *world, spg_layer layer);
spg_image_data *spg_world_image(const spg_world *world, spg_image image);
spg_composition_data *spg_world_composition(const spg_world *world, spg_composition composition);

static inline bool spg_rect_is_set(const spg_rect *rect) {
    return rect->left != 0 || rect->top != 0 || rect->right != 0 || rect->bottom != 0;
}
