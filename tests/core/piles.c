// What a renderer must make of many items on one pixel, against the same blending in doubles.
#include "core/picture.h"

#include <stdio.h>

static painter *paint;
static pile_bounds bounds;
static spg_color pixels[AREA];

typedef struct exact {
    double channels[4]; // premultiplied, from 0 to 1
} exact;

static exact exact_color(spg_color color, double alpha) {
    exact result;
    for (int c = 0; c < 4; c++) {
        result.channels[c] = (c < 3 ? (color >> c * 8 & 255) / 255.0 : 1) * alpha;
    }
    return result;
}

// The formulas of layer.h.
static exact pile_up(exact below, spg_blend blend, exact source, int count) {
    double *s = source.channels;
    double *d = below.channels;
    if (blend == SPG_BLEND_ADD || blend == SPG_BLEND_SCREEN) {
        s[3] = fmax(fmax(s[0], s[1]), s[2]);
    }
    for (int i = 0; i < count * 4; i++) {
        const int c = i % 4; // alpha comes last, so the others see it as it was
        const double results[] = {s[c] + d[c] * (1 - s[3]), fmin(s[c] + d[c], 1),
                                  s[c] + d[c] - s[c] * d[c],
                                  s[c] * d[c] + s[c] * (1 - d[3]) + d[c] * (1 - s[3])};
        d[c] = results[blend];
    }
    return below;
}

static void assert_pixel(int x, int y, exact wanted, double bound, const char *what) {
    for (int c = 0; c < 4; c++) {
        const int got = (int)(pixels[y * WIDTH + x] >> c * 8 & 255);
        if (fabs(got - wanted.channels[c] * 255) > bound) {
            fail_msg("%s: channel %d at %d, %d is %d, not %.1f", what, c, x, y, got,
                     wanted.channels[c] * 255);
        }
    }
}

static spg_image add_white(void) {
    static const spg_color white[] = {0xffffffff};
    const spg_page page = {(const uint8_t *)white, 1, 1};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1}, &image));
    return image;
}

TEST(piles_have_the_colour_of_blending_in_doubles) {
    static const double alphas[] = {0.002, 0.005, 0.02, 0.1, 0.3};
    static const int counts[] = {5, 100, 700, 4000};
    static const spg_color backgrounds[] = {0xffffffff, 0xff000000, 0, 0x80c02060};
    static const spg_color colors[] = {0xffb48246, 0xff2060ff, 0xff01fe03};
    const spg_image white = add_white();
    for (spg_blend blend = SPG_BLEND_NORMAL; blend <= SPG_BLEND_MULTIPLY; blend++) {
        for (size_t which = 0; which < COUNT_OF(backgrounds) * 3; which++) {
            const spg_color background = backgrounds[which / 3];
            const spg_color color = colors[(which + which / 3) % 3];
            assert_ok(spg_stage_set_background(stage, &(spg_background){background}));
            const spg_target layer =
                add_layer(.image = which % 3 == 2 ? white : (spg_image){{0}},
                          .style = {which % 3 ? SPG_SHAPE_SQUARE : SPG_SHAPE_CIRCLE, blend},
                          .values = {.size = N(which % 2 ? 3 : 4),
                                     .color = spg_value_color(color)});
            for (int i = 0; i < 20; i++) {
                add_items(layer, (uint32_t)counts[i % 4], .x = N(5.5 + 9 * i), .y = N(20.5),
                          .alpha = N(alphas[i / 4]));
            }
            paint(pixels, WIDTH, HEIGHT);
            for (int i = 0; i < 20; i++) {
                const exact wanted =
                    pile_up(exact_color(background, (background >> 24) / 255.0), blend,
                            exact_color(color, alphas[i / 4]), counts[i % 4]);
                char what[64];
                (void)snprintf(what, sizeof what, "blend %d, case %zu", blend, which);
                if (blend == SPG_BLEND_NORMAL || counts[i % 4] * alphas[i / 4] <= bounds.depth) {
                    assert_pixel(5 + 9 * i, 20, wanted,
                                 blend == SPG_BLEND_NORMAL ? bounds.pile : bounds.other_blends,
                                 what);
                }
            }
            assert_ok(spg_layer_remove(stage, layer.items.layer));
        }
    }
}

TEST(it_does_not_matter_how_the_items_came_to_be_faint) {
    static const char *const ways[] = {"alpha", "colour", "opacity", "track",
                                       "size",  "zoom",   "set"};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        reopen_stage();
        assert_ok(spg_stage_set_background(stage, &(spg_background){0xffffffff}));
        const double alpha = 2 / 255.0;
        const spg_target layer =
            add_layer(.style.shape = SPG_SHAPE_SQUARE, .count = 3000,
                      .values = {N(100.5), N(50.5), N(way == 4 ? sqrt(alpha) : 1),
                                 .alpha = N(way == 0 ? alpha : 1),
                                 .opacity = N(way == 2 ? alpha : 1),
                                 .color = spg_value_color(rgba(70, 130, 180, way == 1 ? 2 : 255))});
        if (way == 3) {
            animate(layer, RAMP(SPG_ALPHA, 1, 0, 255));
            seek(253);
        } else if (way == 5) {
            const double scale = sqrt(alpha);
            assert_ok(spg_stage_set_transform(
                stage, (double[]){scale, 0, 0, scale, 100.5 * (1 - scale), 50.5 * (1 - scale)}));
        } else if (way == 6) {
            set_values(layer, .alpha = RANDOM(alpha, alpha * 1.01));
        }
        paint(pixels, WIDTH, HEIGHT);
        assert_pixel(100, 50, exact_color(rgba(70, 130, 180, 255), 1), bounds.pile, ways[way]);
    }
}

TEST(a_fade_has_no_step) {
    assert_ok(spg_stage_set_background(stage, &(spg_background){0xffffffff}));
    const spg_target layer =
        add_layer(.count = 200, .values = {N(20), N(20), N(9), .color = N(0x4682b4)});
    for (int step = 0; step < 18; step++) {
        const double opacity = pow(0.7, step);
        set_values(layer, .opacity = N(opacity));
        paint(pixels, WIDTH, HEIGHT);
        const exact source = exact_color(rgba(70, 130, 180, 255), opacity);
        assert_pixel(20, 20, pile_up(exact_color(0xffffffff, 1), SPG_BLEND_NORMAL, source, 200),
                     bounds.pile, "fade");
        // At the disc's edge, disc_cover() is linear in the squared distance of a pixel's middle.
        const double cover = 0.5 + (1 - (4.5 * 4.5 + 1.5 * 1.5) / (4.5 * 4.5)) * 4.5 / 2;
        const exact edge = exact_color(rgba(70, 130, 180, 255), opacity * cover);
        if (bounds.depth == INFINITY) {
            assert_pixel(24, 21, pile_up(exact_color(0xffffffff, 1), SPG_BLEND_NORMAL, edge, 200),
                         bounds.pile, "edge");
        }
    }
}

TEST(light_stops_at_white_before_the_next_layer_covers_it) {
    add_layer(.style.blend = SPG_BLEND_ADD, .count = 50, .values = {N(20), N(20), N(9)});
    add_layer(.count = 1, .values = {N(20), N(20), N(9), .alpha = N(0.75), .color = N(0)});
    paint(pixels, WIDTH, HEIGHT);
    assert_pixel(20, 20, (exact){{0.25, 0.25, 0.25, 1}}, 2, "covered light");
}

// n items of area a and alpha p leave 1 - exp(-n a p / AREA) of each pixel covered, on average.
TEST(fainter_items_leave_their_ink_on_average) {
    static const double sizes[] = {1, 1, 6, 10};
    static const double alphas[] = {0.005, 0.01, 0.0005, 0.00002};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const spg_target layer =
            add_layer(.count = 200000, .values = {RANDOM(-20, WIDTH + 20), RANDOM(-20, HEIGHT + 20),
                                                  N(sizes[i]), .alpha = N(alphas[i])});
        paint(pixels, WIDTH, HEIGHT);
        double sum = 0;
        for (size_t at = 0; at < AREA; at++) {
            sum += (pixels[at] >> 24) / 255.0;
        }
        const double ink = 200000 * PI / 4 * sizes[i] * sizes[i] * alphas[i];
        const double wanted = 1 - exp(-ink / (WIDTH + 40) / (HEIGHT + 40));
        assert_near(sum / AREA, wanted, wanted * 0.02 + 0.5 / 255); // the picture has 8 bits
        assert_ok(spg_layer_remove(stage, layer.items.layer));
    }
}

TEST(black_light_leaves_a_page_as_it_is) {
    const spg_color texels[] = {rgba(0, 0, 0, 255), rgba(200, 100, 0, 255)};
    const spg_page page = {(const uint8_t *)texels, 2, 1};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1}, &image));
    for (int i = 0; i < 2; i++) {
        add_layer(.image = image, .count = 1, .values = {N(50), N(20 + 40 * i), N(40)},
                  .style = {.blend = i ? SPG_BLEND_SCREEN : SPG_BLEND_ADD});
    }
    paint(pixels, WIDTH, HEIGHT);
    for (int y = 20; y <= 60; y += 40) {
        assert_int_equal(pixels[y * WIDTH + 33], 0);
        assert_color(pixels[y * WIDTH + 66], rgba(200, 100, 0, 200), 1);
    }
}

static double tone_place(spg_tone_scale scale, double count, double most) {
    const double places[] = {log1p(count) / log1p(most), count / most, sqrt(count / most)};
    return fmin(places[scale], 1);
}

TEST(density_colours_each_count_by_its_tone) {
    static const int counts[] = {1, 3, 10, 40, 300, 5000};
    const spg_image white = add_white();
    assert_ok(spg_stage_set_background(stage, &(spg_background){rgba(0, 200, 0, 255)}));
    for (int which = 0; which < 9; which++) {
        const spg_tone tone = {{rgba(0, 0, 255, 255), rgba(255, 0, 0, 255)},
                               2,
                               (spg_tone_scale)(which % 3),
                               which / 3 == 1 ? 100 : 0};
        const double alpha = which / 3 == 2 ? 0.5 : 1;
        const double opacity = which == 4 ? 0.5 : 1;
        const spg_target layer =
            add_layer(.image = which % 4 == 2 ? white : (spg_image){{0}},
                      .style = {which % 4 ? SPG_SHAPE_SQUARE : SPG_SHAPE_CIRCLE, SPG_BLEND_DENSITY,
                                .tone = tone},
                      .values = {.size = N(4),
                                 .alpha = N(alpha),
                                 .color = N(0x123456),
                                 .opacity = N(opacity)});
        for (int i = 0; i < 6; i++) {
            add_items(layer, (uint32_t)counts[i], .x = N(10.5 + 20 * i),
                      .y = N(15.5 * (i + 1) - i % 2 * 0.5));
        }
        add_items(layer, 9000, .x = N(-20), .y = N(20)); // out of view, so not the densest
        const spg_target above = add_layer(.count = 1, .values = {N(180), N(20), N(9)});
        paint(pixels, WIDTH, HEIGHT);
        for (int i = 0; i < 6; i++) {
            const double place =
                tone_place(tone.scale, counts[i] * alpha, tone.max > 0 ? tone.max : 5000 * alpha);
            const exact wanted = {
                {place * opacity, 200 / 255.0 * (1 - opacity), (1 - place) * opacity, 1}};
            assert_pixel(10 + 20 * i, (int)(15.5 * (i + 1) - i % 2 * 0.5), wanted, bounds.density,
                         "density");
        }
        assert_int_equal(pixels[90 * WIDTH + 20], rgba(0, 200, 0, 255));
        assert_int_equal(pixels[20 * WIDTH + 180], 0xffffffff);
        assert_ok(spg_layer_remove(stage, layer.items.layer));
        assert_ok(spg_layer_remove(stage, above.items.layer));
    }
}

TEST(each_density_layer_has_a_peak_of_its_own_and_viridis_by_default) {
    for (uint32_t i = 0; i < 2; i++) {
        add_layer(.style.blend = SPG_BLEND_DENSITY, .count = 2 + 8 * i,
                  .values = {N(20 + 40 * i), N(20), N(9)});
    }
    paint(pixels, WIDTH, HEIGHT);
    assert_color(pixels[20 * WIDTH + 20], rgba(0xfd, 0xe7, 0x25, 255), 2);
    assert_color(pixels[20 * WIDTH + 60], rgba(0xfd, 0xe7, 0x25, 255), 2);
    assert_int_equal(pixels[20 * WIDTH + 40], 0);
}

int run_pile_tests(const char *name, painter *tested, pile_bounds within, CMFixtureFunction before,
                   CMFixtureFunction after) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(piles_have_the_colour_of_blending_in_doubles),
        STAGE_TEST(it_does_not_matter_how_the_items_came_to_be_faint),
        STAGE_TEST(a_fade_has_no_step),
        STAGE_TEST(light_stops_at_white_before_the_next_layer_covers_it),
        STAGE_TEST(fainter_items_leave_their_ink_on_average),
        STAGE_TEST(black_light_leaves_a_page_as_it_is),
        STAGE_TEST(density_colours_each_count_by_its_tone),
        STAGE_TEST(each_density_layer_has_a_peak_of_its_own_and_viridis_by_default),
    };
    paint = tested;
    bounds = within;
    return cmocka_run_group_tests_name(name, tests, before, after);
}
