#include "commands.h"
#include "presets.h"
#include "report.h"

#include <spangle/io.h>

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct span {
    const char *start, *end;
} span;

// Moves `*at` past the next JSON value, and the marks before it. NULL at the end of an object.
static json_t *take_value(const char **at, span *place) {
    json_error_t progress;
    *at += strspn(*at, " \t\r\n,:");
    json_t *value = json_loads(*at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &progress);
    *place = (span){*at, *at + progress.position};
    *at = place->end;
    return value;
}

// Where a member's value stands in the text of an object; empty if there is none.
static span find_member(const char *object, const char *name, size_t length) {
    const char *at = strchr(object, '{') + 1;
    span place = {0};
    for (json_t *key = NULL; (key = take_value(&at, &place));) {
        const bool found =
            json_string_length(key) == length && memcmp(json_string_value(key), name, length) == 0;
        json_decref(key);
        json_decref(take_value(&at, &place));
        if (found) {
            return place;
        }
    }
    return (span){0};
}

// As a load reads it: JSON if it reads as JSON, and text otherwise. The caller frees it.
static char *spell_value(const char *given) {
    json_t *value = json_loads(given, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    json_t *text = value ? NULL : json_string(given);
    char *spelled = value ? strdup(given) : json_dumps(text, JSON_ENCODE_ANY);
    json_decref(value);
    json_decref(text);
    return spelled;
}

// Puts a value in place of a param's default, and leaves the rest of the text as it was written.
static bool set_default(char **text, const char *param) {
    const size_t length = strcspn(param, "=");
    const span params = find_member(*text, "params", strlen("params"));
    const span old = params.start ? find_member(params.start, param, length) : params;
    char *value = spell_value(param + length + 1);
    char *edited = NULL;
    const bool done =
        old.start && value &&
        asprintf(&edited, "%.*s%s%s", (int)(old.start - *text), *text, value, old.end) > 0;
    if (done) {
        free(*text);
        *text = edited;
    }
    free(value);
    return done || FAIL("--set %s: cannot be written into the scene", param);
}

// A load finds the params that are unknown or of the wrong kind. A file that one names may be
// missing, since the scene is not in its folder yet.
static bool check_params(const char *text, const options *given) {
    const spg_load_desc desc = {.params = given->params.texts, .param_count = given->params.count};
    spg_stage *stage = NULL;
    spg_status status = spg_stage_create(NULL, &stage);
    status = status == SPG_OK ? spg_io_load_scene_text(stage, text, strlen(text), &desc) : status;
    const bool valid = status == SPG_ERROR_IO || report_status(stage, status);
    spg_stage_destroy(stage);
    return valid;
}

static bool write_scene(const char *text, const char *path) {
    if (!path || strcmp(path, "-") == 0) {
        (void)fputs(text, stdout); // main() reports a failure
        return true;
    }
    FILE *file = fopen(path, "wbx");
    if (!file) {
        return report_unwritable(path);
    }
    const bool written = fputs(text, file) >= 0;
    if (fclose(file) != 0 || !written) {
        report_unwritable(path);
        (void)remove(path);
        return false;
    }
    return true;
}

static void list_presets(FILE *stream) {
    for (const preset *scene = presets; scene->name; scene++) {
        (void)fprintf(stream, "  %s\n", scene->name);
    }
}

int command_new(const options *given) {
    const preset *scene = presets;
    while (scene->name && !(given->operand && strcmp(scene->name, given->operand) == 0)) {
        scene++;
    }
    if (!scene->name) {
        if (given->operand) {
            report("there is no preset %s; the presets are:", given->operand);
        } else {
            report("new needs one of these presets:");
        }
        list_presets(stderr);
        return given->operand ? EXIT_FAILURE : EXIT_USAGE;
    }
    char *text = strndup((const char *)scene->text, scene->size);
    bool done =
        (text || FAIL("out of memory")) && (!given->params.count || check_params(text, given));
    for (uint32_t i = 0; done && i < given->params.count; i++) {
        done = set_default(&text, given->params.texts[i]);
    }
    done = done && write_scene(text, given->output);
    free(text);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
