#include "options.h"

#include "base/memory.h"
#include "report.h"

#include <spangle/scene.h>

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAST_FRAME 2000000000U

// Reads digits and moves `*text` past them.
static bool take_whole(const char **text, uint32_t least, uint32_t most, uint32_t *number) {
    if (!isdigit((unsigned char)**text)) {
        return false;
    }
    char *end = NULL;
    const unsigned long long value = strtoull(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value >= least && value <= most;
}

static bool take_mark(const char **text, const char *marks) {
    const bool found = **text && strchr(marks, **text);
    *text += found;
    return found;
}

static bool read_milliseconds(const char *text, double *time) {
    char *unit = NULL;
    *time = strtod(text, &unit);
    const bool seconds = strcmp(unit, "s") == 0;
    *time *= seconds ? 1000 : 1;
    return unit != text && (seconds || !*unit || strcmp(unit, "ms") == 0) &&
           fabs(*time) <= SPG_MAX_TIME;
}

static bool read_output(options *result, const char *text) {
    result->output = text;
    return *text != '\0';
}

static bool read_time(options *result, const char *text) {
    return read_milliseconds(text, &result->time);
}

static bool read_duration(options *result, const char *text) {
    return read_milliseconds(text, &result->duration) && result->duration > 0;
}

static bool read_fps(options *result, const char *text) {
    rate fps = {.seconds = 1};
    bool valid = take_whole(&text, 0, 1000000, &fps.frames);
    if (take_mark(&text, "/")) {
        valid = valid && take_whole(&text, 1, 1000000, &fps.seconds);
    } else if (take_mark(&text, ".")) {
        for (; isdigit((unsigned char)*text) && fps.frames < 10000000 && fps.seconds < 1000000;
             text++) {
            fps = (rate){fps.frames * 10 + (uint32_t)(*text - '0'), fps.seconds * 10};
        }
    }
    result->fps = fps;
    return valid && !*text && rate_value(fps) >= 0.01 && rate_value(fps) <= 1000;
}

static bool read_frames(options *result, const char *text) {
    result->first_frame = result->end_frame = 0;
    return (*text == ':' || take_whole(&text, 0, LAST_FRAME, &result->first_frame)) &&
           take_mark(&text, ":") &&
           (!*text || take_whole(&text, result->first_frame + 1, LAST_FRAME, &result->end_frame)) &&
           !*text;
}

static bool read_size(options *result, const char *text) {
    return take_whole(&text, 1, SPG_MAX_OUTPUT_SIDE, &result->width) && take_mark(&text, "xX") &&
           take_whole(&text, 1, SPG_MAX_OUTPUT_SIDE, &result->height) && !*text;
}

static bool read_matte(options *result, const char *text) {
    return spg_color_parse(text, &result->matte) && spg_color_unpack(result->matte).alpha == 1;
}

// The place of a word among three, or -1.
static int find_choice(const char *text, const char *const names[3]) {
    for (int i = 0; i < 3; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static bool read_backend(options *result, const char *text) {
    static const char *const names[] = {
        [BACKEND_AUTO] = "auto", [BACKEND_CPU] = "cpu", [BACKEND_GL] = "gl"};
    const int choice = find_choice(text, names);
    result->backend = (backend)SPG_MAX(choice, 0);
    return choice >= 0;
}

static bool read_fit(options *result, const char *text) {
    static const char *const names[] = {
        [FIT_CONTAIN] = "contain", [FIT_COVER] = "cover", [FIT_REFLOW] = "reflow"};
    const int choice = find_choice(text, names);
    result->fit = (fit)SPG_MAX(choice, 0);
    return choice >= 0;
}

static bool read_quality(options *result, const char *text) {
    return take_whole(&text, 0, 100, &result->quality) && !*text;
}

static bool read_shutter(options *result, const char *text) {
    char *end = NULL;
    result->shutter = strtod(text, &end);
    return end != text && !*end && result->shutter >= 0 && result->shutter <= 360;
}

static bool read_threads(options *result, const char *text) {
    return take_whole(&text, 1, 256, &result->threads) && !*text;
}

static bool read_set(options *result, const char *text) {
    result->params.texts[result->params.count++] = text;
    return *text != '=' && strchr(text, '=');
}

static bool read_assets(options *result, const char *text) {
    result->assets.texts[result->assets.count++] = text;
    return *text != '\0';
}

typedef struct option_row {
    option option;
    const char *name, *value;
    bool (*read)(options *result, const char *text);
    const char *help, *expected;
} option_row;

static const option_row rows[] = {
    {OPTION_OUTPUT, "-o", "OUT", read_output, "The file to write", "a file's name"},
    {OPTION_TIME, "--time", "MS", read_time, "The moment to show, as 1500 or 1.5s (default 0)",
     "milliseconds, as in 1500, or seconds, as in 1.5s, of at most 1e13 ms"},
    {OPTION_FPS, "--fps", "N", read_fps, "Frames a second, as 60 or 30000/1001 (default 30)",
     "a rate from 0.01 to 1000, as in 60, 29.97 or 30000/1001"},
    {OPTION_FRAMES, "--frames", "A:B", read_frames,
     "Only frames from A up to, but not including, B",
     "A:B, two frame numbers with B above A and at most 2000000000, as in 0:60"},
    {OPTION_DURATION, "--duration", "MS", read_duration, "The length, in place of the scene's",
     "a time above 0, as in 1500 or 1.5s, of at most 1e13 ms"},
    {OPTION_SIZE, "--size", "WxH", read_size, "The picture's size, in place of the scene's",
     "WxH, each from 1 to the limit of 16384, as in 1920x1080"},
    {OPTION_FIT, "--fit", "HOW", read_fit, "For another aspect ratio: contain, cover or reflow",
     "contain, cover or reflow"},
    {OPTION_SHUTTER, "--shutter", "DEGREES", read_shutter,
     "Motion blur, as a shutter angle from 0 to 360; film uses 180",
     "degrees from 0 to 360, as in 180"},
    {OPTION_QUALITY, "--quality", "N", read_quality,
     "0 to 100 (default: 75 for video, 100 for WebP and GIF)", "a whole number from 0 to 100"},
    {OPTION_MATTE, "--matte", "COLOR", read_matte,
     "A CSS colour behind the scene (black where one is needed)",
     "an opaque CSS colour, as in white or '#102030'"},
    {OPTION_BACKEND, "--backend", "NAME", read_backend,
     "cpu, gl, or auto: gl on a real GPU (the default)", "auto, cpu or gl"},
    {OPTION_THREADS, "--threads", "N", read_threads,
     "Threads of the CPU renderer (default: one for each core)", "a whole number from 1 to 256"},
    {OPTION_SET, "--set", "NAME=VALUE", read_set, "Override one of the scene's params; repeatable",
     "NAME=VALUE"},
    {OPTION_ASSETS, "--assets", "DIR", read_assets,
     "Let the scene read files under DIR too; repeatable", "a folder's name"},
};

void options_describe(unsigned allowed) {
    for (const option_row *row = rows; row < rows + SPG_COUNT_OF(rows); row++) {
        if (allowed & row->option) {
            printf("  %s %-*s %s\n", row->name, 17 - (int)strlen(row->name), row->value, row->help);
        }
    }
}

// The row for "--name" or "--name=value", or NULL.
static const option_row *find_row(const char *argument) {
    const size_t length = strcspn(argument, "=");
    for (const option_row *row = rows; row < rows + SPG_COUNT_OF(rows); row++) {
        if (strlen(row->name) == length && strncmp(row->name, argument, length) == 0) {
            return row;
        }
    }
    return NULL;
}

static bool read_value(options *result, const option_row *row, const char *value) {
    result->given |= row->option;
    if (!value) {
        return FAIL("%s needs %s", row->name, row->expected);
    }
    return row->read(result, value) || FAIL("%s %s: expected %s", row->name, value, row->expected);
}

static bool read_operand(options *result, const char *argument, bool literal) {
    // A file's name may begin with a dash, even with no "--" before it.
    if (!literal && argument[0] == '-' && argument[1] && access(argument, F_OK) != 0) {
        return FAIL("there is no option %s", argument);
    }
    if (result->operand) {
        return FAIL("one argument too many: %s", argument);
    }
    result->operand = argument;
    return true;
}

bool options_read(options *result, const char *command, unsigned allowed, int count,
                  char *const *arguments) {
    *result = (options){
        .fps = {30, 1},
        .matte = spg_color_pack(0, 1),
        .params.texts = (const char **)calloc((size_t)count + 1, sizeof(char *)),
        .assets.texts = (const char **)calloc((size_t)count + 1, sizeof(char *)),
    };
    bool valid = (result->params.texts && result->assets.texts) || FAIL("out of memory");
    bool literal = false;
    for (int i = 0; valid && i < count; i++) {
        const char *argument = arguments[i];
        const option_row *row = literal ? NULL : find_row(argument);
        if (row && !(allowed & row->option)) {
            valid = FAIL("%s does not take %s", command, row->name);
        } else if (row) {
            const char *equals = strchr(argument, '=');
            valid = read_value(result, row, equals ? equals + 1 : arguments[++i]);
        } else if (!literal && strcmp(argument, "--") == 0) {
            literal = true;
        } else if (!literal && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)) {
            result->help = true;
        } else {
            valid = read_operand(result, argument, literal);
        }
    }
    return valid;
}

void options_free(options *given) {
    free((void *)given->params.texts);
    free((void *)given->assets.texts);
}
