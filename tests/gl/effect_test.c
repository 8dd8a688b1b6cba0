// A copy of an effect costs the GL renderer a row.
#include "gl/context.h"

static spg_color got[AREA];
static spg_color wanted[AREA];

TEST(copies_add_no_draw_call_or_shader_and_play_with_no_upload) {
    build_sample(SAMPLE_EFFECTS);
    spg_gl *gl = open_renderer(false);
    const spg_frame_stats first = paint_by(gl, got, WIDTH, HEIGHT);
    add_items(spg_target_layer(spg_layer_at(stage, 0)), 9, .x = RANDOM(0, WIDTH), .y = N(50));
    advance(40);
    const spg_frame_stats more = paint_by(gl, got, WIDTH, HEIGHT);
    assert_int_equal(more.draw_calls, first.draw_calls);
    assert_int_equal(more.shaders, first.shaders);
    advance(5);
    assert_int_equal(paint_by(gl, got, WIDTH, HEIGHT).bytes_uploaded, 0);
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    assert_alike(got, wanted, AREA, "effects");
    spg_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(copies_add_no_draw_call_or_shader_and_play_with_no_upload)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
