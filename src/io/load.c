// The public calls that read files.
#include "io/decode.h"
#include "io/files.h"
#include "io/places.h"
#include "io/system.h"
#include "stage/services.h"

#include <string.h>

static spg_status check(spg_stage *stage, const void *argument, const char *name) {
    if (!stage) {
        return SPG_ERROR_INVALID;
    }
    return argument ? SPG_OK : SPG_INVALID(&spg_stage_memory(stage)->error, "%s: is NULL", name);
}

static spg_status blame(spg_stage *stage, const char *path, spg_status status) {
    if (status != SPG_OK) {
        spg_error_prefix(&spg_stage_memory(stage)->error, "%.200s: ", path);
    }
    return status;
}

static spg_files begin_files(spg_stage *stage, const spg_load_desc *desc, const char *owner) {
    return (spg_files){.memory = spg_stage_memory(stage),
                       .desc = desc ? *desc : (spg_load_desc){0},
                       .owner = owner};
}

// JSON text that is being turned into a call, with its params and the files that it names.
typedef struct reading {
    spg_files files; // first, since the host's `user` points at it
    spg_scene_host host;
    spg_document json, params;
    spg_places places;
} reading;

static spg_status note_track(void *user, const spg_node *description, const spg_made_track *track) {
    reading *state = user;
    return spg_places_note(state->files.memory, &state->places, description, track);
}

// End it even after a failure.
static spg_status begin_reading(reading *state, spg_files files, const char *text, size_t size) {
    const spg_load_desc *desc = &files.desc;
    *state = (reading){files, .json.unique_names = true};
    state->host = spg_files_host(&state->files);
    state->host.made_track = desc->made_track ? note_track : NULL;
    SPG_TRY(spg_document_read_json(files.memory, text, size, &state->json));
    SPG_TRY(
        spg_document_read_params(files.memory, desc->params, desc->param_count, &state->params));
    state->host.params = state->params.root;
    return SPG_OK;
}

static spg_status end_reading(reading *state, spg_status status) {
    spg_memory *memory = state->files.memory;
    if (status == SPG_OK) {
        spg_places_tell(&state->places, state->json.root, &state->files.desc);
    }
    spg_places_free(memory, &state->places);
    spg_document_free(memory, &state->params);
    spg_document_free(memory, &state->json);
    spg_files_free(&state->files);
    return status;
}

static spg_status load_scene(spg_stage *stage, const char *text, size_t size, spg_files files) {
    const spg_load_desc *desc = &files.desc;
    reading state;
    spg_status status = begin_reading(&state, files, text, size);
    if (status == SPG_OK) {
        const spg_scene_options options = {state.params.root, desc->keep_size, desc->output_width,
                                           desc->output_height, .states_size = desc->states_size};
        status = spg_scene_load(stage, &state.host, state.json.root, &options);
    }
    return end_reading(&state, status);
}

spg_status spg_io_load_scene_text(spg_stage *stage, const char *text, size_t size,
                                  const spg_load_desc *desc) {
    SPG_TRY(check(stage, text, "text"));
    return load_scene(stage, text, size, begin_files(stage, desc, NULL));
}

spg_status spg_io_load_scene(spg_stage *stage, const char *path, const spg_load_desc *desc) {
    SPG_TRY(check(stage, path, "path"));
    if (desc && desc->opening) {
        desc->opening(desc->user, path);
    }
    char *text = NULL;
    size_t size = 0;
    spg_status status = spg_file_read(spg_stage_memory(stage), path, &text, &size);
    if (status == SPG_OK) {
        status = load_scene(stage, text, size, begin_files(stage, desc, path));
    }
    spg_memory_free(spg_stage_memory(stage), text);
    return blame(stage, path, status);
}

spg_status spg_io_load_atlas(spg_stage *stage, const char *name, const char *path,
                             spg_image *image) {
    SPG_TRY(check(stage, path, "path"));
    const spg_node source = {"atlas", SPG_NODE_STRING, .text = spg_path_last_part(path)};
    const spg_node description = {NULL, SPG_NODE_OBJECT, 1, .children = &source};
    spg_files files = begin_files(stage, NULL, path);
    const spg_scene_host host = spg_files_host(&files);
    const spg_status status = spg_scene_add_image(stage, &host, name, &description, image);
    spg_files_free(&files);
    return status;
}

static spg_status read_picture(spg_memory *memory, const char *path, double resolution,
                               spg_picture *picture) {
    char *bytes = NULL;
    size_t size = 0;
    spg_status status = spg_file_read(memory, path, &bytes, &size);
    if (status == SPG_OK) {
        status = spg_decode_image(memory, (spg_bytes){(uint8_t *)bytes, size}, resolution, picture);
    }
    spg_memory_free(memory, bytes);
    return status;
}

static spg_status give_content(void *user, spg_file_kind kind, const char *path, spg_file *file) {
    (void)kind, (void)path;
    file->content = user;
    return SPG_OK;
}

spg_status spg_io_load_image(spg_stage *stage, const char *name, const char *path,
                             spg_image *image) {
    SPG_TRY(check(stage, path, "path"));
    spg_picture picture = {0};
    spg_status status = read_picture(spg_stage_memory(stage), path, 0, &picture);
    if (status == SPG_OK) {
        spg_node pixels[SPG_PICTURE_NODES];
        spg_picture_describe(&picture, pixels);
        const spg_node source = {"image", SPG_NODE_STRING, .text = path};
        const spg_node description = {NULL, SPG_NODE_OBJECT, 1, .children = &source};
        const spg_scene_host host = {.read = give_content, .user = pixels};
        status = spg_scene_add_image(stage, &host, name, &description, image);
    }
    spg_picture_free(spg_stage_memory(stage), &picture);
    return blame(stage, path, status);
}

spg_status spg_io_add_layer(spg_stage *stage, const char *json, const spg_load_desc *desc,
                            spg_layer *layer) {
    SPG_TRY(check(stage, json, "json"));
    reading state;
    spg_status status = begin_reading(&state, begin_files(stage, desc, NULL), json, strlen(json));
    if (status == SPG_OK) {
        status = spg_scene_add_layer(stage, &state.host, state.json.root, layer);
    }
    return end_reading(&state, status);
}

spg_status spg_io_load_effect(spg_stage *stage, const char *path, const spg_load_desc *desc,
                              spg_layer *layer) {
    SPG_TRY(check(stage, path, "path"));
    char *text = NULL;
    size_t size = 0;
    spg_status status = spg_file_read(spg_stage_memory(stage), path, &text, &size);
    if (status == SPG_OK) {
        reading state;
        status = begin_reading(&state, begin_files(stage, desc, path), text, size);
        if (status == SPG_OK) {
            spg_node effect = *state.json.root;
            effect.name = "effect";
            const spg_node description = {NULL, SPG_NODE_OBJECT, 1, .children = &effect};
            status = spg_scene_add_layer(stage, &state.host, &description, layer);
        }
        status = end_reading(&state, status);
    }
    spg_memory_free(spg_stage_memory(stage), text);
    return blame(stage, path, status);
}

spg_status spg_io_add_track(spg_stage *stage, spg_target target, const char *json,
                            const spg_load_desc *desc, spg_track *track) {
    SPG_TRY(check(stage, json, "json"));
    reading state;
    spg_status status = begin_reading(&state, begin_files(stage, desc, NULL), json, strlen(json));
    if (status == SPG_OK) {
        status = spg_scene_animate(stage, &state.host, (spg_composition){0}, target,
                                   state.json.root, track);
    }
    return end_reading(&state, status);
}

spg_status spg_io_update_layer(spg_stage *stage, spg_layer layer, const char *json,
                               const spg_load_desc *desc, spg_track *track) {
    SPG_TRY(check(stage, json, "json"));
    reading state;
    spg_status status = begin_reading(&state, begin_files(stage, desc, NULL), json, strlen(json));
    if (status == SPG_OK) {
        status = spg_scene_update(stage, &state.host, layer, state.json.root, track);
    }
    return end_reading(&state, status);
}

// Hands over the picture's first frame, unless there was a failure, and frees the rest.
static spg_status give_page(spg_stage *stage, spg_status status, spg_picture *picture,
                            spg_page *page) {
    *page = status == SPG_OK ? picture->page : (spg_page){0};
    picture->page.pixels = status == SPG_OK ? NULL : picture->page.pixels;
    spg_picture_free(spg_stage_memory(stage), picture);
    return status;
}

spg_status spg_io_decode_image(spg_stage *stage, const void *bytes, size_t size, spg_page *page) {
    SPG_TRY(check(stage, bytes, "bytes"));
    SPG_TRY(check(stage, page, "page"));
    spg_picture picture = {0};
    const spg_status status =
        spg_decode_image(spg_stage_memory(stage), (spg_bytes){bytes, size}, 1, &picture);
    return give_page(stage, status, &picture, page);
}

spg_status spg_io_read_image(spg_stage *stage, const char *path, spg_page *page) {
    SPG_TRY(check(stage, path, "path"));
    SPG_TRY(check(stage, page, "page"));
    spg_picture picture = {0};
    const spg_status status = read_picture(spg_stage_memory(stage), path, 1, &picture);
    return blame(stage, path, give_page(stage, status, &picture, page));
}

spg_status spg_io_draw_text(spg_stage *stage, const char *text, const spg_drawing *how,
                            spg_page *page) {
    static const spg_drawing white = {.color = UINT32_MAX};
    SPG_TRY(check(stage, text, "text"));
    SPG_TRY(check(stage, page, "page"));
    spg_picture picture = {0};
    int missing = 0;
    const spg_status status =
        spg_draw_text(spg_stage_memory(stage), text, how ? how : &white, &picture, &missing);
    return give_page(stage, status, &picture, page);
}

void spg_io_free_page(spg_stage *stage, spg_page *page) {
    if (stage && page) {
        spg_memory_free(spg_stage_memory(stage), (void *)page->pixels);
        *page = (spg_page){0};
    }
}
