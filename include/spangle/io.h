// Files: scenes, images, atlases and tables. These calls are in a second library, spangle_io.
// Those that take a stage report errors through it, with the file's name.
#pragma once

#include <spangle/scene.h>

#include <stdio.h>

#define SPG_MAX_FILE_BYTES 1073741824U

typedef struct spg_load_desc {
    // Each is "NAME=VALUE", and gives the value of {"param": "NAME"}. A scene must declare the name
    // in its `params`. VALUE is JSON if it reads as JSON, and text otherwise.
    const char *const *params;
    uint32_t param_count;
    // A scene reads only regular files under its own folder, the current one and these.
    const char *const *assets;
    uint32_t asset_count;
    bool keep_size; // these three are as in spg_scene_options
    double output_width, output_height;
    // Called before each file is opened, starting with the scene's own, even if the load then
    // fails.
    void (*opening)(void *user, const char *path);
    void (*warn)(void *user, const char *message);
    void *user;
    bool *states_size; // as in spg_scene_options
    // Called for each track once the load has succeeded, with a place such as
    // "layers[0].tracks[1]".
    void (*made_track)(void *user, const char *place, const spg_made_track *track);
} spg_load_desc;

// Replaces the stage's content, or fails and changes nothing. `desc` may be NULL.
SPG_API spg_status spg_io_load_scene(spg_stage *stage, const char *path, const spg_load_desc *desc);

// The same for JSON in memory, whose file names are relative to the current folder.
SPG_API spg_status spg_io_load_scene_text(spg_stage *stage, const char *text, size_t size,
                                          const spg_load_desc *desc);

// Add a PNG, JPEG, WebP, GIF or SVG file, or an atlas's JSON or XML file with its pages, to the
// stage's images. An animated file becomes a flipbook. `name` and `image` may be NULL.
SPG_API spg_status spg_io_load_image(spg_stage *stage, const char *name, const char *path,
                                     spg_image *image);
SPG_API spg_status spg_io_load_atlas(spg_stage *stage, const char *name, const char *path,
                                     spg_image *image);

// Adds a layer that JSON describes, as an element of a scene's `layers` does. This is how a program
// maps a table's columns: {"data": "towns.csv", "x": {"column": "longitude"}, ...}.
SPG_API spg_status spg_io_add_layer(spg_stage *stage, const char *json, const spg_load_desc *desc,
                                    spg_layer *layer);

// Adds a layer with no items yet, whose effect is in a file. Each spg_layer_add() then spawns an
// instance. For JSON text, or for a layer with other fields, give spg_io_add_layer() {"effect":
// ...}.
SPG_API spg_status spg_io_load_effect(spg_stage *stage, const char *path, const spg_load_desc *desc,
                                      spg_layer *layer);

// Starts a track that JSON describes, as an element of a layer's `tracks` does, on the stage's
// clock: {"to": {"x": {"param": "goal"}}, "ease": "back-out"}. `track` may be NULL.
SPG_API spg_status spg_io_add_track(spg_stage *stage, spg_target target, const char *json,
                                    const spg_load_desc *desc, spg_track *track);

// Gives a layer a new table, as spg_scene_update() does: {"data": "today.csv", "duration": 500}.
SPG_API spg_status spg_io_update_layer(spg_stage *stage, spg_layer layer, const char *json,
                                       const spg_load_desc *desc, spg_track *track);

// Decode an image file, or the first frame of an animated one, to tight rows of sRGB with straight
// alpha. Free the page with spg_io_free_page() before the stage is destroyed.
SPG_API spg_status spg_io_decode_image(spg_stage *stage, const void *bytes, size_t size,
                                       spg_page *page);
SPG_API spg_status spg_io_read_image(spg_stage *stage, const char *path, spg_page *page);
// Draws UTF-8 text into such a page, with each line centred and a transparent margin of one pixel.
// If `how` is NULL, the text is white.
SPG_API spg_status spg_io_draw_text(spg_stage *stage, const char *text, const spg_drawing *how,
                                    spg_page *page);
SPG_API void spg_io_free_page(spg_stage *stage, spg_page *page);

// Encode a page with straight alpha as a PNG, favouring speed. They use no stage, so any thread may
// call them. After SPG_ERROR_IO, errno holds the cause. The caller frees `*bytes` with free().
SPG_API spg_status spg_io_write_png(const spg_page *page, FILE *file);
SPG_API spg_status spg_io_encode_png(const spg_page *page, void **bytes, size_t *size);
