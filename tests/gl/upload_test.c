// What the GL renderer sends to the GPU: all that changed, and little else.
#include "core/model.h"
#include "gl/context.h"

#include <stdlib.h>
#include <string.h>

static spg_color wanted[AREA];
static spg_color got[AREA];

static spg_frame_stats paint(spg_gl *gl) {
    return paint_by(gl, got, WIDTH, HEIGHT);
}

static void assert_matches_a_fresh_renderer(spg_gl *gl) {
    paint(gl);
    paint_on_gl(wanted, WIDTH, HEIGHT);
    assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
}

TEST(a_long_lived_renderer_follows_the_models_edits) {
    spg_gl *gl = open_renderer(false);
    model_begin(0, false);
    for (int step = 0; step < 900; step++) {
        model_step();
        if (step > 100) { // by now the layer has all its features, and needs no other shader
            paint(gl);
        }
        if (step > 100 && step % 40 == 0) {
            assert_matches_a_fresh_renderer(gl);
        }
    }
    spg_gl_destroy(gl);
}

TEST(a_long_lived_renderer_follows_any_calls) {
    spg_gl *gl = open_renderer(false);
    caller c = open_caller(false);
    for (int step = 1; step <= 240; step++) {
        (void)make_call(&c);
        if (step % 10 == 0) {
            paint(gl);
        }
        if (step % 40 == 0) {
            assert_matches_a_fresh_renderer(gl);
        }
    }
    spg_gl_destroy(gl);
}

static void add_star(spg_target layer, double phase) {
    animate(
        add_items(layer, 1, .x = RANDOM(0, WIDTH), .y = RANDOM(0, HEIGHT), .size = RANDOM(2, 7)),
        CHANNELS(KEYS(SPG_ALPHA, {500, N(1)}, {1000 + phase, N(0)}, {1500, N(1)})),
        .duration = N(2000), .loop = SPG_FOREVER);
}

TEST(separately_animated_stars_take_one_shader_and_few_draw_calls) {
    spg_gl *gl = open_renderer(false);
    const spg_target layer = add_layer(0);
    add_star(layer, 0);
    const uint32_t shaders = paint(gl).shaders;
    for (int i = 1; i < 100000; i++) {
        add_star(layer, i % 2 * i * 0.001);
        advance(0.125);
        if (i < 4) {
            paint(gl);
        }
    }
    const spg_frame_stats full = paint(gl);
    assert_int_equal(full.shaders, shaders);
    assert_in_range(full.draw_calls, 1, 4);
    spg_gl_destroy(gl);
}

TEST(an_unedited_frame_uploads_no_items_and_allocates_nothing) {
    for (sample which = 0; which < SAMPLE_COUNT; which++) {
        // The CPU finds the links of the one, and follows the source of the other.
        if (which == SAMPLE_NEIGHBOURS || which == SAMPLE_SOURCES) {
            continue;
        }
        build_sample(which);
        const bool has_composition = which == SAMPLE_KEYS;
        spg_gl *gl = open_renderer(false);
        assert_true(paint(gl).bytes_uploaded > 0);
        heap.calls = 0;
        advance(16);
        // The clocks of the stage and of one composition.
        const size_t clocks = has_composition ? 64 : 0;
        assert_in_range(paint(gl).bytes_uploaded, 0, clocks);
        assert_int_equal(heap.calls, 0);
        spg_gl_destroy(gl);
    }
}

// A second of one source is 1,000 rows of 32 bytes. A frame sends the block of their header, and
// the one or two that its own 16 rows lie in.
TEST(a_source_uploads_only_its_latest_steps_however_many_items_it_has) {
    const spg_target ship = add_layer(.count = 1, .values = {N(0), N(50)});
    animate(ship, TO(SPG_X, WIDTH), .duration = N(9000));
    animate(add_layer(.count = 20000, .values.size = N(1)), .source = {ship},
            .launch = {RANDOM(0, 360), N(30)}, .duration = N(900), .delay = SPREAD(0, 900),
            .loop = SPG_FOREVER, .transient = true);
    spg_gl *gl = open_renderer(false);
    advance(2000.5);
    paint(gl);
    assert_int_equal(paint(gl).bytes_uploaded, 0);
    heap.calls = 0;
    size_t bytes = 0;
    for (int frame = 0; frame < 8; frame++) {
        advance(16);
        bytes += paint(gl).bytes_uploaded;
    }
    assert_in_range(bytes, 8 * 16 * 32, (8 * 2 + 3) * 2048);
    assert_int_equal(heap.calls, 0);
    spg_gl_destroy(gl);
}

// The first edit of a kind may store a new column, so the cost is counted from the second.
TEST(an_edit_among_a_million_items_uploads_little) {
    const spg_target layer =
        add_layer(.count = 1000000, .values = {RANDOM(1e3, 1e4), RANDOM(0, 99), RANDOM(2, 7)});
    spg_gl *gl = open_renderer(false);
    for (uint32_t round = 0; round < 2; round++) {
        const spg_target item = item_of(layer, 500000 + round * 77777);
        set_values(item, .x = N(20 + round * 20), .y = N(20), .size = N(9), .color = N(0x00ff00));
        animate(item, TO(SPG_ALPHA, 0));
        assert_ok(spg_items_bring_to_front(stage, item.items));
        assert_ok(spg_items_remove(stage, item_of(layer, round * 9999)));
        add_items(layer, 1, 0);
        const size_t bytes = paint(gl).bytes_uploaded;
        assert_true(round == 0 || bytes <= 65536);
        assert_color(got[20 * WIDTH + 20 + round * 20], rgba(0, 255, 0, 255), 0);
    }
    spg_gl_destroy(gl);
}

TEST(two_renderers_follow_one_stage_and_give_back_what_is_removed) {
    spg_gl *renderers[] = {open_renderer(false), open_renderer(true)};
    const spg_target layer = add_layer(.count = 50000, .values = {RANDOM(300, 400), N(20), N(9)});
    const size_t held = paint(renderers[0]).bytes_held;
    for (int i = 0; i < 4; i++) {
        set_values(item_of(layer, (uint32_t)i * 9000), .x = N(20 + i * 20));
        paint(renderers[i % 2]);
        for (int shown = 0; shown <= i; shown++) {
            assert_int_equal(got[20 * WIDTH + 20 + shown * 20], 0xffffffff);
        }
    }
    assert_ok(spg_layer_remove(stage, layer.items.layer));
    assert_true(paint(renderers[0]).bytes_held <= held - 50000 * sizeof(float));
    spg_gl_destroy(renderers[0]);
    spg_gl_destroy(renderers[1]);
}

TEST(each_allocation_of_a_render_may_fail) {
    build_sample(SAMPLE_BACKGROUND);
    paint_on_gl(wanted, WIDTH, HEIGHT);
    const spg_gl_desc desc = spg_headless_gl_desc(context);
    spg_gl_target target;
    assert_true(spg_headless_resize(context, WIDTH, HEIGHT, &target));
    long fatal = 1;
    for (; heap.countdown <= 0; fatal++) {
        heap.countdown = fatal;
        spg_gl *gl = NULL;
        spg_status status = spg_gl_create(stage, &desc, &gl);
        status = gl ? spg_gl_render(gl, &target) : status;
        assert_int_equal(status, heap.countdown > 0 ? SPG_OK : SPG_ERROR_MEMORY);
        if (gl) {
            paint(gl);
            assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
        }
        spg_gl_destroy(gl);
    }
    assert_true(fatal > 5);
}

// Its left half is red and its right half blue, and a second frame beside it is green.
TEST(an_image_past_the_gpus_limit_is_shrunk) {
    enum {
        SIDE = 2048
    };
    static const spg_color colors[] = {0xff0000ff, 0xffff0000, 0xff00ff00};
    static spg_color texels[SIDE][SIDE + 8];
    for (int i = 0; i < SIDE * (SIDE + 8); i++) {
        const int x = i % (SIDE + 8);
        texels[i / (SIDE + 8)][x] = colors[x / (SIDE / 2)];
    }
    const spg_frame frames[] = {{.width = SIDE, .height = SIDE},
                                {.x = SIDE, .width = 8, .height = 8}};
    const spg_page page = {(const uint8_t *)texels, SIDE + 8, SIDE};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1, frames, 2}, &image));
    const spg_target layer = add_layer(.image = image, .count = 1, .values = {N(100), N(50)});
    add_items(layer, 1, .x = N(20), .y = N(20), .frame = N(1));
    spg_gl *gl = open_renderer(true);
    paint(gl);
    for (int i = 0; i < AREA; i++) {
        const int x = i % WIDTH;
        const bool green = abs(2 * x - 39) < 8 && abs(i / WIDTH * 2 - 39) < 8;
        if (abs(2 * x - 199) > 4) {
            assert_color(got[i], colors[green ? 2 : x / 100], 0);
        }
    }
    spg_gl_destroy(gl);
}

static bool linked;

static void get_program(uint32_t program, uint32_t name, int32_t *value) {
    const bool asks_if_done = name == 0x91b1; // GL_COMPLETION_STATUS_KHR
    assert_true(linked || asks_if_done);      // anything else would wait
    *value = linked;
    if (!asks_if_done) {
        ((void (*)(uint32_t, uint32_t, int32_t *))spg_headless_find(context, "glGetProgramiv"))(
            program, name, value);
    }
}

static spg_gl_function load_slow_driver(const char *name) {
    return strcmp(name, "glGetProgramiv") == 0 ? (spg_gl_function)get_program
                                               : spg_headless_find(context, name);
}

TEST(a_frame_that_is_only_tried_waits_for_no_shader) {
    add_layer(.count = 1, .values = {N(20), N(20), N(9)});
    spg_gl *gl = NULL;
    spg_gl_target target;
    assert_ok(spg_gl_create(stage, &(spg_gl_desc){SPG_GL_LOADER(load_slow_driver)}, &gl));
    assert_true(spg_headless_resize(context, WIDTH, HEIGHT, &target));
    for (int i = 0; i < 3; i++) {
        linked = i == 2;
        bool drawn = !linked;
        assert_ok(spg_gl_try_render(gl, &target, &drawn));
        assert_int_equal(drawn, linked);
        assert_int_equal(spg_gl_stats(gl).draw_calls, linked);
    }
    spg_headless_read(context, got);
    assert_int_equal(got[20 * WIDTH + 20], 0xffffffff);
    spg_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_long_lived_renderer_follows_the_models_edits),
        STAGE_TEST(a_long_lived_renderer_follows_any_calls),
        STAGE_TEST(separately_animated_stars_take_one_shader_and_few_draw_calls),
        STAGE_TEST(an_unedited_frame_uploads_no_items_and_allocates_nothing),
        STAGE_TEST(a_source_uploads_only_its_latest_steps_however_many_items_it_has),
        STAGE_TEST(an_edit_among_a_million_items_uploads_little),
        STAGE_TEST(two_renderers_follow_one_stage_and_give_back_what_is_removed),
        STAGE_TEST(each_allocation_of_a_render_may_fail),
        STAGE_TEST(an_image_past_the_gpus_limit_is_shrunk),
        STAGE_TEST(a_frame_that_is_only_tried_waits_for_no_shader),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
