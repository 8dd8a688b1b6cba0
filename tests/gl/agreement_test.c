// The GL renderer against the CPU's, on OpenGL ES and on OpenGL core.
#include "gl/context.h"

#include <spangle/io.h>

#include <glob.h>

enum {
    SCENE_WIDTH = 640,
    SCENE_HEIGHT = 360,
    SCENE_AREA = SCENE_WIDTH * SCENE_HEIGHT
};

static spg_color wanted[SCENE_AREA];
static spg_color got[SCENE_AREA];

// The least limits also draw points as quads.
TEST(every_feature_agrees_with_the_cpu) {
    for (sample which = 0; which < SAMPLE_COUNT; which++) {
        const char *name = build_sample(which);
        for (int least = 0; least < 2; least++) {
            spg_gl *gl = open_renderer(least);
            for (uint32_t halves = 2; halves <= 3; halves++) {
                const uint32_t width = WIDTH * halves / 2;
                const uint32_t height = HEIGHT * halves / 2;
                paint_on_cpu(wanted, width, height);
                paint_by(gl, got, width, height);
                assert_alike(got, wanted, (size_t)width * height, name);
            }
            spg_gl_destroy(gl);
        }
    }
}

// One renderer draws them all, so a scene's textures may get the names of the last one's.
static void check_scenes(bool exclusive) {
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/scenes/*.json", 0, NULL, &found), 0);
    assert_int_equal(glob(SOURCE_DIR "/scenes/*/*.json", GLOB_APPEND, NULL, &found), 0);
    spg_gl_desc desc = spg_headless_gl_desc(context);
    desc.exclusive = exclusive;
    spg_gl *gl = NULL;
    spg_gl_target target;
    assert_true(spg_headless_resize(context, SCENE_WIDTH, SCENE_HEIGHT, &target));
    assert_ok(spg_gl_create(stage, &desc, &gl));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_ok(spg_io_load_scene(stage, found.gl_pathv[i], NULL));
        assert_ok(spg_gl_render(gl, &target));
        seek(fmin(spg_stage_describe(stage).duration * 0.4, 5000));
        set_values(spg_target_layer(spg_layer_at(stage, 0)), .alpha = SPREAD(0.5, 1));
        paint_on_cpu(wanted, SCENE_WIDTH, SCENE_HEIGHT);
        assert_ok(spg_gl_render(gl, &target));
        spg_headless_read(context, got);
        assert_alike(got, wanted, SCENE_AREA, found.gl_pathv[i]);
    }
    spg_gl_destroy(gl);
    globfree(&found);
}

TEST(every_scene_agrees_with_the_cpu) {
    check_scenes(false);
}

TEST(so_it_does_with_the_context_to_itself) {
    check_scenes(true);
}

TEST(a_target_may_be_upright_offset_and_drawn_over) {
    build_sample(SAMPLE_STARS);
    spg_gl *gl = open_renderer(false);
    const spg_color page = rgba(10, 90, 200, 255);
    assert_ok(spg_stage_set_background(stage, &(spg_background){page}));
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    spg_gl_target target;
    assert_true(spg_headless_resize(context, WIDTH + 20, HEIGHT + 10, &target));
    assert_ok(spg_stage_set_transform(stage, (double[]){1, 0, 0, 1, 1000, 0}));
    assert_ok(spg_gl_render(gl, &target));
    assert_ok(spg_stage_set_transform(stage, NULL));
    assert_ok(spg_stage_set_background(stage, &(spg_background){0}));
    assert_ok(spg_gl_render(gl, &(spg_gl_target){target.framebuffer, 13, 4, WIDTH, HEIGHT, true}));
    spg_headless_read(context, got);
    spg_color *inner = wanted + AREA;
    for (int i = 0; i < (WIDTH + 20) * (HEIGHT + 10); i++) {
        const int x = i % (WIDTH + 20) - 13;
        const int y = HEIGHT + 3 - i / (WIDTH + 20);
        if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) {
            inner[y * WIDTH + x] = got[i];
        } else {
            assert_int_equal(got[i], page);
        }
    }
    assert_alike(inner, wanted, AREA, "inner");
    spg_gl_destroy(gl);
}

// Over a host's pixels, wide pixels go onto them once for each run of layers with one blend.
TEST(faint_layers_of_every_blend_are_drawn_over_a_host_as_on_the_cpu) {
    static const spg_blend blends[] = {SPG_BLEND_MULTIPLY, SPG_BLEND_NORMAL,  SPG_BLEND_ADD,
                                       SPG_BLEND_ADD,      SPG_BLEND_DENSITY, SPG_BLEND_SCREEN,
                                       SPG_BLEND_MULTIPLY};
    spg_gl *gl = open_renderer(false);
    spg_gl_target target;
    assert_true(spg_headless_resize(context, WIDTH, HEIGHT, &target));
    add_layer(.count = 30, .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), N(40), .alpha = N(0.6),
                                      .color = PICK(0xff8040, 0x40c0ff)});
    assert_ok(spg_gl_render(gl, &target));
    spg_headless_read(context, wanted);
    assert_ok(spg_layer_remove(stage, spg_layer_at(stage, 0)));
    for (size_t i = 0; i < COUNT_OF(blends); i++) {
        add_layer(.style = {(spg_shape)(i % 4), blends[i]}, .count = i == 4 ? 20 : 900,
                  .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), N(20), .alpha = N(0.02),
                             .color = PICK(0x4682b4, 0xff6020)});
    }
    target.over = true;
    assert_ok(spg_gl_render(gl, &target));
    spg_headless_read(context, got);
    paint_with(NULL, &(spg_pixels){wanted, WIDTH, HEIGHT, .premultiplied = true, .over = true});
    assert_alike(got, wanted, AREA, "over");
    spg_gl_destroy(gl);
}

// Each way in which a sprite with clear edges is drawn, across the edges of the target too.
TEST(sprites_with_clear_edges_agree_with_the_cpu) {
    static spg_color texels[32][32];
    for (int i = 0; i < 32 * 32; i++) {
        const int y = i / 32;
        const double inside = fmin(fmax(15 - hypot(i % 32 - 15.5, y - 15.5), 0), 1);
        texels[y][i % 32] = rgba(255, y * 8, 80, 255 * inside);
    }
    const spg_page page = {(const uint8_t *)texels, 32, 32};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1}, &image));
    static const double scales[][2] = {{1, 1}, {0.75, 3}, {0.1, 1}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const spg_target layer =
            add_layer(.image = image, .count = 20,
                      .values = {RANDOM(-10, WIDTH + 10), RANDOM(-10, HEIGHT + 10),
                                 .scale = RANDOM(scales[i][0], scales[i][1]),
                                 .rotation = RANDOM(0, 360)});
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        paint_on_gl(got, WIDTH, HEIGHT);
        // A shrunken sprite's edge is a texel wide on GL, and a pixel wide on the CPU.
        assert_int_equal(count_differing(got, wanted, AREA, scales[i][0] < 0.7 ? 24 : 3), 0);
        assert_in_range(count_differing(got, wanted, AREA, 3), 0, AREA / 100);
        assert_true(count_differing(wanted, (spg_color[AREA]){0}, AREA, 3) > AREA / 20);
        assert_ok(spg_layer_remove(stage, layer.items.layer));
    }
}

// Margins of unequal width, which GL leaves out of its quads, in each way that it draws a sprite.
TEST(sprites_with_clear_margins_agree_with_the_cpu) {
    static spg_color texels[32][64];
    for (int i = 0; i < 9 * 14; i++) {
        texels[3 + i / 9][20 + i % 9] = rgba(255, i * 2, 0, 255);
        texels[16 + i / 14][33 + i % 14] = rgba(0, i * 2, 255, 255);
    }
    const spg_page page = {(const uint8_t *)texels, 64, 32};
    const spg_frame frames[] = {{.width = 32, .height = 32}, {.x = 32, .width = 32, .height = 32}};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1, frames, 2}, &image));
    for (int way = 0; way < 4; way++) {
        const spg_target layer =
            add_layer(.image = image, .count = 40,
                      .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), .frame = PICK(0, 1),
                                 .size = way % 2 ? RANDOM(14, 40) : N(32),
                                 .rotation = RANDOM(0, 360)});
        if (way >= 2) {
            set_values(layer, .scale_x = PICK(-2, 1.5), .scale_y = PICK(-1, 1));
        }
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        paint_on_gl(got, WIDTH, HEIGHT);
        assert_alike(got, wanted, AREA, "margins");
        assert_ok(spg_layer_remove(stage, layer.items.layer));
    }
}

// Up to eight tracks that all items of a large layer run are uniforms.
TEST(shared_tracks_of_a_large_layer_agree_with_the_cpu) {
    const spg_target layer =
        add_layer(.count = 40000,
                  .values = {RANDOM(0, WIDTH * 9), RANDOM(0, HEIGHT * 9), RANDOM(2, 4)});
    spg_gl *gl = open_renderer(false);
    for (int tracks = 1; tracks <= 9; tracks++) {
        animate(layer, RAMP(tracks % 2 ? SPG_X : SPG_Y, 0, -tracks * 9, 700 + tracks * 50),
                .mode = SPG_MODE_ADD, .start = tracks % 3 ? N(0) : RANDOM(-500, 0),
                .loop = SPG_FOREVER);
        advance(130);
        paint_on_cpu(wanted, WIDTH, HEIGHT);
        paint_by(gl, got, WIDTH, HEIGHT);
        assert_alike(got, wanted, AREA, "shared");
    }
    spg_gl_destroy(gl);
}

// More than one batch of spots, with points between the layers that fill it.
TEST(batches_keep_the_order_of_layers) {
    for (uint32_t i = 0; i < 5; i++) {
        add_layer(.style.shape = i % 2 ? SPG_SHAPE_CIRCLE : SPG_SHAPE_SQUARE,
                  .count = i % 2 ? 500 : 32768 + i / 4,
                  .values = {RANDOM(0, WIDTH * (5 - i)), RANDOM(0, HEIGHT * (1 + i)), N(2),
                             .color = N(0x3f6f9f * i % 0xffffff)});
    }
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    paint_on_gl(got, WIDTH, HEIGHT);
    assert_alike(got, wanted, AREA, "batches");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_feature_agrees_with_the_cpu),
        STAGE_TEST(every_scene_agrees_with_the_cpu),
        STAGE_TEST(so_it_does_with_the_context_to_itself),
        STAGE_TEST(a_target_may_be_upright_offset_and_drawn_over),
        STAGE_TEST(faint_layers_of_every_blend_are_drawn_over_a_host_as_on_the_cpu),
        STAGE_TEST(sprites_with_clear_edges_agree_with_the_cpu),
        STAGE_TEST(sprites_with_clear_margins_agree_with_the_cpu),
        STAGE_TEST(shared_tracks_of_a_large_layer_agree_with_the_cpu),
        STAGE_TEST(batches_keep_the_order_of_layers),
    };
    return cmocka_run_group_tests_name("ES 3.0", tests, open_context, close_context) +
           cmocka_run_group_tests_name("3.3 core", tests, open_core_context, close_context);
}
