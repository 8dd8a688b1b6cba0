#include "context.h"

#include <GLES3/gl3.h>

static spg_headless *headless;
static PFNGLREADPIXELSPROC read_pixels;

spg_headless *context_open(const bench_job *job, spg_gl_target *target) {
    const char *cause = NULL;
    headless = spg_headless_open(NULL, &cause);
    if (!headless || !spg_headless_resize(headless, job->width, job->height, target)) {
        fail("OpenGL", headless ? "the target is too large" : cause);
    }
    read_pixels = (PFNGLREADPIXELSPROC)spg_headless_find(headless, "glReadPixels");
    return headless;
}

void context_finish(void) {
    uint32_t pixel;
    read_pixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
}

void context_read(const bench_job *job, void *pixels) {
    (void)job;
    spg_headless_read(headless, pixels);
}
