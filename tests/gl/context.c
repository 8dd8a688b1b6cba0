#include "gl/context.h"

spg_headless *context;

static int open_as(bool core) {
    const char *cause = NULL;
    context = spg_headless_open(&(spg_headless_desc){.core = core}, &cause);
    if (!context) {
        print_error("%s\n", cause);
    }
    return !context;
}

int open_context(__attribute__((unused)) void **state) {
    return open_as(false);
}

int open_core_context(__attribute__((unused)) void **state) {
    return open_as(true);
}

int close_context(__attribute__((unused)) void **state) {
    spg_headless_close(context);
    return 0;
}

spg_gl *open_renderer(bool minimum_limits) {
    spg_gl_desc desc = spg_headless_gl_desc(context);
    desc.minimum_limits = minimum_limits;
    spg_gl *gl = NULL;
    assert_ok(spg_gl_create(stage, &desc, &gl));
    return gl;
}

static spg_gl_function find(const char *name) {
    return spg_headless_find(context, name);
}

// Storage of an unchanged size keeps its pixels, which could pass for the next picture.
static void spoil_target(void) {
    ((void (*)(float, float, float, float))find("glClearColor"))(0.6F, 0.1F, 0.6F, 0.7F);
    ((void (*)(uint32_t))find("glClear"))(0x4000); // GL_COLOR_BUFFER_BIT
}

spg_frame_stats paint_by(spg_gl *gl, spg_color *pixels, uint32_t width, uint32_t height) {
    spg_gl_target target;
    assert_true(spg_headless_resize(context, width, height, &target));
    spoil_target();
    assert_ok(spg_gl_render(gl, &target));
    spg_headless_read(context, pixels);
    assert_int_equal(((uint32_t (*)(void))find("glGetError"))(), 0);
    return spg_gl_stats(gl);
}

void paint_on_gl(spg_color *pixels, uint32_t width, uint32_t height) {
    spg_gl *gl = open_renderer(false);
    paint_by(gl, pixels, width, height);
    spg_gl_destroy(gl);
}
