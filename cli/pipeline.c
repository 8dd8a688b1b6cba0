#include "pipeline.h"

#include "base/memory.h"
#include "progress.h"
#include "report.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_SLOTS 17
#define RING_BYTES ((size_t)512 << 20)

typedef struct pipeline pipeline;

// A frame's pixels and the thread that writes them. Slot k takes frames k, k + slots, and so on.
typedef struct slot {
    pipeline *line;
    uint32_t first;
    uint8_t *pixels;
    pthread_t thread;
} slot;

struct pipeline {
    sink *out;
    size_t frame_size;
    uint32_t slot_count;
    slot slots[MAX_SLOTS];
    pthread_mutex_t mutex; // guards the fields below
    pthread_cond_t changed;
    uint32_t drawn, written;
    bool failed;
};

// Waits until a counter reaches `count`, and returns false if any thread fails first.
static bool await_count(pipeline *line, const uint32_t *counter, uint32_t count) {
    pthread_mutex_lock(&line->mutex);
    while (!line->failed && *counter < count) {
        pthread_cond_wait(&line->changed, &line->mutex);
    }
    const bool reached = !line->failed;
    pthread_mutex_unlock(&line->mutex);
    return reached;
}

static void finish_step(pipeline *line, uint32_t *counter, bool done) {
    pthread_mutex_lock(&line->mutex);
    *counter += done;
    line->failed |= !done;
    pthread_cond_broadcast(&line->changed);
    pthread_mutex_unlock(&line->mutex);
}

static void *write_frames(void *context) {
    const slot *mine = context;
    pipeline *line = mine->line;
    sink *out = line->out;
    const writer *steps = out->format->writer;
    const spg_page page = {mine->pixels, out->width, out->height};
    const packet raw = {mine->pixels, line->frame_size};
    for (uint32_t i = mine->first; i < out->frame_count && await_count(line, &line->drawn, i + 1);
         i += line->slot_count) {
        packet encoded = {0};
        const bool done = (!steps->encode || steps->encode(&page, &encoded)) &&
                          await_count(line, &line->written, i) &&
                          steps->write(out, i, steps->encode ? encoded : raw);
        free(encoded.bytes);
        finish_step(line, &line->written, done);
    }
    return NULL;
}

static bool start_slot(pipeline *line, uint32_t index) {
    slot *next = &line->slots[index];
    *next = (slot){.line = line, .first = index, .pixels = malloc(line->frame_size)};
    const int error =
        next->pixels ? pthread_create(&next->thread, NULL, write_frames, next) : ENOMEM;
    return !error || FAIL("cannot start a thread for frames: %s", strerror(error));
}

// One slot is being drawn while the others keep every core encoding.
static uint32_t count_slots(const sink *out, size_t frame_size) {
    const long cores = out->format->writer->encode ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    const size_t wanted = SPG_MIN((size_t)(cores + 1), (size_t)MAX_SLOTS);
    const size_t affordable = SPG_MIN(wanted, RING_BYTES / frame_size);
    return out->frame_count == 1 ? 1 : (uint32_t)SPG_MAX(affordable, 2);
}

// Step i waits for the frame that last held its slot, so the last few steps only wait.
static void draw_frames(pipeline *line, painter *paint, double offset, progress *bar) {
    const sink *out = line->out;
    uint32_t next = 0;
    for (uint32_t i = 0; i < out->frame_count + line->slot_count; i++) {
        const uint32_t written = i < line->slot_count ? 0 : i + 1 - line->slot_count;
        if (!await_count(line, &line->written, written)) {
            return;
        }
        progress_update(bar, written);
        if (i < out->frame_count) {
            const double time = offset + rate_time(out->fps, out->first_frame + i);
            uint8_t *pixels = line->slots[next].pixels;
            next = next + 1 < line->slot_count ? next + 1 : 0;
            finish_step(line, &line->drawn, painter_draw(paint, time, pixels));
        }
    }
}

bool pipeline_run(painter *paint, sink *out, double offset) {
    const writer *steps = out->format->writer;
    if (steps->open && !steps->open(out)) {
        return false;
    }
    pipeline line = {.out = out,
                     .frame_size = (size_t)out->width * out->height * 4,
                     .mutex = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    line.slot_count = count_slots(out, line.frame_size);
    uint32_t started = 0;
    while (started < line.slot_count && start_slot(&line, started)) {
        started++;
    }
    progress bar = progress_start(out->frame_count);
    if (started == line.slot_count) {
        draw_frames(&line, paint, offset, &bar);
    } else {
        finish_step(&line, &line.drawn, false);
    }
    for (uint32_t i = 0; i < started; i++) {
        pthread_join(line.slots[i].thread, NULL);
    }
    for (uint32_t i = 0; i < MAX_SLOTS; i++) {
        free(line.slots[i].pixels);
    }
    const bool complete = steps->close ? steps->close(out, !line.failed) : !line.failed;
    progress_clear(&bar);
    return complete;
}
