#include "source.h"

#include "report.h"

#include <spangle/io.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

// The program cannot keep its inputs safe without knowing them, so this failure ends it.
static void *require_memory(void *block) {
    if (!block) {
        report("out of memory");
        exit(EXIT_FAILURE);
    }
    return block;
}

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static void remember_file(void *user, const char *path) {
    source *scene = user;
    scene->files =
        require_memory(realloc(scene->files, (scene->file_count + 1) * sizeof *scene->files));
    scene->files[scene->file_count++] =
        (source_file){require_memory(strdup(path)), status_of(path)};
}

static void forget_load(source *scene) {
    while (scene->track_count > 0) {
        free(scene->tracks[--scene->track_count].place);
    }
    while (scene->file_count > 0) {
        free(scene->files[--scene->file_count].path);
    }
}

static void remember_track(void *user, const char *place, const spg_made_track *made) {
    source *scene = user;
    if ((scene->track_count & (scene->track_count + 1)) == 0) {
        scene->tracks = require_memory(
            realloc(scene->tracks, (2 * scene->track_count + 1) * sizeof *scene->tracks));
    }
    scene->tracks[scene->track_count++] = (source_track){require_memory(strdup(place)), *made};
}

static void warn(void *user, const char *message) {
    (void)user;
    report("warning: %s", message);
}

// From `text`, or with none from the scene's file.
static bool load(source *scene, const char *text, size_t size) {
    const options *given = scene->given;
    const bool fit_given = given->given & OPTION_FIT;
    const bool may_reflow = !fit_given || given->fit == FIT_REFLOW;
    bool states_size = false;
    const spg_load_desc desc = {
        .params = given->params.texts,
        .param_count = given->params.count,
        .assets = given->assets.texts,
        .asset_count = given->assets.count,
        .output_width = may_reflow ? given->width : 0,
        .output_height = may_reflow ? given->height : 0,
        .opening = remember_file,
        .warn = warn,
        .user = scene,
        .states_size = fit_given ? NULL : &states_size,
        .made_track = remember_track,
    };
    const spg_status status = text ? spg_io_load_scene_text(scene->stage, text, size, &desc)
                                   : spg_io_load_scene(scene->stage, given->operand, &desc);
    if (!report_status(scene->stage, status)) {
        return false;
    }
    const fit usual = states_size ? FIT_CONTAIN : FIT_REFLOW;
    scene->fit = fit_given ? given->fit : usual;
    return report_status(scene->stage, spg_stage_set_cover(scene->stage, scene->fit == FIT_COVER));
}

static bool load_standard_input(source *scene) {
    char *text = NULL;
    size_t size = 0;
    for (size_t room = 65536; size <= SPG_MAX_FILE_BYTES && !feof(stdin); room = 2 * size) {
        room = room > SPG_MAX_FILE_BYTES ? SPG_MAX_FILE_BYTES + 1 : room;
        text = require_memory(realloc(text, room));
        size += fread(text + size, 1, room - size, stdin);
        if (ferror(stdin)) {
            report("cannot read standard input: %s", strerror(errno));
            free(text);
            return false;
        }
    }
    const bool loaded = load(scene, text ? text : "", size);
    free(text);
    return loaded;
}

bool source_open(source *scene, const options *given) {
    *scene = (source){.given = given};
    if (!report_status(NULL, spg_stage_create(NULL, &scene->stage))) {
        return false;
    }
    if (strcmp(given->operand, "-") == 0) {
        remember_file(scene, "/dev/stdin"); // it may be redirected from the output
        return load_standard_input(scene);
    }
    return source_reload(scene);
}

void source_close(source *scene) {
    forget_load(scene);
    free(scene->tracks);
    free(scene->files);
    spg_stage_destroy(scene->stage);
}

bool source_reload(source *scene) {
    forget_load(scene);
    return load(scene, NULL, 0);
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool source_has_changed(const source *scene) {
    if (strcmp(scene->given->operand, "-") == 0) {
        return false;
    }
    for (size_t i = 0; i < scene->file_count; i++) {
        const struct stat *then = &scene->files[i].status;
        const struct stat now = status_of(scene->files[i].path);
        if (!is_same_file(&now, then) || now.st_size != then->st_size ||
            now.st_ctim.tv_sec != then->st_ctim.tv_sec ||
            now.st_ctim.tv_nsec != then->st_ctim.tv_nsec) {
            return true;
        }
    }
    return false;
}

bool source_includes(const source *scene, const char *path) {
    const struct stat status = status_of(path);
    for (size_t i = 0; status.st_mode != 0 && i < scene->file_count; i++) {
        if (is_same_file(&status, &scene->files[i].status)) {
            return true;
        }
    }
    return false;
}

bool source_size(const source *scene, uint32_t *width, uint32_t *height) {
    const spg_stage_info info = spg_stage_describe(scene->stage);
    const bool chosen = scene->given->given & OPTION_SIZE;
    const double across = chosen ? scene->given->width : fmax(1, round(info.width));
    const double down = chosen ? scene->given->height : fmax(1, round(info.height));
    if (fmax(across, down) > SPG_MAX_OUTPUT_SIDE) {
        return FAIL("%gx%g is past the limit of %u pixels a side; choose a smaller --size", across,
                    down, SPG_MAX_OUTPUT_SIDE);
    }
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return true;
}
