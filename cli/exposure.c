#include "exposure.h"

#include "base/memory.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

enum {
    // A flash or a spinning item could hide between fewer.
    FEWEST_SAMPLES = 9,
    // No one sample then adds more than a step of 8 bits, and a sum just fits in 16.
    MOST_SAMPLES = 243,
    // A mean that is this near to the one before, in 255ths, is about 2 from the true mean.
    SETTLED = 5,
    ROWS_A_JOB = 16,
};

// The bytes of a row in which any sample has differed from the first. Outside it the mean is the
// first sample, and the sums are not kept.
typedef struct span {
    uint32_t start, end;
} span;

typedef struct row {
    span summed, changed; // `changed` holds `summed`, and is ahead of it by the newest sample
    uint8_t moved;        // the most that a channel of the mean moved when it was last worked out
} row;

struct exposure {
    uint32_t width, height;
    spg_thread_pool pool;
    uint8_t *sample, *mean;
    uint16_t *sums;
    row *rows;
    uint32_t count; // of the samples in the sums
    const spg_pixels *result;
    void (*step)(const exposure *film, row *state, size_t y);
};

exposure *exposure_create(uint32_t width, uint32_t height, spg_thread_pool pool) {
    const size_t size = (size_t)width * height * 4;
    exposure *film = malloc(sizeof *film);
    if (film) {
        *film = (exposure){width,
                           height,
                           pool,
                           .sample = malloc(size),
                           .mean = malloc(size),
                           .sums = malloc(size * sizeof(uint16_t)),
                           .rows = calloc(height, sizeof(row))};
    }
    if (!film || !film->sample || !film->mean || !film->sums || !film->rows) {
        exposure_destroy(film);
        report("out of memory");
        return NULL;
    }
    return film;
}

void exposure_destroy(exposure *film) {
    if (film) {
        free(film->sample);
        free(film->mean);
        free(film->sums);
        free(film->rows);
        free(film);
    }
}

void exposure_note_change(exposure *film, spg_region region) {
    for (row *state = film->rows + region.y; state < film->rows + region.y + region.height;
         state++) {
        span *changed = &state->changed;
        changed->start = changed->end ? SPG_MIN(changed->start, region.x * 4) : region.x * 4;
        changed->end = SPG_MAX(changed->end, (region.x + region.width) * 4);
    }
}

static void run_job(void *context, uint32_t job) {
    const exposure *film = context;
    for (uint32_t y = job * ROWS_A_JOB; y < SPG_MIN((job + 1) * ROWS_A_JOB, film->height); y++) {
        film->step(film, &film->rows[y], y);
    }
}

static void for_each_row(exposure *film, void (*step)(const exposure *film, row *state, size_t y)) {
    film->step = step;
    film->pool.run(film->pool.user, run_job, film, (film->height + ROWS_A_JOB - 1) / ROWS_A_JOB);
}

static void begin_row(const exposure *film, row *state, size_t y) {
    const size_t size = (size_t)film->width * 4;
    *state = (row){0};
    memcpy(film->mean + y * size, film->sample + y * size, size);
}

static void begin_sums(uint16_t *restrict sums, const uint8_t *restrict first, span bytes,
                       uint16_t count) {
    for (size_t i = bytes.start; i < bytes.end; i++) {
        sums[i] = (uint16_t)(first[i] * count);
    }
}

static void add_row(const exposure *film, row *state, size_t y) {
    const size_t offset = y * film->width * 4;
    uint16_t *restrict sums = film->sums + offset;
    const uint8_t *restrict sample = film->sample + offset;
    const span changed = state->changed;
    const span summed = state->summed.end ? state->summed : (span){changed.end, changed.end};
    begin_sums(sums, film->mean + offset, (span){changed.start, summed.start}, film->count);
    begin_sums(sums, film->mean + offset, (span){summed.end, changed.end}, film->count);
    for (size_t i = changed.start; i < changed.end; i++) {
        sums[i] += sample[i];
    }
    state->summed = changed;
}

static void average_row(const exposure *film, row *state, size_t y) {
    const uint16_t *restrict sums = film->sums + y * film->width * 4;
    uint8_t *restrict mean = film->mean + y * film->width * 4;
    const float share = 1 / (float)film->count;
    const span summed = state->summed;
    uint8_t moved = 0;
    for (size_t i = summed.start; i < summed.end; i++) {
        const uint8_t next = (uint8_t)((float)sums[i] * share + 0.5F);
        const uint8_t distance = next > mean[i] ? next - mean[i] : mean[i] - next;
        moved = SPG_MAX(moved, distance);
        mean[i] = next;
    }
    state->moved = moved;
}

// Straight colour comes from the sums, so that the faint end of a streak keeps its hue.
static void finish_row(const exposure *film, row *state, size_t y) {
    const size_t size = (size_t)film->width * 4;
    const uint16_t *sums = film->sums + y * size;
    uint8_t *pixels = (uint8_t *)film->result->data + y * film->result->stride;
    memcpy(pixels, film->mean + y * size, size);
    if (film->result->premultiplied) {
        return;
    }
    spg_pixels_unpremultiply(pixels, film->width);
    for (size_t i = state->summed.start; i < state->summed.end; i += 4) {
        if (pixels[i + 3] == 0 || pixels[i + 3] == 255) {
            continue;
        }
        const float scale = 255 / (float)sums[i + 3];
        for (size_t channel = i; channel < i + 3; channel++) {
            pixels[channel] = (uint8_t)SPG_MIN((float)sums[channel] * scale + 0.5F, 255);
        }
    }
}

static bool has_settled(const exposure *film) {
    for (uint32_t y = 0; y < film->height; y++) {
        if (film->rows[y].moved > SETTLED) {
            return false;
        }
    }
    return film->count >= FEWEST_SAMPLES;
}

// Samples lie in the middles of equal parts. Of each three new parts, the second has the old
// sample.
bool exposure_take(exposure *film, exposure_draw *draw, void *user, const spg_pixels *result) {
    const spg_pixels sample = {film->sample, film->width, film->height, .premultiplied = true};
    if (!draw(user, 0.5, &sample)) {
        return false;
    }
    for_each_row(film, begin_row);
    film->count = 1;
    while (film->count < MOST_SAMPLES && !has_settled(film)) {
        const uint32_t parts = 3 * film->count;
        for (uint32_t part = 0; part < parts; part += part % 3 ? 1 : 2) {
            if (!draw(user, (part + 0.5) / parts, &sample)) {
                return false;
            }
            for_each_row(film, add_row);
            film->count++;
        }
        for_each_row(film, average_row);
    }
    film->result = result;
    for_each_row(film, finish_row);
    return true;
}
