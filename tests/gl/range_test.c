// Drawing some of the layers, on both renderers.
#include "gl/context.h"

static spg_color whole[AREA];
static spg_color pieces[AREA];

// Squares of red, green and blue, each reaching half over the one before, on grey.
static void build(void) {
    assert_ok(spg_stage_set_background(stage, &(spg_background){rgba(90, 90, 90, 255)}));
    for (int i = 0; i < 3; i++) {
        add_layer(.style.shape = SPG_SHAPE_SQUARE, .count = 1,
                  .values = {.x = N(60 + 20 * i),
                             .y = N(50),
                             .size = N(40),
                             .color = N(0xff0000 >> 8 * i)});
    }
}

static void draw_on_cpu(spg_layer_range layers, bool over) {
    paint_with(NULL, &(spg_pixels){pieces, WIDTH, HEIGHT, .premultiplied = true, .over = over,
                                   .layers = layers});
}

static void draw_on_gl(spg_layer_range layers, bool over) {
    static spg_gl_target target;
    assert_true(over || spg_headless_resize(context, WIDTH, HEIGHT, &target));
    target.layers = layers;
    target.over = over;
    spg_gl *gl = open_renderer(false);
    assert_ok(spg_gl_render(gl, &target));
    spg_headless_read(context, pieces);
    spg_gl_destroy(gl);
}

static void check(void (*draw)(spg_layer_range layers, bool over)) {
    const spg_color *row = pieces + (size_t)50 * WIDTH;
    build();
    paint_on_cpu(whole, WIDTH, HEIGHT);
    draw((spg_layer_range){1, 1}, false);
    assert_int_equal(row[50], 0);
    assert_int_equal(row[90], rgba(0, 255, 0, 255));
    assert_int_equal(row[110], 0);
    draw((spg_layer_range){0, 1}, false);
    assert_int_equal(row[70], rgba(255, 0, 0, 255));
    assert_int_equal(row[90], rgba(90, 90, 90, 255));
    draw((spg_layer_range){1}, true);
    draw((spg_layer_range){3, UINT32_MAX}, true);
    draw((spg_layer_range){UINT32_MAX, 2}, true);
    assert_int_equal(count_differing(pieces, whole, AREA, 0), 0);
}

TEST(the_cpu_draws_a_range_of_layers) {
    check(draw_on_cpu);
}

TEST(so_does_gl) {
    check(draw_on_gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(the_cpu_draws_a_range_of_layers),
                                       STAGE_TEST(so_does_gl)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
