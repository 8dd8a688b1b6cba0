// Makes one native measurement and prints it. It follows the same steps as ../page/measure.js.
#include "job.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_FRAMES = 100000,
    FIRST_PICTURE = 3, // the frame whose picture is compared, and so the fewest that are drawn
};

static const char help[] =
    "Usage: spangle-bench WORKLOAD|SCENE.json [OPTION...]\n"
    "Workloads: stars sprites clicks clicks-unique morph stream churn confetti flow faint\n"
    "           density links trails spawn\n"
    "  --count N        items; default: the workload's usual count\n"
    "  --with NAME      cpu (default), gl, sdl-software, sdl-gles2 or instanced\n"
    "  --threads N      of the CPU renderer; default: one for each core\n"
    "  --simd NAME      best (default), base, sse4, avx2 or avx512\n"
    "  --straight       straight alpha from the CPU renderer; default: premultiplied\n"
    "  --budget MS      time to spend on frames; default 1000\n"
    "  --scale N        multiplies the output's 1280 by 720, for cpu and gl\n"
    "  --action NAME    what a frame does: render (default), pick (a miss) or png\n"
    "  --picture FILE   writes one frame as raw RGBA\n"
    "  --json           prints JSON\n";

typedef struct settings {
    bench_job job;
    const contender *contender;
    double budget;
    const char *picture;
    bool json;
} settings;

typedef struct result {
    double open, setup, first, median, worst, script;
    uint32_t frames;
    usage used;
} result;

#define CHOOSE(text, ...) choose(text, (const char *const[]){__VA_ARGS__, NULL})

static int choose(const char *text, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    fail(text, "unknown name; see --help");
}

static uint32_t whole(const char *text, uint32_t most) {
    char *end = NULL;
    const unsigned long number = strtoul(text, &end, 10);
    if (*end || number < 1 || number > most) {
        fail(text, "not a whole number in range");
    }
    return (uint32_t)number;
}

static void read_option(settings *read, int option, const char *text) {
    static const contender *const contenders[] = {&spangle_contender, &spangle_contender,
                                                  &sdl_contender, &sdl_contender,
                                                  &instanced_contender};
    bench_job *job = &read->job;
    switch (option) {
    case 'c':
        job->count = whole(text, SPG_MAX_ITEMS);
        break;
    case 'w': {
        const int index = CHOOSE(text, "cpu", "gl", "sdl-software", "sdl-gles2", "instanced");
        read->contender = contenders[index];
        job->gl = index % 2;
        break;
    }
    case 't':
        job->cpu.threads = whole(text, 256);
        break;
    case 'i':
        job->cpu.simd = (spg_simd)CHOOSE(text, "best", "base", "sse4", "avx2", "avx512");
        break;
    case 's':
        job->straight = true;
        break;
    case 'b':
        read->budget = whole(text, UINT32_MAX);
        break;
    case 'x':
        job->width = WIDTH * whole(text, 12);
        job->height = HEIGHT * whole(text, 12);
        break;
    case 'a':
        job->action = text;
        break;
    case 'p':
        read->picture = text;
        break;
    case 'j':
        read->json = true;
        break;
    default:
        (void)fputs(help, option == 'h' ? stdout : stderr);
        exit(option == 'h' ? 0 : 2);
    }
}

static settings read_settings(int count, char **words) {
#define WORKLOAD_NAME(constant, name, usual) name,
#define WORKLOAD_COUNT(constant, name, usual) usual,
    static const char *const names[] = {WORKLOADS(WORKLOAD_NAME) NULL};
    static const uint32_t counts[] = {WORKLOADS(WORKLOAD_COUNT) 0};
    static const struct option options[] = {
        {"count", 1, NULL, 'c'}, {"with", 1, NULL, 'w'},     {"threads", 1, NULL, 't'},
        {"simd", 1, NULL, 'i'},  {"straight", 0, NULL, 's'}, {"budget", 1, NULL, 'b'},
        {"scale", 1, NULL, 'x'}, {"action", 1, NULL, 'a'},   {"picture", 1, NULL, 'p'},
        {"json", 0, NULL, 'j'},  {"help", 0, NULL, 'h'},     {0}};
    settings read = {.job = {.width = WIDTH, .height = HEIGHT, .action = "render"},
                     .contender = &spangle_contender,
                     .budget = 1000};
    for (int option; (option = getopt_long(count, words, "", options, NULL)) != -1;) {
        read_option(&read, option, optarg);
    }
    if (optind != count - 1) {
        read_option(&read, '?', "");
    }
    bench_job *job = &read.job;
    job->scene = words[optind];
    job->workload = strstr(job->scene, ".json") ? SCENE : (workload)choose(job->scene, names);
    job->count = job->count ? job->count : counts[job->workload];
    job->input = input_create(job->workload, job->count);
    return read;
}

static double now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static int compare(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static void write_picture(const settings *given) {
    const size_t count = (size_t)given->job.width * given->job.height;
    void *pixels = allocate(count, 4);
    given->contender->read(&given->job, pixels);
    FILE *file = fopen(given->picture, "wb");
    if (!file || fwrite(pixels, 4, count, file) != count || fclose(file) != 0) {
        fail(given->picture, "cannot write it");
    }
    free(pixels);
}

static result measure(const settings *given) {
    static double totals[MAX_FRAMES];
    static double scripts[MAX_FRAMES];
    const contender *runner = given->contender;
    const bench_job *job = &given->job;
    // Confetti reaches its steady state when the first burst has faded.
    const uint32_t steady = job->workload == CONFETTI ? BURSTS * BURST_FRAMES : 0;
    const double started = now();
    runner->open(job);
    const double opened = now();
    runner->build(job);
    result made = {.open = opened - started, .setup = now() - opened};
    double spent = 0;
    uint32_t count = 0;
    for (; count < MAX_FRAMES && (count <= steady + FIRST_PICTURE || spent < given->budget);
         count++) {
        const double began = now();
        runner->draw(job, count);
        scripts[count] = now() - began;
        runner->finish();
        totals[count] = now() - began;
        spent += count > steady ? totals[count] : 0;
        if (count == steady + FIRST_PICTURE && given->picture) {
            write_picture(given);
        }
    }
    // The first fifth of the frames after the first warms up.
    const uint32_t skipped = steady + 1 + (count - steady - 1) / 5;
    made.first = totals[0];
    made.frames = count - skipped;
    qsort(totals + skipped, made.frames, sizeof *totals, compare);
    qsort(scripts + skipped, made.frames, sizeof *scripts, compare);
    made.median = totals[skipped + made.frames / 2];
    made.worst = totals[count - 1];
    made.script = scripts[skipped + made.frames / 2];
    made.used = runner->close();
    return made;
}

int main(int count, char **words) {
    static settings given;
    given = read_settings(count, words);
    const result made = measure(&given);
    const usage *used = &made.used;
    if (given.json) {
        printf("{\"median\":%f,\"worst\":%f,\"script\":%f,\"open\":%f,\"setup\":%f,\"first\":%f,"
               "\"frames\":%u,\"bytes\":%zu,\"gpuBytes\":%zu,\"uploaded\":%zu,\"renderer\":\"%s\","
               "\"software\":%s}\n",
               made.median, made.worst, made.script, made.open, made.setup, made.first, made.frames,
               used->bytes, used->gpu_bytes, used->uploaded, used->renderer,
               spg_gl_is_software(used->renderer) ? "true" : "false");
    } else {
        printf("median %.3f ms, worst %.3f, script %.3f, set-up %.2f, first frame %.2f; %u frames; "
               "%zu bytes, %zu on the GPU, %zu uploaded; %s\n",
               made.median, made.worst, made.script, made.setup, made.first, made.frames,
               used->bytes, used->gpu_bytes, used->uploaded, used->renderer);
    }
    return 0;
}
