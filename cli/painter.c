#include "painter.h"

#include "framing.h"
#include "report.h"

#include <spangle/stage.h>

#include <string.h>

bool painter_open(painter *paint, backend wanted, uint32_t threads) {
    paint->area = framing_find_area(paint->stage, paint->contained, paint->width, paint->height);
    if (!report_status(NULL, spg_workers_create(&paint->memory, threads, &paint->workers))) {
        return false;
    }
    const spg_thread_pool pool = {spg_workers_run, paint->workers};
    if (paint->shutter > 0) {
        paint->film = exposure_create(paint->area.width, paint->area.height, pool);
        if (!paint->film) {
            return false;
        }
    }
    if (wanted != BACKEND_CPU) {
        const char *cause = NULL;
        paint->gl = offscreen_open(paint->stage, paint->area.width, paint->area.height,
                                   wanted == BACKEND_AUTO, &cause);
        if (paint->gl || wanted == BACKEND_GL) {
            return paint->gl || FAIL("--backend gl: %s", cause);
        }
    }
    const spg_cpu_desc desc = {.pool = pool};
    return report_status(paint->stage, spg_cpu_create(paint->stage, &desc, &paint->cpu));
}

void painter_close(painter *paint) {
    spg_cpu_destroy(paint->cpu);
    offscreen_close(paint->gl);
    exposure_destroy(paint->film);
    spg_workers_destroy(paint->workers, &paint->memory);
}

// Puts premultiplied pixels over an opaque colour, and returns whether any of it shows. Each
// multiplication does two channels, in a loop that compilers vectorise.
static bool flatten(uint8_t *pixels, size_t count, spg_color matte) {
    const uint32_t mask = 0x00ff00ff;
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        memcpy(&pixel, pixels + 4 * i, sizeof pixel);
        const uint32_t through = 255 - (pixel >> 24);
        const uint32_t even = (matte & mask) * through + 0x00800080;
        const uint32_t odd = (matte >> 8 & mask) * through + 0x00800080;
        pixel += ((even + (even >> 8 & mask)) >> 8 & mask) | ((odd + (odd >> 8 & mask)) & ~mask);
        memcpy(pixels + 4 * i, &pixel, sizeof pixel);
        any |= through;
    }
    return any != 0;
}

static bool draw_moment(painter *paint, double time, const spg_pixels *pixels) {
    return report_status(paint->stage, spg_stage_seek(paint->stage, time)) &&
           report_status(paint->stage, paint->cpu ? spg_cpu_render(paint->cpu, pixels)
                                                  : offscreen_draw(paint->gl, pixels));
}

static bool draw_sample(void *user, double share, const spg_pixels *sample) {
    painter *paint = user;
    spg_pixels pixels = *sample;
    pixels.retained = paint->holds_sample;
    paint->holds_sample = true;
    if (!draw_moment(paint, paint->time + share * paint->shutter, &pixels)) {
        return false;
    }
    spg_region region = {0, 0, sample->width, sample->height};
    if (paint->gl) {
        exposure_note_change(paint->film, region);
    }
    for (uint32_t cursor = 0; spg_cpu_next_region(paint->cpu, &cursor, &region);) {
        exposure_note_change(paint->film, region);
    }
    return true;
}

static bool draw_stage(painter *paint, const spg_pixels *pixels) {
    if (paint->film && spg_stage_seek(paint->stage, paint->time) == SPG_OK &&
        spg_stage_idle_time(paint->stage) < paint->shutter) {
        return exposure_take(paint->film, draw_sample, paint, pixels);
    }
    paint->holds_sample = false;
    paint->drawing = paint->cpu != NULL;
    const bool drawn = draw_moment(paint, paint->time, pixels);
    paint->drawing = false;
    return drawn;
}

static void fill_margins(const painter *paint, uint8_t *pixels) {
    const spg_color color = framing_margin_color(paint->stage, paint->has_matte);
    spg_region margins[2];
    framing_find_margins(paint->area, paint->width, paint->height, margins);
    for (const spg_region *margin = margins; margin < margins + 2; margin++) {
        for (size_t y = margin->y; y < margin->y + margin->height; y++) {
            uint8_t *row = pixels + (y * paint->width + margin->x) * 4;
            for (size_t x = 0, width = margin->width; x < width; x++) {
                memcpy(row + 4 * x, &color, sizeof color);
            }
        }
    }
}

bool painter_draw(painter *paint, double time, uint8_t *pixels) {
    const spg_region area = paint->area;
    const size_t stride = (size_t)paint->width * 4;
    paint->time = time;
    const spg_pixels target = {pixels + area.y * stride + (size_t)area.x * 4,
                               area.width,
                               area.height,
                               stride,
                               .premultiplied = paint->has_matte,
                               .layers.count = paint->layer_count};
    if (!draw_stage(paint, &target)) {
        return false;
    }
    fill_margins(paint, pixels);
    if (paint->has_matte) {
        paint->matte_showed |= flatten(pixels, (size_t)paint->width * paint->height, paint->matte);
    }
    return true;
}

double painter_progress(painter *paint) {
    return paint->drawing ? spg_cpu_progress(paint->cpu) : 0;
}
