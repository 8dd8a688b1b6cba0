#include "offscreen.h"

#ifdef WITHOUT_EGL

offscreen *offscreen_open(spg_stage *stage, uint32_t width, uint32_t height, bool gpu_only,
                          const char **cause) {
    (void)stage, (void)width, (void)height, (void)gpu_only;
    *cause = "this spangle was built without EGL, so it renders only on the CPU. On Debian or "
             "Ubuntu, `sudo apt install libegl-dev libgles-dev` and build again";
    return NULL;
}

void offscreen_close(offscreen *screen) {
    (void)screen;
}

spg_status offscreen_draw(offscreen *screen, const spg_pixels *pixels) {
    (void)screen, (void)pixels;
    return SPG_ERROR_GL;
}

bool offscreen_may_have_gpu(void) {
    return true;
}

#else

#include "base/error.h"
#include "headless/headless.h"

#include <spangle/stage.h>

#include <stdlib.h>
#include <string.h>

struct offscreen {
    spg_headless *context;
    spg_gl *gl;
    spg_gl_target target;
};

// Returns NULL, or why the context will not do.
static const char *start(offscreen *screen, spg_stage *stage, uint32_t width, uint32_t height,
                         bool gpu_only) {
    if (gpu_only && spg_gl_is_software(spg_headless_renderer(screen->context))) {
        return "the driver is software";
    }
    if (!spg_headless_resize(screen->context, width, height, &screen->target)) {
        return "the driver cannot hold a picture of this size";
    }
    const spg_gl_desc desc = spg_headless_gl_desc(screen->context);
    return spg_gl_create(stage, &desc, &screen->gl) == SPG_OK ? NULL : spg_stage_error(stage);
}

offscreen *offscreen_open(spg_stage *stage, uint32_t width, uint32_t height, bool gpu_only,
                          const char **cause) {
    offscreen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        *cause = "out of memory";
        return NULL;
    }
    screen->context = spg_headless_open(&(spg_headless_desc){.gpu_only = gpu_only}, cause);
    if (screen->context) {
        *cause = start(screen, stage, width, height, gpu_only);
    }
    if (!screen->gl) {
        offscreen_close(screen);
        return NULL;
    }
    return screen;
}

void offscreen_close(offscreen *screen) {
    if (screen) {
        spg_gl_destroy(screen->gl);
        spg_headless_close(screen->context);
        free(screen);
    }
}

// GL gives tight rows, which are then moved apart, the last one first.
spg_status offscreen_draw(offscreen *screen, const spg_pixels *pixels) {
    SPG_TRY(spg_gl_render(screen->gl, &screen->target));
    uint8_t *rows = pixels->data;
    const size_t size = (size_t)pixels->width * 4;
    spg_headless_read(screen->context, rows);
    if (!pixels->premultiplied) {
        spg_pixels_unpremultiply(rows, (size_t)pixels->width * pixels->height);
    }
    for (size_t y = pixels->height - 1; y > 0 && pixels->stride > size; y--) {
        memmove(rows + y * pixels->stride, rows + y * size, size);
    }
    return SPG_OK;
}

bool offscreen_may_have_gpu(void) {
    return spg_headless_may_have_gpu();
}

#endif
