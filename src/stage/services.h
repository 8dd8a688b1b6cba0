// What the layers above the stage may use of it, besides the public calls.
#pragma once

#include "base/memory.h"

#include <spangle/layer.h>

// Its allocator and its error message. A draft shares them with its stage.
SPG_API spg_memory *spg_stage_memory(spg_stage *stage);

// Removes the layer that was made last as if it had never been, so that a call which fails after
// making it does not change the random values of later ones.
void spg_layer_abandon(spg_stage *stage, spg_layer layer);

// What spg_layer_describe() gives of these two, at a cost that suits a call for each item.
spg_status spg_layer_peek(spg_stage *stage, spg_layer layer, spg_image *image, uint32_t *count);

// Blocks of the stage's memory that are freed with the layer; NULL for a stale handle.
enum {
    SPG_LAYER_ATTACHMENTS = 4
};
void **spg_layer_attached(spg_stage *stage, spg_layer layer);

// Makes a track on some items, as part of `*track` unless that is the null handle. Each call is for
// other items, with the same timing but for its values.
spg_status spg_track_extend(spg_stage *stage, spg_target items, const spg_track_desc *desc,
                            spg_track *track);

// Makes a transient track free its items when it ends, whatever other transient tracks they run.
// The null handle is ignored.
void spg_track_insist(spg_stage *stage, spg_track track);

// One property of each of the target's items, as an array for them would give it. It is what a `to`
// track would set out from now, so tracks that add or multiply do not count.
spg_status spg_items_read(spg_stage *stage, spg_target target, spg_property property,
                          double *values);

// Whether a value is a valid formula that reads this property of its items.
bool spg_value_reads(const spg_value *value, spg_property property);

typedef struct spg_view_axis {
    double middle, width; // in the layer's units
} spg_view_axis;

// The move of a view that follows the data, from where it was to where the items are going.
typedef struct spg_glide {
    spg_view_axis from[2]; // a width of 0 stands for that of the goal
    double arrival;    // on the stage's clock: all tweens are over, and departing items are gone
    uint32_t instance; // of the track that times it, or 0 if the view is not to move
} spg_glide;

// Prepare a zeroed glide before the edits, and then either start or abandon it, which cannot fail.
// `track` is the live tween among the edits that the view keeps pace with, and `ease` is that
// one's.
spg_status spg_glide_prepare(spg_stage *stage, spg_layer layer, const spg_ease *ease,
                             spg_glide *glide);
void spg_glide_start(spg_stage *stage, spg_layer layer, const spg_glide *glide, spg_track track);
void spg_glide_abandon(spg_stage *stage, const spg_glide *glide);

// A layer's links by index, among the records.
typedef struct spg_links {
    uint32_t address, count, room;
    bool colored; // they do not take their items' colours
} spg_links;

// spg_layer_set_links() in two steps, of which the second cannot fail. It gives the layer the
// prepared links if they are to be kept, and otherwise frees them.
spg_status spg_layer_prepare_links(spg_stage *stage, spg_layer layer, const spg_links_desc *desc,
                                   spg_links *links);
void spg_layer_settle_links(spg_stage *stage, spg_layer layer, spg_links *links, bool keep);

// Marks the older images of this one's name as replaced. Each is freed once nothing uses it.
void spg_image_replace_namesakes(spg_stage *stage, spg_image image);

// A composition lasts until it is cancelled, since its handle may be used again. JavaScript
// programs just drop theirs. So that those do not pile up, one that has finished and has nothing
// left in it can be taken out of the stage as these bytes, which go when its object does, and can
// be put back if it is used after all. Its name and its labels are not kept.
typedef struct spg_suspended {
    double words[32];
} spg_suspended;

// False, with no change, unless it is such a composition.
bool spg_composition_suspend(spg_stage *stage, spg_composition composition, spg_suspended *state);
spg_status spg_composition_resume(spg_stage *stage, spg_composition parent,
                                  const spg_suspended *state, spg_composition *composition);

// Checks every invariant of the stage's bookkeeping, for tests and fuzzers. It gives the first one
// that does not hold, or NULL.
SPG_API const char *spg_stage_validate(const spg_stage *stage);
