#include "progress.h"

#include "base/thread.h"
#include "report.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum {
    REDRAW_MS = 100,
    SLOW_FRAME_MS = 5000,
    LOG_MS = 30000,
};

static struct {
    spg_monitor monitor; // guards the fields below
    double (*drawn)(void *user);
    void *user;
    uint32_t frame_count;
    double began;
} progress = {SPG_MONITOR_INIT};

double progress_clock(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void describe(double drawn, char *line, size_t size) {
    static const char full[] = "##############################";
    const int length = sizeof full - 1;
    const double share = drawn / progress.frame_count;
    const double passed = progress_clock() - progress.began;
    const long seconds = lround((share > 0 ? passed * (1 - share) / share : passed) / 1000);
    (void)snprintf(line, size, "%3d%% [%-*.*s] %u/%u frames, %ld:%02ld %s", (int)(share * 100),
                   length, (int)(share * length), full, (uint32_t)drawn, progress.frame_count,
                   seconds / 60, seconds % 60, share > 0 ? "left" : "so far");
}

static void draw_bar(double drawn) {
    char line[128];
    describe(drawn, line, sizeof line);
    // A line that wraps could not be redrawn.
    struct winsize size = {0};
    const bool measured = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    (void)fprintf(stderr, "\r%.*s\033[K", measured ? size.ws_col - 1 : 79, line);
}

// Nothing waits for this thread, which would add up to a sleep to every render.
static void watch(void *unused) {
    (void)unused;
    double next_line = 0;
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = REDRAW_MS * 1000000L}, NULL);
        spg_monitor_lock(&progress.monitor);
        const double passed = progress_clock() - progress.began;
        const double drawn = progress.drawn ? progress.drawn(progress.user) : 0;
        if (progress.drawn && report_is_terminal()) {
            draw_bar(drawn);
        } else if (progress.drawn && passed > fmax(next_line, (floor(drawn) + 1) * SLOW_FRAME_MS)) {
            char line[128];
            describe(drawn, line, sizeof line);
            report("%s", line);
            next_line = passed + LOG_MS;
        }
        spg_monitor_unlock(&progress.monitor);
    }
}

void progress_begin(uint32_t frame_count, double (*drawn)(void *user), void *user) {
    static spg_thread thread;
    progress.drawn = drawn;
    progress.user = user;
    progress.frame_count = frame_count;
    progress.began = progress_clock();
    (void)spg_thread_start(&thread, watch, NULL); // a render can do without it
}

void progress_end(bool complete) {
    spg_monitor_lock(&progress.monitor);
    progress.drawn = NULL;
    if (report_is_terminal()) {
        if (complete) {
            draw_bar(progress.frame_count);
        }
        (void)fputs("\r\033[K", stderr);
    }
    spg_monitor_unlock(&progress.monitor);
}
