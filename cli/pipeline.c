#include "pipeline.h"

#include "base/memory.h"
#include "base/thread.h"
#include "progress.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SLOTS 258U
#define RING_BYTES ((size_t)1 << 30)

typedef struct pipeline pipeline;

// A frame's pixels and the thread that writes them. Slot k takes frames k, k + slots, and so on.
typedef struct slot {
    pipeline *line;
    uint32_t first;
    uint8_t *pixels;
    spg_thread thread;
} slot;

struct pipeline {
    painter *paint;
    sink *out;
    size_t frame_size;
    uint32_t slot_count;
    slot slots[MAX_SLOTS];
    spg_monitor monitor; // guards the fields below
    uint32_t drawn, written;
    bool failed;
};

// Waits until a counter reaches `count`, and returns false if any thread fails first.
static bool await_count(pipeline *line, const uint32_t *counter, int64_t count) {
    spg_monitor_lock(&line->monitor);
    while (!line->failed && *counter < count) {
        spg_monitor_wait(&line->monitor);
    }
    const bool reached = !line->failed;
    spg_monitor_unlock(&line->monitor);
    return reached;
}

static void finish_step(pipeline *line, uint32_t *counter, bool done) {
    spg_monitor_lock(&line->monitor);
    *counter += done;
    line->failed |= !done;
    spg_monitor_wake_all(&line->monitor);
    spg_monitor_unlock(&line->monitor);
}

static void write_frames(void *context) {
    const slot *mine = context;
    pipeline *line = mine->line;
    sink *out = line->out;
    const writer *steps = out->format->writer;
    const slot *before = &line->slots[(mine->first ? mine->first : line->slot_count) - 1];
    const packet raw = {mine->pixels, line->frame_size};
    for (uint32_t i = mine->first; i < out->frame_count && await_count(line, &line->drawn, i + 1);
         i += line->slot_count) {
        const frame picture = {i, out->width, out->height, mine->pixels,
                               i && steps->uses_previous ? before->pixels : NULL};
        packet encoded = {0};
        const bool done = (!steps->encode || steps->encode(out, &picture, &encoded)) &&
                          await_count(line, &line->written, i) &&
                          steps->write(out, i, encoded.size ? encoded : raw);
        free(encoded.bytes);
        finish_step(line, &line->written, done);
    }
}

static bool start_slot(pipeline *line, uint32_t index) {
    slot *next = &line->slots[index];
    *next = (slot){.line = line, .first = index, .pixels = malloc(line->frame_size)};
    return (next->pixels || FAIL("out of memory")) &&
           (spg_thread_start(&next->thread, write_frames, next) ||
            FAIL("cannot start a thread for frames"));
}

// One slot is being drawn, and one may be kept as the previous frame, while the others keep every
// core encoding.
static uint32_t count_slots(const sink *out, size_t frame_size) {
    const writer *steps = out->format->writer;
    const uint32_t idle = 1 + steps->uses_previous;
    const uint32_t wanted = idle + (steps->encode ? spg_thread_count_cores() : 1);
    const size_t affordable = SPG_MIN(SPG_MAX(RING_BYTES / frame_size, 2), MAX_SLOTS);
    return SPG_MIN(SPG_MIN(wanted, (uint32_t)affordable), out->frame_count);
}

// A frame waits until the one that last held its slot is no longer needed.
static void draw_frames(pipeline *line, double offset) {
    const sink *out = line->out;
    const int64_t count = line->slot_count;
    uint32_t next = 0;
    for (uint32_t i = 0; i < out->frame_count; i++) {
        const int64_t needed = i < count ? 0 : i - count + 1 + out->format->writer->uses_previous;
        if (!await_count(line, &line->written, needed)) {
            return;
        }
        const double time = offset + rate_time(out->fps, out->first_frame + i);
        uint8_t *pixels = line->slots[next].pixels;
        next = next + 1 < count ? next + 1 : 0;
        finish_step(line, &line->drawn, painter_draw(line->paint, time, pixels));
    }
}

static double count_drawn(void *user) {
    pipeline *line = user;
    spg_monitor_lock(&line->monitor);
    const uint32_t drawn = line->drawn;
    spg_monitor_unlock(&line->monitor);
    return SPG_MIN(drawn + painter_progress(line->paint), line->out->frame_count);
}

bool pipeline_run(painter *paint, sink *out, double offset) {
    const writer *steps = out->format->writer;
    if (steps->open && !steps->open(out)) {
        return false;
    }
    pipeline line = {.paint = paint,
                     .out = out,
                     .frame_size = (size_t)out->width * out->height * 4,
                     .monitor = SPG_MONITOR_INIT};
    line.slot_count = count_slots(out, line.frame_size);
    uint32_t started = 0;
    while (started < line.slot_count && start_slot(&line, started)) {
        started++;
    }
    progress_begin(out->frame_count, count_drawn, &line);
    if (started == line.slot_count) {
        draw_frames(&line, offset);
    } else {
        finish_step(&line, &line.drawn, false);
    }
    for (uint32_t i = 0; i < started; i++) {
        spg_thread_join(&line.slots[i].thread);
    }
    for (uint32_t i = 0; i < line.slot_count; i++) {
        free(line.slots[i].pixels);
    }
    const bool complete = steps->close ? steps->close(out, !line.failed) : !line.failed;
    progress_end(complete);
    spg_monitor_destroy(&line.monitor);
    return complete;
}
