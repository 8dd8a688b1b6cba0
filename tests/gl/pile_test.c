// Piles on a GPU that blends floats, on one that blends only half floats, and on one with neither.
#include "gl/context.h"

#include <string.h>

static const char *hidden; // extensions with this in their names

static const char *get_extension(uint32_t name, uint32_t index) {
    const spg_gl_function real = spg_headless_find(context, "glGetStringi");
    const char *extension = ((const char *(*)(uint32_t, uint32_t))real)(name, index);
    return hidden && strstr(extension, hidden) ? "" : extension;
}

static spg_gl_function load(const char *name) {
    return strcmp(name, "glGetStringi") == 0 ? (spg_gl_function)get_extension
                                             : spg_headless_find(context, name);
}

static void paint(spg_color *pixels, uint32_t width, uint32_t height) {
    spg_gl *gl = NULL;
    assert_ok(spg_gl_create(stage, &(spg_gl_desc){SPG_GL_LOADER(load)}, &gl));
    paint_by(gl, pixels, width, height);
    spg_gl_destroy(gl);
}

// Where only a share of faint lines can be drawn, those of a chain must not all have the same luck.
TEST(faint_links_between_consecutive_items_leave_their_ink_on_average) {
    enum {
        LINKS = 20000
    };
    static spg_color pixels[AREA];
    const double width = 0.004;
    const spg_target layer =
        add_layer(.count = LINKS + 1, .values = {RANDOM(10, WIDTH - 10), SPREAD(10, 90), N(0)});
    assert_ok(spg_layer_set_links(
        stage, layer.items.layer,
        &(spg_links_desc){SPREAD(0, LINKS - 1), SPREAD(1, LINKS), N(width), .count = LINKS}));
    hidden = "float_blend";
    paint(pixels, WIDTH, HEIGHT);
    double sum = 0;
    for (int y = 15; y < 85; y++) {
        sum += (pixels[y * WIDTH + WIDTH / 2] >> 24) / 255.0;
    }
    // Half of the links cross the middle, and they are spread over 80 rows.
    assert_near(sum / 70, 1 - exp(-width * LINKS / 2 / 80), 0.03);
}

static int run_without(const char *name, const char *extensions, pile_bounds bounds) {
    hidden = extensions;
    return run_pile_tests(name, paint, bounds, open_context, close_context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(faint_links_between_consecutive_items_leave_their_ink_on_average)};
    return cmocka_run_group_tests(tests, open_context, close_context) +
           run_without("floats", NULL, RIGHT_INK) +
           run_pile_tests("3.3 core", paint_on_gl, RIGHT_INK, open_core_context, close_context) +
           run_without("half floats", "float_blend", (pile_bounds){9, 20, 10, 4}) +
           run_without("bytes", "float", (pile_bounds){18, 24, 10, 4});
}
