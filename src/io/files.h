// The host that gives a description its files from the disk, and decides which it may read.
#pragma once

#include "io/document.h"

#include <spangle/io.h>

typedef struct spg_files {
    spg_memory *memory;
    spg_load_desc desc;
    const char *owner; // the file that names are relative to; NULL for the current folder
    struct spg_loaded_file **loaded;
    uint32_t loaded_count;
    struct json_t *index; // from a file's kind and real path to its place in `loaded`
    spg_error error;
} spg_files;

// Set `memory`, `desc` and `owner`, and zero the rest. Contents last until spg_files_free().
spg_scene_host spg_files_host(spg_files *files);
void spg_files_free(spg_files *files);

// Reads all of a file that the caller itself named, which may be anywhere, or a pipe. `*bytes` is
// from `memory`, and is to be freed even after a failure.
spg_status spg_file_read(spg_memory *memory, const char *path, char **bytes, size_t *size);
