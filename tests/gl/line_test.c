#include "gl/context.h"

// More than one batch of each, with a trail that would straddle two of them.
TEST(many_lines_agree_with_the_cpu_and_upload_nothing) {
    static spg_color wanted[AREA];
    static spg_color got[AREA];
    const spg_target layer =
        add_layer(.style.trail = {300, 0.05}, .count = 4200,
                  .values = {RANDOM(0, WIDTH * 3), RANDOM(0, HEIGHT * 3), N(0)});
    animate(layer, CHANNELS({SPG_X, .to = RANDOM(0, WIDTH)}), .duration = N(9000));
    assert_ok(spg_layer_set_links(
        stage, layer.items.layer,
        &(spg_links_desc){RANDOM(0, 4200), RANDOM(0, 4200), N(0.002), .count = 70001}));
    spg_gl *gl = open_renderer(true);
    paint_by(gl, got, WIDTH, HEIGHT);
    advance(500);
    assert_int_equal(paint_by(gl, got, WIDTH, HEIGHT).bytes_uploaded, 0);
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    assert_alike(got, wanted, AREA, "lines");
    spg_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(many_lines_agree_with_the_cpu_and_upload_nothing)};
    return cmocka_run_group_tests(tests, open_core_context, close_context) +
           run_line_tests(paint_on_gl, open_context, close_context);
}
