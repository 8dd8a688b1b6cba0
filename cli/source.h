// A scene on a stage, with the files that it came from.
#pragma once

#include "options.h"

#include <spangle/scene.h>

#include <sys/stat.h>

typedef struct source_file {
    char *path;
    struct stat status; // just before it was read; zero if it was missing
} source_file;

typedef struct source_track {
    char *place; // in the scene's JSON
    spg_made_track made;
} source_track;

typedef struct source {
    const options *given;
    spg_stage *stage;
    source_file *files;
    size_t file_count;
    source_track *tracks;
    size_t track_count;
    fit fit; // --fit, or else what suits the scene
} source;

// Loads the scene that the options name, and reports a failure. Close it either way.
bool source_open(source *scene, const options *given);
void source_close(source *scene);

// After a failure the stage keeps the last scene, and holds the message.
bool source_reload(source *scene);

// Whether a file that the last load wanted has changed since.
bool source_has_changed(const source *scene);

// Whether `path` is one of those files, under any name.
bool source_includes(const source *scene, const char *path);

// The size of its picture in pixels: --size, else the stage's. It reports one past the limit.
bool source_size(const source *scene, uint32_t *width, uint32_t *height);
