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

spg_status spg_io_load_image(spg_stage *stage, const char *name, const char *path,
                             spg_image *image) {
    spg_page page;
    spg_image unused;
    SPG_TRY(spg_io_read_image(stage, path, &page));
    const spg_image_desc desc = {.name = name, .pages = &page, .page_count = 1};
    const spg_status status = spg_image_create(stage, &desc, image ? image : &unused);
    spg_io_free_page(stage, &page);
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

spg_status spg_io_decode_image(spg_stage *stage, const void *bytes, size_t size, spg_page *page) {
    SPG_TRY(check(stage, bytes, "bytes"));
    SPG_TRY(check(stage, page, "page"));
    return spg_decode_image(spg_stage_memory(stage), bytes, size, page);
}

spg_status spg_io_read_image(spg_stage *stage, const char *path, spg_page *page) {
    SPG_TRY(check(stage, path, "path"));
    char *bytes = NULL;
    size_t size = 0;
    spg_status status = spg_file_read(spg_stage_memory(stage), path, &bytes, &size);
    if (status == SPG_OK) {
        status = spg_io_decode_image(stage, bytes, size, page);
    }
    spg_memory_free(spg_stage_memory(stage), bytes);
    return blame(stage, path, status);
}

void spg_io_free_page(spg_stage *stage, spg_page *page) {
    if (stage && page) {
        spg_memory_free(spg_stage_memory(stage), (void *)page->pixels);
        *page = (spg_page){0};
    }
}
