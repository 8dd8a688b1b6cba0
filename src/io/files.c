#include "io/files.h"

#include "io/data_url.h"
#include "io/decode.h"
#include "io/system.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct spg_loaded_file {
    const spg_node *content;
    spg_document document;
    spg_picture picture;
    spg_node pixels[SPG_PICTURE_NODES];
} spg_loaded_file;

static spg_status read_stream(spg_memory *memory, FILE *file, uint64_t expected, char **bytes,
                              size_t *size) {
    *size = 0;
    do {
        if (expected > SPG_MAX_FILE_BYTES) {
            return SPG_FAIL(&memory->error, SPG_ERROR_LIMIT,
                            "is past the limit of %u bytes for a file", SPG_MAX_FILE_BYTES);
        }
        SPG_TRY(spg_memory_reserve(memory, (void *)bytes, expected + 4096, 1));
        *size += fread(*bytes + *size, 1, spg_memory_size(*bytes) - *size, file);
        expected = *size;
    } while (!ferror(file) && !feof(file));
    return ferror(file) ? spg_system_fail(&memory->error) : SPG_OK;
}

spg_status spg_file_read(spg_memory *memory, const char *path, char **bytes, size_t *size) {
    uint64_t expected = 0;
    FILE *file = spg_system_open(path, &expected);
    if (!file) {
        return spg_system_fail(&memory->error);
    }
    const spg_status status = read_stream(memory, file, expected, bytes, size);
    (void)fclose(file);
    return status;
}

// Whether it fits.
static bool join_path(const spg_files *files, const char *name, char path[SPG_PATH_SIZE]) {
    const char *owner = files->owner && !spg_path_is_absolute(name) ? files->owner : "";
    const int length = (int)(spg_path_last_part(owner) - owner);
    return snprintf(path, SPG_PATH_SIZE, "%.*s%s", length, owner, name) < SPG_PATH_SIZE;
}

static bool is_under(const char *real_path, const char *folder) {
    char real_folder[SPG_PATH_SIZE];
    bool is_regular = false;
    if (!folder || !spg_system_resolve(folder, real_folder, &is_regular)) {
        return false;
    }
    size_t length = strlen(real_folder);
    length -= spg_path_is_separator(real_folder[length - 1]); // only a root ends in one
    return strncmp(real_path, real_folder, length) == 0 && spg_path_is_separator(real_path[length]);
}

// Links are followed first, so none can lead out of the folders that are allowed.
static spg_status find_file(const spg_files *files, const char *name,
                            char real_path[SPG_PATH_SIZE]) {
    spg_error *error = &files->memory->error;
    char path[SPG_PATH_SIZE];
    bool is_regular = false;
    if (strstr(name, "://")) {
        return SPG_FAIL(error, SPG_ERROR_IO, "only a page can load a URL; download the file");
    }
    if (spg_path_is_remote(name)) {
        return SPG_FAIL(error, SPG_ERROR_IO, "a scene may not name another machine; copy the file");
    }
    if (!join_path(files, name, path)) {
        return SPG_FAIL(error, SPG_ERROR_IO, "the name is too long");
    }
    if (files->desc.opening) {
        files->desc.opening(files->desc.user, path);
    }
    if (!spg_system_resolve(path, real_path, &is_regular)) {
        return spg_system_fail(error);
    }
    bool allowed =
        is_under(real_path, ".") || (join_path(files, ".", path) && is_under(real_path, path));
    for (uint32_t i = 0; files->desc.assets && i < files->desc.asset_count; i++) {
        allowed = allowed || is_under(real_path, files->desc.assets[i]);
    }
    if (!allowed) {
        return SPG_FAIL(error, SPG_ERROR_IO,
                        "lies outside the scene's folder and the current one; allow its folder "
                        "with --assets DIR");
    }
    return is_regular ? SPG_OK : SPG_FAIL(error, SPG_ERROR_IO, "is not a regular file");
}

static spg_status interpret(spg_memory *memory, spg_file_kind kind, const char *name,
                            spg_bytes bytes, double resolution, spg_loaded_file *file) {
    const char *text = (const char *)bytes.data;
    if (kind == SPG_FILE_IMAGE) {
        return spg_decode_image(memory, bytes, resolution, &file->picture);
    }
    if (kind == SPG_FILE_EFFECT) {
        file->document.unique_names = true;
        return spg_document_read_json(memory, text, bytes.size, &file->document);
    }
    if (kind == SPG_FILE_TABLE) {
        return spg_document_read_table(memory, name, text, bytes.size, &file->document);
    }
    const spg_status status =
        (spg_is_markup(bytes) ? spg_document_read_xml_atlas
                              : spg_document_read_json)(memory, text, bytes.size, &file->document);
    if (status == SPG_ERROR_INVALID) {
        spg_error_set(&memory->error, "%s; expected " SPG_ATLAS_FORMATS, memory->error.text);
    }
    return status;
}

// `path` is NULL if the name holds the content.
static spg_status fill(spg_memory *memory, spg_file_kind kind, const char *name, const char *path,
                       const spg_drawing *drawing, spg_loaded_file *file) {
    if (kind == SPG_FILE_TEXT) {
        int missing = 0;
        SPG_TRY(spg_draw_text(memory, name, drawing, &file->picture, &missing));
        if (missing) {
            spg_error_set(&file->document.warning, "no installed font has %d of its letters",
                          missing);
        }
        return SPG_OK;
    }
    char *bytes = NULL;
    size_t size = 0;
    spg_status status = path ? spg_file_read(memory, path, &bytes, &size)
                             : spg_data_url_read(memory, name, &bytes, &size);
    if (status == SPG_OK) {
        status = interpret(memory, kind, name, (spg_bytes){(uint8_t *)bytes, size},
                           drawing->resolution, file);
    }
    spg_memory_free(memory, bytes);
    return status;
}

static spg_status load(spg_files *files, spg_file_kind kind, const char *name, spg_file *wanted) {
    spg_memory *memory = files->memory;
    const bool on_disk = kind != SPG_FILE_TEXT && !spg_is_data_url(name);
    char key[64 + SPG_PATH_SIZE];
    char *path = key + snprintf(key, 64, "%d %g ", kind,
                                kind == SPG_FILE_IMAGE ? wanted->drawing.resolution : 0);
    SPG_TRY(on_disk ? find_file(files, name, path) : SPG_OK);
    const json_t *known = on_disk ? json_object_get(files->index, key) : NULL;
    if (known) {
        wanted->content = files->loaded[json_integer_value(known)]->content;
        return SPG_OK;
    }
    SPG_TRY(spg_memory_reserve(memory, (void *)&files->loaded, files->loaded_count + 1,
                               sizeof(spg_loaded_file *)));
    spg_loaded_file *file = spg_memory_take(memory, 1, sizeof *file);
    if (!file) {
        return SPG_ERROR_MEMORY;
    }
    files->loaded[files->loaded_count++] = file;
    SPG_TRY(fill(memory, kind, name, on_disk ? path : NULL, &wanted->drawing, file));
    spg_picture_describe(&file->picture, file->pixels);
    wanted->content = file->content = file->document.root ? file->document.root : file->pixels;
    if (*file->document.warning.text && files->desc.warn) {
        spg_error_prefix(&file->document.warning, "\"%.*s\": ", 200, name);
        files->desc.warn(files->desc.user, file->document.warning.text);
    }
    if (on_disk) {
        files->index = files->index ? files->index : json_object();
        json_object_set_new_nocheck(files->index, key, json_integer(files->loaded_count - 1));
    }
    return SPG_OK;
}

static spg_status read_file(void *user, spg_file_kind kind, const char *path, spg_file *file) {
    spg_files *files = user;
    const spg_status status = load(files, kind, path, file);
    if (status != SPG_OK) {
        files->error = files->memory->error;
        file->error = files->error.text;
    }
    return status;
}

static void warn(void *user, const char *message) {
    const spg_files *files = user;
    files->desc.warn(files->desc.user, message);
}

spg_scene_host spg_files_host(spg_files *files) {
    return (spg_scene_host){
        .read = read_file, .warn = files->desc.warn ? warn : NULL, .user = files};
}

void spg_files_free(spg_files *files) {
    for (uint32_t i = 0; i < files->loaded_count; i++) {
        spg_document_free(files->memory, &files->loaded[i]->document);
        spg_picture_free(files->memory, &files->loaded[i]->picture);
        spg_memory_free(files->memory, files->loaded[i]);
    }
    spg_memory_free(files->memory, (void *)files->loaded);
    json_decref(files->index);
}
