// What a renderer must draw, by arithmetic.
#include "core/picture.h"

static painter *paint;
static spg_color pixels[AREA * 9];

static spg_color pixel_at(int x, int y) {
    paint(pixels, WIDTH, HEIGHT);
    return pixels[y * WIDTH + x];
}

// The sum of alpha, and its centre, in pixels of the stage.
typedef struct blot {
    double area, x, y;
} blot;

static blot measure(double ratio) {
    const int width = (int)(WIDTH * ratio);
    const int height = (int)(HEIGHT * ratio);
    paint(pixels, width, height);
    blot sum = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const double alpha = (pixels[y * width + x] >> 24) / 255.0;
            sum = (blot){sum.area + alpha, sum.x + alpha * (x + 0.5), sum.y + alpha * (y + 0.5)};
        }
    }
    return (blot){sum.area / ratio / ratio, sum.x / sum.area / ratio, sum.y / sum.area / ratio};
}

static spg_image add_image(const spg_color *texels, uint32_t width, uint32_t height,
                           const spg_frame *frame) {
    const spg_page page = {(const uint8_t *)texels, width, height};
    spg_image image = {0};
    assert_ok(
        spg_image_create(stage, &(spg_image_desc){NULL, &page, 1, frame, frame != NULL}, &image));
    return image;
}

static double blended(spg_blend blend, double s, double d, double source_alpha) {
    if (blend == SPG_BLEND_NORMAL) {
        return s + d * (1 - source_alpha);
    }
    return blend == SPG_BLEND_ADD ? fmin(1, s + d) : s + d - s * d;
}

TEST(blends_follow_their_formulas) {
    const spg_color white = 0xffffffff;
    const spg_image image = add_image(&white, 1, 1, NULL);
    for (int i = 0; i < 90; i++) {
        const spg_blend blend = (spg_blend)(i % 3);
        const spg_color below = random_below(UINT32_MAX);
        const spg_color above = random_below(UINT32_MAX);
        assert_ok(spg_stage_set_background(stage, &(spg_background){below}));
        const spg_target layer =
            add_layer(.image = i % 5 == 0 ? image : (spg_image){{0}}, .count = 1,
                      .style = {i % 5 == 1 ? SPG_SHAPE_SQUARE : SPG_SHAPE_CIRCLE, blend},
                      .values = {N(20), N(20), N(i % 2 ? 5 : 90), .color = spg_value_color(above)});
        const double source_alpha = (above >> 24) / 255.0;
        const double brightest = fmax(fmax(above & 255, above >> 8 & 255), above >> 16 & 255) / 255;
        const double cover = blend == SPG_BLEND_ADD || blend == SPG_BLEND_SCREEN ? brightest : 1;
        double wanted[4];
        for (int c = 0; c < 4; c++) {
            const double s = (c < 3 ? (above >> c * 8 & 255) / 255.0 : cover) * source_alpha;
            const double d = (c < 3 ? (below >> c * 8 & 255) / 255.0 : 1) * (below >> 24) / 255;
            wanted[c] = 255 * blended(blend, s, d, source_alpha);
        }
        assert_color(pixel_at(20, 20), rgba(wanted[0], wanted[1], wanted[2], wanted[3]), 2);
        assert_ok(spg_layer_remove(stage, layer.items.layer));
    }
}

TEST(alphas_multiply_and_later_items_cover_earlier_ones) {
    const spg_target layer = add_layer(.values = {N(20), N(20), N(10)});
    const spg_target first = add_items(layer, 1, .alpha = N(0.5));
    assert_color(pixel_at(20, 20), rgba(128, 128, 128, 128), 0);
    set_values(first, .alpha = N(1));
    add_items(layer, 1, .color = N(0xff0000));
    assert_color(pixel_at(20, 20), rgba(255, 0, 0, 255), 0);
    assert_ok(spg_items_bring_to_front(stage, first.items));
    assert_color(pixel_at(20, 20), rgba(255, 255, 255, 255), 0);
    add_layer(.count = 1, .values = {N(50), N(20), .alpha = N(0.5), .opacity = N(0.5),
                                     .color = spg_value_color(rgba(0, 255, 0, 204))});
    assert_color(pixel_at(50, 20), rgba(0, 51, 0, 51), 0);
}

TEST(a_white_glow_has_no_dark_fringe_and_colour_never_passes_alpha) {
    for (int blend = SPG_BLEND_NORMAL; blend <= SPG_BLEND_SCREEN; blend++) {
        add_layer(.style = {SPG_SHAPE_GLOW, (spg_blend)blend}, .count = 30,
                  .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), RANDOM(2, 60)});
    }
    assert_true(measure(1).area > 1000);
    for (size_t i = 0; i < AREA; i++) {
        assert_int_equal(pixels[i], (pixels[i] >> 24) * 0x01010101U);
    }
}

TEST(a_shapes_ink_is_its_area_at_any_pixel_ratio) {
    const struct {
        spg_shape shape;
        double area; // as a share of its box; a star's notches lie at 0.45 of its radius
    } shapes[] = {{SPG_SHAPE_CIRCLE, PI / 4},
                  {SPG_SHAPE_SQUARE, 1},
                  {SPG_SHAPE_STAR, 5 * 0.45 * sin(PI / 5) / 4},
                  {SPG_SHAPE_TRIANGLE, 3 * sqrt(3) / 16}};
    const double ratios[] = {1, 1.5, 3};
    for (size_t which = 0; which < COUNT_OF(shapes); which++) {
        const spg_target layer =
            add_layer(.style.shape = shapes[which].shape, .count = 1,
                      .values = {N(90.3), N(50.6), N(30), N(2), N(-1), .rotation = N(25)});
        for (size_t i = 0; i < COUNT_OF(ratios); i++) {
            const blot ink = measure(ratios[i]);
            assert_near(ink.area / (60 * 30 * shapes[which].area), 1, 0.02);
            assert_near(ink.x, 90.3, 0.05);
            assert_near(ink.y, 50.6, 0.05);
        }
        assert_ok(spg_layer_remove(stage, layer.items.layer));
    }
}

TEST(a_glow_fades_from_its_centre_to_nothing_at_its_size) {
    add_layer(.style.shape = SPG_SHAPE_GLOW, .count = 1, .values = {N(100.5), N(50.5), N(80)});
    assert_color(pixel_at(100, 50), rgba(255, 255, 255, 255), 2);
    const spg_color *centre = &pixels[50 * WIDTH + 100];
    for (ptrdiff_t away = 1; away < 50; away++) {
        const uint32_t alpha = centre[away] >> 24;
        assert_in_range(alpha, away <= 30, away < 40 ? centre[away - 1] >> 24 : 0);
        assert_color(centre[-away], centre[away], 1);
        assert_color(centre[away * WIDTH], centre[away], 1);
    }
    assert_in_range(centre[39] >> 24, 0, 2);
}

// The part of a disc that lies on the stage, in thin columns.
static double area_on_stage(double x, double y, double radius) {
    double area = 0;
    for (int i = 0; i < 2000; i++) {
        const double across = radius * ((i + 0.5) / 1000 - 1);
        const double half = sqrt(radius * radius - across * across);
        if (x + across > 0 && x + across < WIDTH) {
            area += fmax(fmin(y + half, HEIGHT) - fmax(y - half, 0), 0) * radius / 1000;
        }
    }
    return area;
}

TEST(a_circle_that_grows_and_leaves_keeps_ink_in_step_with_its_area) {
    const spg_target dot = add_items(add_layer(0), 1, .y = N(50.3));
    double before = 0;
    for (int step = 0; step <= 120; step++) {
        const double size = 0.5 * pow(1000, step / 120.0);
        const double x = WIDTH - 4.1 + size * 0.3;
        set_values(dot, .x = N(x), .size = N(size));
        const double area = measure(1).area;
        assert_near(area / area_on_stage(x, 50.3, size / 2), 1, size < 4 ? 0.15 : 0.03);
        assert_true(area > before); // each circle holds the one before, so there is no step
        before = area;
    }
}

// Over 65,536 items, so past what 16 bits count, be it vertices or items. Each adds a fifth.
TEST(each_of_many_items_is_drawn_exactly_once) {
    static float x[AREA * 4];
    static float y[AREA * 4];
    for (size_t i = 0; i < COUNT_OF(x); i++) {
        const size_t row = i % AREA / WIDTH;
        x[i] = (float)(i % WIDTH) + 0.5F;
        y[i] = (float)row + 0.5F;
    }
    add_layer(.style = {SPG_SHAPE_SQUARE, SPG_BLEND_ADD},
              .values = {spg_value_floats(x, COUNT_OF(x)), spg_value_floats(y, COUNT_OF(y)), N(1),
                         .alpha = N(0.2)});
    paint(pixels, WIDTH, HEIGHT);
    for (size_t i = 0; i < AREA; i++) {
        assert_color(pixels[i], rgba(204, 204, 204, 204), 4);
    }
}

TEST(a_loop_is_drawn_alike_on_day_30) {
    animate(add_items(add_layer(0), 1, .y = N(50), .size = N(10)), RAMP(SPG_X, 30, 170, 700),
            .loop = SPG_FOREVER);
    for (int step = 0; step < 20; step++) {
        const double time = step < 10 ? step * 0.5 : step * 35;
        seek(ceil(30 * DAY / 700) * 700 + time);
        assert_near(measure(1).x, 30 + time * 0.2, 0.04);
    }
}

TEST(coordinates_near_ten_million_are_drawn_without_jitter) {
    const spg_target layer = add_layer(.style.view = {1e7, 1e7, 1e7 + 10, 1e7 + 10}, .count = 1,
                                       .values = {.y = N(1e7 + 5.55), .size = N(10)});
    animate(layer, RAMP(SPG_X, 1e7 + 4, 1e7 + 5, 20));
    for (int time = 0; time <= 20; time++) {
        seek(time);
        const blot ink = measure(1);
        assert_near(ink.x, 80 + time, 0.02);
        assert_near(ink.y, 55.5, 0.02);
    }
}

TEST(a_sprite_is_its_texels_times_its_tint_turned_about_its_anchor) {
    const spg_color texels[] = {rgba(255, 100, 50, 255), rgba(0, 200, 255, 128)};
    add_layer(.image = add_image(texels, 2, 1, NULL), .count = 1,
              .style = {.filter = SPG_FILTER_NEAREST, .has_anchor = true},
              .values = {N(50), N(20), N(20), .rotation = N(90), .color = N(0xff8000)});
    assert_color(pixel_at(45, 25), rgba(255, 50, 0, 255), 1);
    assert_color(pixel_at(45, 35), rgba(0, 50, 0, 128), 1);
    assert_near(measure(1).area, 150, 1);
}

TEST(a_frame_shows_nothing_of_its_neighbours_at_any_size) {
    static spg_color texels[48][48];
    for (int i = 0; i < 48 * 48; i++) {
        const bool inside = i / 48 >= 13 && i / 48 < 30 && i % 48 >= 15 && i % 48 < 34;
        texels[i / 48][i % 48] = inside ? rgba(0, 255, 0, 255) : rgba(255, 0, 255, 255);
    }
    add_layer(.image = add_image(texels[0], 48, 48,
                                 &(spg_frame){.x = 15, .y = 13, .width = 19, .height = 17}),
              .count = 60,
              .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), PICK(1, 2.5, 7, 13, 19, 70),
                         .rotation = RANDOM(0, 360)});
    assert_true(measure(1).area > 1000);
    for (size_t i = 0; i < AREA; i++) {
        assert_int_equal(pixels[i], (pixels[i] >> 24) * 0x01000100U);
    }
}

TEST(a_shrunken_sprite_does_not_shimmer) {
    static spg_color texels[128 * 128];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = (i / 256 + i / 2) % 2 ? 0xffffffff : 0xff000000;
    }
    const spg_target layer = add_layer(.image = add_image(texels, 128, 128, NULL), .count = 1,
                                       .values = {.y = N(50), .scale = N(0.125)});
    for (int step = 0; step < 10; step++) {
        set_values(layer, .x = N(50 + step * 0.1));
        assert_color(pixel_at(50, 50), rgba(127.5, 127.5, 127.5, 255), 2);
    }
}

TEST(a_background_image_is_placed_as_css_places_it) {
    const spg_color white = 0xffffffff;
    spg_background background = {0, add_image(&white, 1, 1, NULL), SPG_FIT_CONTAIN, .x = {-4, 1}};
    assert_ok(spg_stage_set_background(stage, &background));
    assert_near(measure(1).x, 146, 0.01);
    assert_near(measure(1).area, HEIGHT * HEIGHT, 1);
    background.fit = SPG_FIT_COVER;
    assert_ok(spg_stage_set_background(stage, &background));
    assert_near(measure(1).area, (WIDTH - 4) * HEIGHT, 1);
}

// Takes a pixel back through the matrix and the item's turn, to where it lies in the item's box.
static spg_point place_in_item(const double *m, int x, int y, double degrees) {
    const double across = x + 0.5 - m[4];
    const double down = y + 0.5 - m[5];
    const double size = m[0] * m[3] - m[1] * m[2];
    const double u = (m[3] * across - m[2] * down) / size - 5;
    const double v = (m[0] * down - m[1] * across) / size - 3;
    const double turn = degrees * PI / 180;
    return (spg_point){(u * cos(turn) + v * sin(turn)) / 40 + 0.25,
                       (v * cos(turn) - u * sin(turn)) / 40 + 0.5};
}

// Kind 0 is a disc, 1 a square, and 2 a sprite that is red in its top left quarter alone.
static void check_transformed(const double *matrix, int kind, double degrees) {
    paint(pixels, WIDTH, HEIGHT);
    int inked = 0;
    for (int i = 0; i < AREA; i++) {
        const spg_point at = place_in_item(matrix, i % WIDTH, i / WIDTH, degrees);
        const spg_point off = {fabs(at.x - 0.5), fabs(at.y - 0.5)};
        const double outside = (kind ? fmax(off.x, off.y) : hypot(off.x, off.y)) - 0.5;
        const bool red = kind == 2 && at.x < 0.5 && at.y < 0.5;
        spg_items picked;
        if (fabs(outside) > 0.05 && (kind != 2 || fmin(off.x, off.y) > 0.05)) {
            assert_color(pixels[i], outside > 0 ? 0 : red ? 0xff0000ff : 0xffffffff, 2);
            assert_ok(
                i % 7 ? SPG_OK
                      : spg_stage_pick(stage,
                                       (spg_point){i % WIDTH + 0.5, floor((double)i / WIDTH) + 0.5},
                                       &picked));
            assert_true(i % 7 || picked.count == (outside < 0));
            inked += outside < 0;
        }
    }
    assert_true(inked > 500);
}

TEST(a_transform_mirrors_stretches_and_skews_items_as_css_does) {
    static const double matrices[][6] = {{-1, 0, 0, 1, 100, 50},
                                         {1, 0, 0, -1, 100, 50},
                                         {2, 0, 0, 0.75, 80, 50},
                                         {1, 0.3, 0.8, -1, 90, 45},
                                         {0, 1, 1, 0, 3, 40}};
    static spg_color texels[40 * 40];
    for (int i = 0; i < 40 * 40; i++) {
        texels[i] = i % 40 < 20 && i / 40 < 20 ? 0xff0000ff : 0xffffffff;
    }
    const spg_image image = add_image(texels, 40, 40, NULL);
    for (int i = 0; i < 6; i++) {
        const int kind = i % 3;
        const double degrees = i < 3 ? 0 : 35;
        const spg_target layer =
            add_layer(.image = kind == 2 ? image : (spg_image){{0}}, .count = 1,
                      .style = {kind ? SPG_SHAPE_SQUARE : SPG_SHAPE_CIRCLE, .has_anchor = true,
                                .anchor = {0.25, 0.5}},
                      .values = {N(5), N(3), N(40), .rotation = N(degrees)});
        for (size_t m = 0; m < COUNT_OF(matrices); m++) {
            assert_ok(spg_stage_set_transform(stage, matrices[m]));
            check_transformed(matrices[m], kind, degrees);
        }
        assert_ok(spg_layer_remove(stage, layer.items.layer));
    }
}

// A day of timestamps, zoomed ten million times.
TEST(doubles_are_drawn_in_place_under_tweens_values_that_are_set_and_gaps) {
    const double x = 1.7e12 + 65535.7;
    const double pixel = 8.64 / WIDTH;
    const spg_target layer = add_layer(.style.view = {x, 0, x + 8.64, HEIGHT},
                                       .values = {EACH(x + 20 * pixel, NAN), N(50), N(8)});
    assert_near(measure(1).x, 20, 0.1);
    animate(layer, CHANNELS({SPG_X, .to = EACH(x + 120.4 * pixel, NAN)}), .duration = N(100));
    advance(50);
    assert_near(measure(1).x, 70.2, 0.2);
    advance(50);
    assert_near(measure(1).x, 120.4, 0.1);
    set_values(item_of(layer, 0), .x = N(x + 33.3 * pixel));
    assert_near(measure(1).x, 33.3, 0.1);
    spg_value sizes = EACH(NAN, 8);
    sizes.has_gaps = true;
    set_values(layer, .x = EACH(x + 10 * pixel, x + 150 * pixel), .size = sizes);
    assert_near(measure(1).x, 150, 0.1);
}

int run_ink_tests(painter *tested, CMFixtureFunction before, CMFixtureFunction after) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(blends_follow_their_formulas),
        STAGE_TEST(alphas_multiply_and_later_items_cover_earlier_ones),
        STAGE_TEST(a_white_glow_has_no_dark_fringe_and_colour_never_passes_alpha),
        STAGE_TEST(a_shapes_ink_is_its_area_at_any_pixel_ratio),
        STAGE_TEST(a_glow_fades_from_its_centre_to_nothing_at_its_size),
        STAGE_TEST(a_circle_that_grows_and_leaves_keeps_ink_in_step_with_its_area),
        STAGE_TEST(each_of_many_items_is_drawn_exactly_once),
        STAGE_TEST(a_loop_is_drawn_alike_on_day_30),
        STAGE_TEST(coordinates_near_ten_million_are_drawn_without_jitter),
        STAGE_TEST(a_sprite_is_its_texels_times_its_tint_turned_about_its_anchor),
        STAGE_TEST(a_frame_shows_nothing_of_its_neighbours_at_any_size),
        STAGE_TEST(a_shrunken_sprite_does_not_shimmer),
        STAGE_TEST(a_background_image_is_placed_as_css_places_it),
        STAGE_TEST(a_transform_mirrors_stretches_and_skews_items_as_css_does),
        STAGE_TEST(doubles_are_drawn_in_place_under_tweens_values_that_are_set_and_gaps),
    };
    paint = tested;
    return cmocka_run_group_tests(tests, before, after);
}
