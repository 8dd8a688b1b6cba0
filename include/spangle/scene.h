// Builds layers and tracks from descriptions with the fields of a scene file. Nothing here parses
// text or reads a file: the host program passes in trees of spg_node. Most programs use
// spangle/io.h instead. A call that fails changes nothing, and no call keeps a pointer into a tree.
#pragma once

#include <spangle/composition.h>
#include <spangle/image.h>
#include <spangle/layer.h>

#define SPG_SCENE_VERSION 1
#define SPG_ATLAS_FORMATS                                                                          \
    "TexturePacker JSON (hash or array), Phaser multi-atlas, Aseprite JSON or Starling XML, or "   \
    "else a grid"
#define SPG_DEFAULT_FONT "bold 96px sans-serif"
#define SPG_SHARP_SIDE 512 // pixels

typedef enum spg_node_type {
    SPG_NODE_NULL,     // as a member, the same as leaving it out; as a position or a cell, empty
    SPG_NODE_BOOLEAN,  // `count` is 0 or 1
    SPG_NODE_NUMBER,   // `number`
    SPG_NODE_STRING,   // `text`, in UTF-8 and ended by a zero; `count` is not read
    SPG_NODE_LIST,     // `count` `children`, whose names are not read
    SPG_NODE_OBJECT,   // `count` `children`, each with a name
    SPG_NODE_DOUBLES,  // `count` elements at `data`; these three stand wherever a list of numbers
    SPG_NODE_FLOATS,   // may, and are much faster
    SPG_NODE_UINT32S,  //
    SPG_NODE_BYTES,    // `count` bytes at `data`: pixels
    SPG_NODE_FUNCTION, // an ease: `function` gets this node as `user`, and `count` is the host's
    SPG_NODE_TARGET,   // the spg_target at `data`, as a track's `source`
} spg_node_type;

typedef struct spg_node {
    const char *name;
    spg_node_type type;
    uint32_t count;
    union {
        double number;
        const char *text;
        const struct spg_node *children;
        const void *data;
        double (*function)(double fraction, void *user);
    };
} spg_node;

// A description may hold each kind of content in place of the name of its file.
typedef enum spg_file_kind {
    SPG_FILE_IMAGE, // { width, height, data }: RGBA bytes, straight unless `premultiplied` is true
    SPG_FILE_ATLAS, // its JSON; or for XML, the root's attributes and a list `SubTexture` of theirs
    SPG_FILE_TABLE, // a list of rows, each an object, or an object of columns
    SPG_FILE_TEXT,  // an image that the host draws; the text stands in place of the path
    SPG_FILE_EFFECT, // its JSON
} spg_file_kind;

// How to rasterise text or an SVG file.
typedef struct spg_drawing {
    // Image pixels per CSS pixel. The host reports the number that it used as the image's
    // `resolution`. Default: 1 for text. For SVG, the least power of two from 2 that makes it
    // SPG_SHARP_SIDE long, or 1 if it is over 2,048 already.
    double resolution;
    const char *font;   // as in CSS; default SPG_DEFAULT_FONT
    spg_color color;    // of letters, but not of emoji
    double line_height; // from one baseline to the next, in heights of the font; default 1
} spg_drawing;

typedef struct spg_file {
    const spg_node *content; // must last until the call that asked for it returns
    const char *error;       // or why there is none, such as "no such file"
    spg_drawing drawing;     // given to the host
} spg_file;

typedef struct spg_made_track {
    spg_track track;
    spg_target target;
    bool transient;
} spg_made_track;

// Any member may be NULL, and so may the host.
typedef struct spg_scene_host {
    // `path` is a name from the description, unchanged, or one that an atlas gives, joined to that
    // atlas's folder. It may be asked for more than once. A failure need not fail the call, which
    // tries other names for an atlas's image.
    //
    // A host that must wait for a file returns SPG_OK and leaves `file` empty. The call then asks
    // for all other files it knows of and fails with SPG_ERROR_IO; call again once they are there.
    spg_status (*read)(void *user, spg_file_kind kind, const char *path, spg_file *file);
    // Called with a warning for the user, such as a count of empty cells.
    void (*warn)(void *user, const char *message);
    // For a track on spg_target_variables(): the number of that name, or NULL if there is none.
    double *(*variable)(void *user, const char *name);
    void *user;
    // Called for each track of a scene, a layer or a composition, as it is created.
    spg_status (*made_track)(void *user, const spg_node *description, const spg_made_track *track);
    // An object with the values of `{ param }`, for calls other than spg_scene_load().
    const spg_node *params;
} spg_scene_host;

typedef struct spg_scene_options {
    const spg_node *params; // an object that overrides entries of the scene's `params`
    bool keep_size;         // the stage's size wins over the scene's
    // If both are set, the stage is widened or narrowed to this shape and keeps its height.
    double output_width, output_height;
    bool inherit_size; // a width or height that the scene leaves out stays as it is
    // If set, a scene that states both its width and its height keeps them whatever the output's
    // shape. This receives whether the scene states both.
    bool *states_size;
} spg_scene_options;

// Replaces the stage's content. `options` may be NULL.
SPG_API spg_status spg_scene_load(spg_stage *stage, const spg_scene_host *host,
                                  const spg_node *scene, const spg_scene_options *options);

// In the calls below a NULL description is an empty one, a track or composition with no `start`
// begins now, and the pointer for the result may be NULL.

// `image` is what an entry of a scene's `images` holds.
SPG_API spg_status spg_scene_add_image(spg_stage *stage, const spg_scene_host *host,
                                       const char *name, const spg_node *image, spg_image *result);

SPG_API spg_status spg_scene_set_background(spg_stage *stage, const spg_scene_host *host,
                                            const spg_node *background);

SPG_API spg_status spg_scene_add_layer(spg_stage *stage, const spg_scene_host *host,
                                       const spg_node *layer, spg_layer *result);

// `values` holds item properties, and may hold `count` and `data`.
SPG_API spg_status spg_scene_add_items(spg_stage *stage, const spg_scene_host *host,
                                       spg_layer layer, const spg_node *values, spg_items *result);

// `values` holds properties, and may hold `data`. For a layer it may also hold the fields that say
// how it is drawn, such as `blend`, `view` and `hidden`; those left out stay as they are.
SPG_API spg_status spg_scene_set(spg_stage *stage, const spg_scene_host *host, spg_target target,
                                 const spg_node *values);

// Gives a layer a new table. `change` holds it as `data`, and may hold `duration`, `ease`, `delay`,
// `enter` and `exit`. Rows are matched to items by the layer's key, or else by their order. The
// result is the null handle if nothing moves.
SPG_API spg_status spg_scene_update(spg_stage *stage, const spg_scene_host *host, spg_layer layer,
                                    const spg_node *change, spg_track *result);

// Reads a cell of the row that the first of `items` has in its layer's present table. With a key,
// that is the key's first row. With a NULL `column`, it gives the row's index from 0. The result is
// SPG_NODE_NULL if the cell is empty or the item has no row, as when it is leaving after an update.
// A text lasts as long as the layer keeps that table.
SPG_API spg_status spg_scene_read_cell(spg_stage *stage, spg_items items, const char *column,
                                       spg_node *cell);

SPG_API spg_status spg_scene_animate(spg_stage *stage, const spg_scene_host *host,
                                     spg_composition composition, spg_target target,
                                     const spg_node *track, spg_track *result);

// `constants` is an object of numbers, as for spg_track_set().
SPG_API spg_status spg_scene_set_track(spg_stage *stage, const spg_scene_host *host,
                                       spg_track track, const spg_node *constants);

SPG_API spg_status spg_scene_compose(spg_stage *stage, const spg_scene_host *host,
                                     spg_composition parent, const spg_node *composition,
                                     spg_composition *result);

// Reads a CSS colour: hex, a name, rgb(), hsl(), hwb(), lab(), lch(), oklab(), oklch() or color().
// It is clipped to sRGB. Returns false if `text` is not a colour.
SPG_API bool spg_color_parse(const char *text, spg_color *color);

// Arrays that receive points, ready for spg_value_floats() and spg_value_colors(). Any may be NULL.
typedef struct spg_samples {
    float *x, *y; // in stage pixels from the untrimmed frame's top left
    spg_color *colors;
    uint32_t count;
} spg_samples;

// Spreads `samples->count` points evenly over a frame's pixels that are at least half opaque. Take
// the same count from two frames to morph one into the other. A count of 0 is set to the number of
// such pixels, and nothing else is written.
SPG_API spg_status spg_image_sample(spg_stage *stage, spg_image image, uint32_t frame,
                                    spg_samples *samples);
