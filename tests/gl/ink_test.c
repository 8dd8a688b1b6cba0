#include "gl/context.h"

static void paint_within_least_limits(spg_color *pixels, uint32_t width, uint32_t height) {
    spg_gl *gl = open_renderer(true);
    paint_by(gl, pixels, width, height);
    spg_gl_destroy(gl);
}

int main(void) {
    return run_ink_tests(paint_on_gl, open_context, close_context) +
           run_ink_tests(paint_within_least_limits, open_context, close_context);
}
