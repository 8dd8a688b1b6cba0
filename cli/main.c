// Picks the command, and prints the help.
#include "base/memory.h"
#include "commands.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCENE_OPTIONS (OPTION_SIZE | OPTION_FIT | OPTION_SET | OPTION_ASSETS)
#define DRAWING_OPTIONS (OPTION_TIME | OPTION_FPS | OPTION_MATTE | OPTION_BACKEND | OPTION_THREADS)

typedef struct command {
    const char *name, *operands;
    int (*run)(const options *given);
    unsigned allowed;
    const char *summary, *details;
} command;

#ifdef WITHOUT_PLAY
int command_play(const options *given) {
    (void)given;
    report(
        "this spangle was built without play, which needs SDL 2.26 or a later SDL 2. Get it with "
        "`sudo apt install libsdl2-dev` or `brew install sdl2`, and build again");
    return EXIT_FAILURE;
}
#endif

static const command commands[] = {
    {"render", "SCENE -o OUT", command_render,
     SCENE_OPTIONS | DRAWING_OPTIONS | OPTION_OUTPUT | OPTION_FRAMES | OPTION_DURATION |
         OPTION_QUALITY | OPTION_SHUTTER,
     "Write a picture, a sequence or a video",
     "The ending of OUT picks the format:\n"
     "  x.png       The still at --time\n"
     "  f%04d.png   A file for each frame\n"
     "  x.webp      Animated, with alpha; lossless unless --quality is under 100\n"
     "  x.apng      Animated, lossless, with alpha\n"
     "  x.gif       With on-or-off alpha, at most 50 frames a second\n"
     "  x.mp4       H.264, over the matte (needs ffmpeg)\n"
     "  x.webm      VP9 with alpha (needs ffmpeg)\n"
     "  x.mov       ProRes 4444 with alpha (needs ffmpeg)\n"
     "  -           Raw RGBA frames on standard output\n\n"
     "Examples:\n"
     "  spangle render sky.json -o sky.png --time 1500\n"
     "  spangle render sky.json -o sky.mp4 --size 1920x1080 --fps 60 --duration 10s\n"
     "  spangle render sky.json -o tall.mp4 --size 1080x1920 --shutter 180\n"
     "  spangle render sky.json -o 'sky-%04d.png' --frames 0:30\n"},
    {"play", "SCENE", command_play, SCENE_OPTIONS | DRAWING_OPTIONS,
     "Show a scene in a window, and reload it whenever it is saved",
     "With --time it begins paused. Keys:\n"
     "  Space         Pause or play\n"
     "  Left, Right   Step a frame, or a second with Shift\n"
     "  Home, End     Go to the start or the end; drag the bar to scrub\n"
     "  F, F11        Full screen\n"
     "  S             Save a screenshot in the current folder\n"
     "  Q, Escape     Quit\n"},
    {"inspect", "SCENE", command_inspect, SCENE_OPTIONS | OPTION_TIME,
     "Print each item's properties as a line of JSON",
     "Example:\n"
     "  spangle inspect sky.json --time 750 | head\n"},
    {"check", "SCENE", command_check, SCENE_OPTIONS | OPTION_FPS,
     "Load a scene and its files, and print its errors or a summary",
     "Example:\n"
     "  spangle check sky.json --fps 60\n"},
    {"new", "PRESET", command_new, OPTION_OUTPUT | OPTION_SET,
     "Print a preset's scene, to start from",
     "With no PRESET it lists them. OUT must not exist yet. --set writes a param's default.\n\n"
     "Examples:\n"
     "  spangle new starfield -o sky.json\n"
     "  spangle new text --set text=Hello | spangle render - -o hello.png\n"},
};

static void print_overview(FILE *stream) {
    (void)fputs("Spangle draws and animates millions of points and sprites.\n\n"
                "Usage: spangle COMMAND [OPTION...]\n\n",
                stream);
    for (const command *row = commands; row < commands + SPG_COUNT_OF(commands); row++) {
        (void)fprintf(stream, "  %-7s %-13s %s\n", row->name, row->operands, row->summary);
    }
    (void)fputs("\nExamples:\n"
                "  spangle new starfield -o sky.json\n"
                "  spangle play sky.json\n"
                "  spangle render sky.json -o sky.mp4 --size 1920x1080 --duration 10s\n\n"
                "SCENE is a JSON file, or - for standard input.\n"
                "More: spangle COMMAND --help, spangle --version, man spangle\n",
                stream);
}

static int print_details(const command *row) {
    printf("Usage: spangle %s %s [OPTION...]\n\n%s.\n\nOptions:\n", row->name, row->operands,
           row->summary);
    options_describe(row->allowed);
    printf("\n%s", row->details);
    return EXIT_SUCCESS;
}

static int run_command(const command *row, int count, char *const *arguments) {
    options given;
    int status = EXIT_USAGE;
    if (options_read(&given, row->name, row->allowed, count, arguments)) {
        if (given.help) {
            status = print_details(row);
        } else if (given.operand || row->run == command_new) {
            status = row->run(&given);
        } else {
            report("%s needs a scene", row->name);
        }
    }
    if (status == EXIT_USAGE) {
        (void)fprintf(stderr, "Usage: spangle %s %s (more with --help)\n", row->name,
                      row->operands);
    }
    options_free(&given);
    return status;
}

static int run(int count, char *const *arguments) {
    const char *word = count > 1 ? arguments[1] : "";
    for (const command *row = commands; row < commands + SPG_COUNT_OF(commands); row++) {
        if (strcmp(word, row->name) == 0) {
            return run_command(row, count - 2, arguments + 2);
        }
    }
    if (strcmp(word, "--version") == 0) {
        puts("spangle " SPG_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (*word) {
        report("there is no command %s\n", word);
    }
    print_overview(stderr);
    return EXIT_USAGE;
}

int main(int count, char **arguments) {
    const int status = run(count, arguments);
    return status == EXIT_SUCCESS && !report_flush() ? EXIT_FAILURE : status;
}
