// Formulas, paths and headings on GL: the CPU's picture, with no needless compile or upload.
#include "gl/context.h"

#include <stdio.h>

static spg_color wanted[AREA];
static spg_color got[AREA];

static void assert_agrees(spg_gl *gl, const char *name) {
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    paint_by(gl, got, WIDTH, HEIGHT);
    assert_alike(got, wanted, AREA, name);
    assert_true(count_differing(wanted, (spg_color[AREA]){0}, AREA, 3) > AREA / 100);
}

static spg_target add_darts(spg_layer_style style) {
    return add_layer(.count = 30, .style = style,
                     .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), N(5), .scale_x = N(2)});
}

TEST(every_kind_of_motion_heads_and_stretches_as_on_the_cpu) {
    const spg_layer_style turning = {.orient = SPG_ORIENT_MOTION};
    animate(add_darts(turning), .path = "M0 0 q40 -60 50 0 a20 10 30 1 1 -30 10",
            .mode = SPG_MODE_ADD, .ease = {"sine-in-out"}, .delay = RANDOM(0, 500),
            .duration = RANDOM(300, 1200));
    animate(add_darts((spg_layer_style){SPG_SHAPE_SQUARE, .stretch = 80}), TO(SPG_X, 100),
            .arc = RANDOM(-0.5, 0.5), .duration = N(900));
    animate(
        add_darts((spg_layer_style){SPG_SHAPE_GLOW, .orient = SPG_ORIENT_MOTION, .stretch = 120}),
        .launch = {RANDOM(0, 360), N(90), N(200)}, .duration = RANDOM(200, 700),
        .loop = SPG_FOREVER, .fresh = true);
    animate(add_darts(turning),
            CHANNELS(FORMULA(SPG_X, "x + r * loopCurlX(i, 0, u) + pointerX * pointerStrength"),
                     FORMULA(SPG_Y, "y + r * loopCurlY(i, 0, u) * random(1)"),
                     FORMULA(SPG_COLOR, "0.5 + noise(x / 50, cycle) / 2", .range_count = 2,
                             .colors = (spg_color[]){0xff0080ff, 0xffff8000})),
            LETS({"r", RANDOM(20, 40)}), .loop = SPG_FOREVER, .fresh = true);
    set_values(spg_target_pointer(), .x = N(14), .strength = N(0.5));
    spg_gl *gl = open_renderer(false);
    for (int time = 0; time < 2500; time += 350) {
        seek(time);
        assert_agrees(gl, "motion");
    }
    spg_gl_destroy(gl);
}

// All but 30 of its items lie off the stage.
static spg_track add_ring(uint32_t count, const char *name, double centre) {
    char x[64];
    (void)snprintf(x, sizeof x, "%g + %s * cos(tau * i / 30)", centre, name);
    char y[64];
    (void)snprintf(y, sizeof y, "(i < 30 ? 50 : 500) + %s * sin(tau * i / 30)", name);
    return animate(add_layer(.count = count), CHANNELS(FORMULA(SPG_X, x), FORMULA(SPG_Y, y)),
                   LETS({name, N(20)}));
}

TEST(constants_and_equal_formulas_need_no_new_program) {
    const spg_track ring = add_ring(20000, "r", 60);
    spg_gl *gl = open_renderer(false);
    assert_agrees(gl, "ring");
    const uint32_t programs = spg_gl_stats(gl).shaders;
    for (int radius = 30; radius < 33; radius++) {
        assert_ok(spg_track_set(stage, ring, &(spg_let){"r", N(radius)}, 1));
        assert_agrees(gl, "changed ring");
        assert_in_range(spg_gl_stats(gl).bytes_uploaded, 1, 2048);
    }
    add_ring(5000, "radius", 140);
    assert_agrees(gl, "two rings");
    assert_int_equal(spg_gl_stats(gl).shaders, programs);
    spg_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_kind_of_motion_heads_and_stretches_as_on_the_cpu),
        STAGE_TEST(constants_and_equal_formulas_need_no_new_program),
    };
    return cmocka_run_group_tests_name("ES 3.0", tests, open_context, close_context) +
           cmocka_run_group_tests_name("3.3 core", tests, open_core_context, close_context);
}
