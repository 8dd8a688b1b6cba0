#include "painter.h"

#include "report.h"

#include <spangle/stage.h>

#include <string.h>

// Returns NULL, or why GL will not do.
static const char *open_gl(painter *paint, bool gpu_only) {
    const char *cause = NULL;
    paint->context = spg_headless_open(&(spg_headless_desc){.gpu_only = gpu_only}, &cause);
    if (!paint->context) {
        return cause;
    }
    if (gpu_only && spg_gl_is_software(spg_headless_renderer(paint->context))) {
        return "the driver is software";
    }
    if (!spg_headless_resize(paint->context, paint->width, paint->height, &paint->target)) {
        return "the driver cannot hold a picture of this size";
    }
    const spg_gl_desc desc = spg_headless_gl_desc(paint->context);
    return spg_gl_create(paint->stage, &desc, &paint->gl) == SPG_OK ? NULL
                                                                    : spg_stage_error(paint->stage);
}

bool painter_open(painter *paint, backend wanted, uint32_t threads) {
    if (wanted != BACKEND_CPU) {
        const char *cause = open_gl(paint, wanted == BACKEND_AUTO);
        if (!cause || wanted == BACKEND_GL) {
            return !cause || FAIL("--backend gl: %s", cause);
        }
        painter_close(paint);
    }
    const spg_cpu_desc desc = {.threads = threads};
    return report_status(paint->stage, spg_cpu_create(paint->stage, &desc, &paint->cpu));
}

void painter_close(painter *paint) {
    spg_cpu_destroy(paint->cpu);
    spg_gl_destroy(paint->gl);
    spg_headless_close(paint->context);
    paint->cpu = NULL;
    paint->gl = NULL;
    paint->context = NULL;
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

static spg_status draw(painter *paint, double time, uint8_t *pixels) {
    const size_t count = (size_t)paint->width * paint->height;
    SPG_TRY(spg_stage_seek(paint->stage, time));
    if (paint->cpu) {
        const spg_pixels frame = {pixels, paint->width, paint->height,
                                  .premultiplied = paint->has_matte};
        SPG_TRY(spg_cpu_render(paint->cpu, &frame));
    } else {
        SPG_TRY(spg_gl_render(paint->gl, &paint->target));
        spg_headless_read(paint->context, pixels);
    }
    if (paint->has_matte) {
        paint->matte_showed |= flatten(pixels, count, paint->matte);
    } else if (paint->gl) {
        spg_pixels_unpremultiply(pixels, count);
    }
    return SPG_OK;
}

bool painter_draw(painter *paint, double time, uint8_t *pixels) {
    return report_status(paint->stage, draw(paint, time, pixels));
}
