#include "progress.h"

#include "report.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_MS 100

double progress_clock(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

progress progress_start(uint32_t total) {
    return (progress){total, total > 1 && report_is_terminal(), progress_clock(), -INFINITY};
}

void progress_update(progress *bar, uint32_t done) {
    const double now = progress_clock();
    if (!bar->shown || done == 0 || (now - bar->drawn < REDRAW_MS && done < bar->total)) {
        return;
    }
    bar->drawn = now;
    const double share = (double)done / bar->total;
    const long left = lround((now - bar->began) * (1 - share) / share / 1000);
    static const char full[] = "##############################";
    const int length = sizeof full - 1;
    char line[128];
    (void)snprintf(line, sizeof line, "%3d%% [%-*.*s] %u/%u frames, %ld:%02ld left",
                   (int)(share * 100), length, (int)(share * length), full, done, bar->total,
                   left / 60, left % 60);
    // A line that wraps could not be redrawn.
    struct winsize size = {0};
    const bool measured = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    (void)fprintf(stderr, "\r%.*s\033[K", measured ? size.ws_col - 1 : 79, line);
}

void progress_clear(const progress *bar) {
    if (bar->shown) {
        (void)fputs("\r\033[K", stderr);
    }
}
