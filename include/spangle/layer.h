// Layers and their items. Later items cover earlier ones, and later layers earlier layers.
#pragma once

#include <spangle/track.h>

typedef enum spg_shape {
    SPG_SHAPE_CIRCLE,
    SPG_SHAPE_GLOW,
    SPG_SHAPE_SQUARE,
    SPG_SHAPE_STAR,
    SPG_SHAPE_TRIANGLE,
} spg_shape;

// In these formulas s is the item and d is what is behind it, on all four premultiplied channels.
// For add and screen, the item's alpha is its brightest colour channel, so black does not darken a
// transparent stage.
typedef enum spg_blend {
    SPG_BLEND_NORMAL,   // s + d (1 - sa)
    SPG_BLEND_ADD,      // min(1, s + d)
    SPG_BLEND_SCREEN,   // s + d - s d
    SPG_BLEND_MULTIPLY, // s d + s (1 - da) + d (1 - sa), as in CSS
    SPG_BLEND_DENSITY,  // counts the items on each pixel, and colours the count by `tone`
} spg_blend;

typedef enum spg_filter {
    SPG_FILTER_LINEAR,
    SPG_FILTER_NEAREST,
} spg_filter;

typedef enum spg_wrap {
    SPG_WRAP_NONE,
    SPG_WRAP_EDGES, // an item that has wholly left the stage comes in at the other side
    SPG_WRAP_RECT,  // positions repeat with exactly the size of `wrap_rect`
} spg_wrap;

typedef enum spg_orient {
    SPG_ORIENT_NONE,
    SPG_ORIENT_MOTION, // each item's direction of travel is added to its rotation
} spg_orient;

#define SPG_MAX_TONE_COLORS 64

typedef enum spg_tone_scale {
    SPG_TONE_LOG, // of 1 + the count
    SPG_TONE_LINEAR,
    SPG_TONE_SQRT,
} spg_tone_scale;

// How SPG_BLEND_DENSITY turns a pixel's count into a colour. An opaque item adds 1 to each pixel
// that it covers.
typedef struct spg_tone {
    spg_color colors[SPG_MAX_TONE_COLORS]; // evenly spaced, from a count of 0 to `max`
    uint32_t color_count;                  // default: those of viridis
    spg_tone_scale scale;
    double max; // default: the count of the densest pixel in view
} spg_tone;

// A line through where each item has been, in the item's colour. Lengths here and in links are
// pixels, and are magnified as sizes are.
typedef struct spg_trail {
    double duration; // in milliseconds, up to SPG_MAX_TRAIL; 0 for none
    double width;    // default: the item's size
    bool no_taper;   // it keeps its width to its tail
    bool no_fade;    // it keeps its alpha to its tail
} spg_trail;

// Lines between items that are near each other, whose opacity falls linearly to 0 at `distance`.
// Each item links to all of its neighbours that come later in the layer, up to SPG_LINKS_PER_ITEM.
// If it has more, it links to at most twice that number.
typedef struct spg_near_links {
    double distance; // 0 for none
    double pointer;  // the same distance for lines to the pointer
    double width;    // default 1
    bool has_color;  // default: the mean of the two items' colours
    spg_color color;
} spg_near_links;

#define SPG_MAX_TRAIL 100000.0
#define SPG_MAX_LINKS 16777216U // by index, in one layer
#define SPG_LINKS_PER_ITEM 64U

// How a layer is drawn. It can be changed at any time.
typedef struct spg_layer_style {
    spg_shape shape; // unless the layer has an image
    spg_blend blend;
    spg_filter filter;
    bool hidden;
    bool has_anchor;  // default: the frame's pivot, else the centre
    spg_point anchor; // as fractions of the untrimmed frame
    spg_rect view;    // the x, y that fill the stage; may be flipped; all zero for stage pixels
    spg_fit fit;      // of the view
    bool has_parallax;
    double parallax; // the fraction of the camera's movement that applies; default 1
    spg_wrap wrap;
    spg_rect wrap_rect; // in the units of x and y; it follows the camera
    // Items within `radius` pixels of the pointer flee by up to `distance` pixels, or follow it
    // if that is negative. This moves where they are drawn and picked, not their x and y.
    struct {
        double radius, distance;
    } push;
    // With `on`, the stage keeps `view` fitted to the items and to the arrays in their tracks, with
    // `padding` as a fraction of their extent to spare on each side.
    struct {
        bool on, flip_x, flip_y;
        double padding;
    } data_view;
    spg_orient orient;
    double stretch; // streaks each item back over this many milliseconds; up to 60,000
    spg_tone tone;
    spg_trail trail;
    spg_near_links links;
    // An outline on shapes, centred on their edge. The alpha of an item's colour fades only its
    // fill.
    struct {
        double width; // 0 for none
        spg_color color;
    } stroke;
} spg_layer_style;

typedef struct spg_layer_desc {
    const char *name; // seeds its random values; if NULL, the count of earlier layers does
    spg_image image;
    spg_layer_style style;
    uint32_t count;    // items to begin with; default: the length of its arrays, else none
    double density;    // instead of `count`: items per million square pixels
    spg_values values; // for those items, for the layer as a whole, and defaults for later items
    // With an effect, each item is an instance (a "copy") of it. An instance takes a position,
    // scales, a rotation, a colour and an alpha, and is freed once it has played.
    const struct spg_effect *effect;
    spg_value start; // of the layer's first instances; default: now
    double repeat;   // replays each instance at this interval, for ever
} spg_layer_desc;

// Tracks here start at 0 unless they say otherwise, and a source names a layer of the same effect.
typedef struct spg_effect_layer {
    spg_layer_desc desc;
    const spg_track_desc *tracks;
    uint32_t track_count;
} spg_effect_layer;

// A small scene to spawn many times, with layers in pixels around 0, 0. The call that takes it
// compiles it.
typedef struct spg_effect {
    const spg_effect_layer *layers;
    uint32_t layer_count;
    double duration; // default: until its last item has gone, or its last track has ended
} spg_effect;

// Adds a layer on top. `desc` may be NULL.
SPG_API spg_status spg_layer_create(spg_stage *stage, const spg_layer_desc *desc, spg_layer *layer);

// Removes it with its items and their tracks.
SPG_API spg_status spg_layer_remove(spg_stage *stage, spg_layer layer);

// These return the null handle if there is no such layer. Index 0 is at the back.
SPG_API spg_layer spg_layer_find(const spg_stage *stage, const char *name);
SPG_API spg_layer spg_layer_at(const spg_stage *stage, uint32_t index);

SPG_API spg_status spg_layer_move(spg_stage *stage, spg_layer layer, uint32_t index);
SPG_API spg_status spg_layer_set_style(spg_stage *stage, spg_layer layer,
                                       const spg_layer_style *style);

// Lines between given items. Each value may differ from line to line.
typedef struct spg_links_desc {
    spg_value from, to; // indices, as for spg_layer_item(); a line then stays with its two items
    spg_value width;    // default 1
    spg_value color;    // default: the mean of the two items' colours
    uint32_t count;     // default: the length of the arrays, else 1
} spg_links_desc;

// Replaces a layer's links by index, or with NULL removes them.
SPG_API spg_status spg_layer_set_links(spg_stage *stage, spg_layer layer,
                                       const spg_links_desc *desc);

typedef struct spg_layer_info {
    const char *name; // NULL if it has none
    spg_image image;
    spg_layer_style style;
    uint32_t index;
    uint32_t count;         // items present
    uint32_t link_count;    // links by index; those of removed items may still count
    double effect_duration; // of one play, which may be infinite; 0 if it has no effect
} spg_layer_info;

SPG_API spg_status spg_layer_describe(spg_stage *stage, spg_layer layer, spg_layer_info *info);

// Adds items in front of the others. With `count` 0 it is the length of the arrays in `values`,
// else 1. `values` and `items` may be NULL.
SPG_API spg_status spg_layer_add(spg_stage *stage, spg_layer layer, uint32_t count,
                                 const spg_values *values, spg_items *items);

// The same for a layer with an effect, with a start time for the new instances. spg_layer_add()
// starts them now.
SPG_API spg_status spg_layer_add_copies(spg_stage *stage, spg_layer layer, uint32_t count,
                                        const spg_values *values, spg_value start,
                                        spg_items *items);

// The item at `index` among those that the layer has now, in the order in which they were added.
SPG_API spg_status spg_layer_item(spg_stage *stage, spg_layer layer, uint32_t index,
                                  spg_items *item);

// Converts between stage pixels and the layer's x, y, allowing for its view and the camera.
SPG_API spg_status spg_layer_from_stage(spg_stage *stage, spg_layer layer, spg_point *point);
SPG_API spg_status spg_layer_to_stage(spg_stage *stage, spg_layer layer, spg_point *point);

// Returns one of several items, or the null handle if `index` is past the end.
SPG_API spg_items spg_items_at(spg_items items, uint32_t index);

// The target is items, or a layer for all of its items. These take amortised constant time per
// item.
SPG_API spg_status spg_items_remove(spg_stage *stage, spg_target target);
SPG_API spg_status spg_items_bring_to_front(spg_stage *stage, spg_items items);
SPG_API spg_status spg_target_bring_to_front(spg_stage *stage, spg_target target);

// An item as it is now, with its tracks applied.
typedef struct spg_item_state {
    uint64_t number;
    double x, y;
    float size, scale_x, scale_y, rotation;
    float alpha; // clamped to 0..1
    uint32_t frame;
    spg_color color;
    bool visible; // false without a position, and outside the run of a transient track
} spg_item_state;

// Reads the target's present items in the order in which they were added, after skipping `skip` of
// them, until `capacity` are read or none is left. `count` may be NULL.
SPG_API spg_status spg_items_get(spg_stage *stage, spg_target target, uint32_t skip,
                                 spg_item_state *states, uint32_t capacity, uint32_t *count);

// Finds the topmost item that is drawn at a point in stage pixels, or the null handle (count 0).
SPG_API spg_status spg_stage_pick(spg_stage *stage, spg_point point, spg_items *item);

// The same, but if nothing is drawn there, it finds the item whose disc or box is nearest, within
// `radius` pixels.
SPG_API spg_status spg_stage_pick_near(spg_stage *stage, spg_point point, double radius,
                                       spg_items *item);

// Every drawn item whose centre lies in the rectangle, back to front. `count` is the number found,
// of which the first `capacity` are stored.
SPG_API spg_status spg_stage_pick_rect(spg_stage *stage, spg_rect rect, spg_items *items,
                                       uint32_t capacity, uint32_t *count);

// Which of a layer's items to select. At most one of its pointers is set; with none, all of them.
typedef struct spg_query {
    // Selects the visible items whose centres are inside a polygon in stage pixels, by the even-odd
    // rule. If there are only two corners, they are the opposite corners of a rectangle.
    const spg_point *corners;
    uint32_t corner_count;
    const uint32_t *indices; // as for spg_layer_item(), in any order
    uint32_t index_count;
    const spg_target *except; // all but these
} spg_query;

// Each array is NULL, or has room for all of the layer's items. They are filled in ascending order.
typedef struct spg_selected {
    uint64_t *numbers; // for spg_target_selection()
    uint32_t *indices;
    uint32_t count;
} spg_selected;

// `query` may be NULL.
SPG_API spg_status spg_layer_select(spg_stage *stage, spg_layer layer, const spg_query *query,
                                    spg_selected *selected);
