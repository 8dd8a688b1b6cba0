// Sessions on the GL renderer.
#include "features/session.h"
#include "gl/context.h"

static spg_gl *gl;

static spg_status open_gl(void) {
    const spg_gl_desc desc = spg_headless_gl_desc(context);
    return spg_gl_create(stage, &desc, &gl);
}

static spg_status draw_on_gl(spg_color *pixels) {
    spg_gl_target target;
    assert_true(spg_headless_resize(context, WIDTH, HEIGHT, &target));
    const spg_status status = spg_gl_render(gl, &target);
    spg_headless_read(context, pixels);
    return status;
}

static spg_frame_stats gl_stats(void) {
    return spg_gl_stats(gl);
}

static void close_gl(void) {
    spg_gl_destroy(gl);
}

int main(void) {
    const renderer tested = {open_gl, draw_on_gl, gl_stats, close_gl, .on_gpu = true};
    return run_session_tests(&tested, open_context, close_context);
}
