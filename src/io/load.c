// The public calls that read files.
#include "io/decode.h"
#include "io/files.h"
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

static spg_status load_scene(spg_stage *stage, const char *text, size_t size, spg_files files) {
    const spg_load_desc *desc = &files.desc;
    const spg_scene_host host = spg_files_host(&files);
    spg_document scene = {.unique_names = true};
    spg_document params = {0};
    spg_status status = spg_document_read_json(files.memory, text, size, &scene);
    if (status == SPG_OK) {
        status = spg_document_read_params(files.memory, desc->params, desc->param_count, &params);
    }
    if (status == SPG_OK) {
        const spg_scene_options options = {params.root, desc->keep_size, desc->output_width,
                                           desc->output_height};
        status = spg_scene_load(stage, &host, scene.root, &options);
    }
    spg_document_free(files.memory, &params);
    spg_document_free(files.memory, &scene);
    spg_files_free(&files);
    return status;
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
    const char *slash = strrchr(path, '/');
    const spg_node source = {"atlas", SPG_NODE_STRING, .text = slash ? slash + 1 : path};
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
    spg_files files = begin_files(stage, desc, NULL);
    const spg_scene_host host = spg_files_host(&files);
    spg_document document = {.unique_names = true};
    spg_status status = spg_document_read_json(files.memory, json, strlen(json), &document);
    if (status == SPG_OK) {
        status = spg_scene_add_layer(stage, &host, document.root, layer);
    }
    spg_document_free(files.memory, &document);
    spg_files_free(&files);
    return status;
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
