// Links, trails and strokes against geometry in doubles. Every renderer must pass these.
#include "core/picture.h"

static painter *paint;
static spg_color got[AREA];
static double wanted[AREA]; // alphas

#define CLEAR_ITEMS .size = N(0)

static double unit(double value) {
    return fmin(fmax(value, 0), 1);
}

static double alpha_at(int x, int y) {
    return (got[y * WIDTH + x] >> 24) / 255.0;
}

static double draw(void) {
    double ink = 0;
    paint(got, WIDTH, HEIGHT);
    for (int i = 0; i < AREA; i++) {
        ink += (got[i] >> 24) / 255.0;
        wanted[i] = 0;
    }
    return ink;
}

static spg_point middle_of(int pixel) {
    const int row = pixel / WIDTH;
    return (spg_point){pixel % WIDTH + 0.5, row + 0.5};
}

static double distance_to(spg_point point, spg_point from, spg_point to) {
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    const double share = unit(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y));
    return hypot(from.x + x * share - point.x, from.y + y * share - point.y);
}

static void expect_line(spg_point from, spg_point to, double width, double alpha) {
    for (int i = 0; i < AREA; i++) {
        const double cover = unit(width / 2 + 0.5 - distance_to(middle_of(i), from, to));
        wanted[i] += (1 - wanted[i]) * cover * alpha;
    }
}

// Gives the ink that was expected.
static double assert_as_expected(double slack) {
    double ink = 0;
    for (int i = 0; i < AREA; i++) {
        if (fabs((got[i] >> 24) - wanted[i] * 255) > slack) {
            fail_msg("%d, %d: %u is not %.1f", i % WIDTH, i / WIDTH, got[i] >> 24, wanted[i] * 255);
        }
        ink += wanted[i];
    }
    return ink;
}

static spg_point drawn_at(spg_target layer, uint32_t index) {
    const spg_item_state item = state_of(layer, index);
    spg_point point = {item.x, item.y};
    assert_ok(spg_layer_to_stage(stage, layer.items.layer, &point));
    return point;
}

#define link(layer, ...)                                                                           \
    assert_ok(spg_layer_set_links(stage, (layer).items.layer, &(spg_links_desc){__VA_ARGS__}))

TEST(a_line_holds_the_ink_of_its_area_at_any_width_and_angle) {
    static const double widths[] = {0.1, 0.5, 1, 1.7, 12};
    const spg_target layer = add_layer(.count = 2, .values = {CLEAR_ITEMS});
    for (size_t i = 0; i < 15; i++) {
        const double width = widths[i % 5];
        const double x = 40 * cos((double)i * 0.45);
        const double y = 40 * sin((double)i * 0.45);
        set_values(layer, EACH(100.3 - x, 100.3 + x), EACH(50.1 - y, 50.1 + y));
        link(layer, N(0), N(1), N(width));
        const double area = 80 * width + PI * width * fmax(width, 1) / 4;
        assert_near(draw(), area, area * 0.03);
        expect_line(drawn_at(layer, 0), drawn_at(layer, 1), fmax(width, 1), fmin(width, 1));
        assert_as_expected(1.5);
    }
}

TEST(a_line_may_end_far_off_the_target) {
    const spg_target layer = add_layer(.values = {EACH(-4e4, 4e4), EACH(-1e4, 1e4), CLEAR_ITEMS});
    link(layer, N(0), N(1), N(3));
    draw();
    expect_line(drawn_at(layer, 0), drawn_at(layer, 1), 3, 1);
    assert_true(assert_as_expected(3) > 500);
}

// Some items lie off the target, and the camera turns and magnifies them.
TEST(links_by_distance_are_those_of_a_search_of_all_pairs) {
    enum {
        COUNT = 260
    };
    const spg_target layer =
        add_layer(.style.links = {21, .has_color = true, .color = rgba(255, 255, 255, 102)},
                  .count = COUNT,
                  .values = {RANDOM(-40, WIDTH + 40), RANDOM(-40, HEIGHT + 40), CLEAR_ITEMS,
                             .alpha = PICK(0, 0.5, 1, 1, 1)});
    animate(layer, CHANNELS({SPG_X, .to = RANDOM(-40, WIDTH + 40)}), .duration = N(1000));
    for (int round = 0; round < 2; round++) {
        const double zoom = 1 + round * 0.5;
        set_values(spg_target_camera(), .x = N(round * 9), .zoom = N(zoom),
                   .rotation = N(round * 25));
        advance(100);
        draw();
        spg_point points[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            points[i] = drawn_at(layer, i);
            for (uint32_t j = 0; j < i; j++) {
                const double share =
                    hypot(points[i].x - points[j].x, points[i].y - points[j].y) / zoom / 21;
                if (share < 1) {
                    expect_line(points[i], points[j], zoom,
                                0.4 * (1 - share) *
                                    fminf(state_of(layer, i).alpha, state_of(layer, j).alpha));
                }
            }
        }
        assert_true(assert_as_expected(3) > 150);
    }
}

// With the pointer 20 px away, a push of 10 px within 40 px moves an item by 10 (1 - 20 / 40)^2.
TEST(links_follow_a_push_and_reach_the_pointer) {
    add_layer(.style = {.push = {40, 10}, .links = {100, 50, 2}},
              .values = {EACH(50, 120), N(70), CLEAR_ITEMS});
    set_values(spg_target_pointer(), .x = N(50), .y = N(50), .strength = N(1));
    draw();
    expect_line((spg_point){50, 72.5}, (spg_point){120, 70}, 2, 1 - hypot(70, 2.5) / 100);
    expect_line((spg_point){50, 72.5}, (spg_point){50, 50}, 2, 1 - 22.5 / 50);
    assert_as_expected(2);
    assert_true(spg_stage_describe(stage).uses_pointer);
    set_values(spg_target_pointer(), .strength = N(0));
    draw();
    assert_near(alpha_at(50, 55), 0, 0);
}

// Each line from the lone item adds 2/255 half way to the heap.
TEST(a_heap_gives_an_item_a_bounded_and_steady_number_of_links) {
    const spg_target layer =
        add_layer(.style = {.blend = SPG_BLEND_ADD,
                            .links = {200, .has_color = true, .color = 0x04ffffff}},
                  .values = {EACH(20), N(50.5), CLEAR_ITEMS});
    add_items(layer, 40, .x = N(120));
    draw();
    assert_near(alpha_at(70, 50) * 255, 40 * 2, 1.5);
    add_items(layer, 2000, .x = N(120));
    for (int i = 0; i < 2; i++) {
        set_values(item_of(layer, 0), .x = N(20 + i));
        draw();
        assert_near(alpha_at(70, 50) * 255, SPG_LINKS_PER_ITEM * 2, 1.5);
    }
}

TEST(links_by_index_stay_with_their_items_and_end_with_them) {
    const spg_target layer =
        add_layer(.count = 400, .values = {SPREAD(5, 195), RANDOM(5, 95), CLEAR_ITEMS});
    assert_ok(spg_items_remove(stage, item_of(layer, 0)));
    link(layer, EACH(300, 350, 10), EACH(398, 398, 300), EACH(2, 5, 3),
         spg_value_colors((spg_color[]){0xffffffff, 0x80ffffff, 0xffffffff}, 3));
    const spg_target ends[] = {item_of(layer, 300), item_of(layer, 350), item_of(layer, 398)};
    animate(ends[2], TO(SPG_X, 20), .duration = N(1000));
    spg_target gone = item_of(layer, 10);
    for (int round = 0; round < 2; round++) { // the second compacts the layer
        assert_ok(spg_items_remove(stage, gone));
        gone = item_of(layer, 20);
        gone.items.count = 250;
        advance(300);
        draw();
        expect_line(drawn_at(ends[0], 0), drawn_at(ends[2], 0), 2, 1);
        expect_line(drawn_at(ends[1], 0), drawn_at(ends[2], 0), 5, 128 / 255.0);
        assert_as_expected(1.5);
    }
    assert_ok(spg_layer_set_links(stage, layer.items.layer, NULL));
    assert_near(draw(), 0, 0);
}

TEST(lines_lie_under_their_items_and_fade_with_their_layer) {
    const spg_target layer =
        add_layer(.values = {EACH(50, 150), N(50), N(10), .color = EACH(0xff0000, 0xff)});
    link(layer, N(0), N(1), N(4));
    draw();
    assert_color(got[50 * WIDTH + 51], rgba(255, 0, 0, 255), 0);
    assert_color(got[50 * WIDTH + 100], rgba(127, 0, 127, 255), 1);
    set_values(layer, .opacity = N(0.5), .alpha = EACH(1, 0.5));
    draw();
    assert_near(alpha_at(100, 50), 0.25, 0.005);
}

static spg_target add_trailer(double duration, double width) {
    return add_layer(.style.trail = {duration, width, true, true}, .count = 1,
                     .values = {N(0), N(50.5), CLEAR_ITEMS, .alpha = N(0.5)});
}

static void orbit(spg_target layer) {
    static const spg_formula x = {"100 + 40 * cos(tau * u)"};
    static const spg_formula y = {"50 + 40 * sin(tau * u)"};
    animate(layer, CHANNELS({SPG_X, .formula = x}, {SPG_Y, .formula = y}), .duration = N(1000),
            .loop = SPG_FOREVER);
}

// The trail runs back over the restart of its closed loop, from 108 to -108 degrees.
TEST(a_trail_is_the_arc_that_its_item_came_along_at_any_zoom) {
    orbit(add_trailer(600, 6));
    seek(1300);
    for (int zoom = 1; zoom <= 144; zoom *= 12) {
        const double pan = zoom > 1 ? 40 + 3 - 3.0 / zoom : 0;
        set_values(spg_target_camera(), .x = N(pan), .zoom = N(zoom));
        draw();
        for (int i = 0; i < AREA; i++) {
            const double x = (middle_of(i).x - 100) / zoom + pan;
            const double y = (middle_of(i).y - 50) / zoom;
            const double angle = fmin(fabs(atan2(y, x)), 0.6 * PI);
            const double away = hypot(x - 40 * cos(angle), fabs(y) - 40 * sin(angle));
            wanted[i] = 0.5 * unit((3 - away) * zoom + 0.5);
        }
        assert_true(assert_as_expected(0.2 * 128) > 400); // a fifth of a pixel
        for (int i = 0; i < AREA; i++) {
            assert_true(got[i] >> 24 <= 128 && (wanted[i] < 0.5 || got[i] >> 24 > 100));
        }
    }
}

TEST(a_trail_tapers_and_fades_with_age_in_its_items_size_and_colour) {
    const spg_target layer = add_layer(.style.trail = {500}, .count = 1,
                                       .values = {N(0), N(50), N(12), .color = N(0x00ff00)});
    animate(layer, RAMP(SPG_X, 0, 200, 1000));
    seek(900);
    draw();
    for (int x = 70; x < 172; x++) {
        const double left = unit((x + 0.5 - 80) / 100);
        double column = 0;
        for (int y = 0; y < HEIGHT; y++) {
            column += alpha_at(x, y);
        }
        assert_near(column, 12 * left * left, 0.06);
    }
    assert_color(got[50 * WIDTH + 130], rgba(0, 129, 0, 129), 1);
}

TEST(a_corner_of_a_trail_is_no_darker_and_has_no_gap) {
    static const spg_point corners[] = {{20, 20}, {150, 20}, {150, 80}};
    for (int eased = 0; eased < 2; eased++) {
        reopen_stage();
        animate(add_trailer(1000, 14),
                CHANNELS(KEYS(SPG_X, {0, N(20)}, {613, N(150)}),
                         KEYS(SPG_Y, {613, N(20)}, {1000, N(80)})),
                .ease = {eased ? "ease-in-out" : "linear"});
        seek(1000);
        draw();
        for (int i = 0; i < AREA; i++) {
            const double away = fmin(distance_to(middle_of(i), corners[0], corners[1]),
                                     distance_to(middle_of(i), corners[1], corners[2]));
            assert_in_range(got[i] >> 24, away < 5.5 ? 127 : 0, away > 10.5 ? 0 : 128);
        }
    }
}

// Each turns far more tightly than its trail is wide, and keeps so near to the pixels that it has
// covered that it never passes one twice.
static const struct {
    spg_formula x, y;
} tight_ways[] = {
    {{"90 + 20 * u"}, {"60 - 88 * u * (1 - u)"}},                   // a throw
    {{"100"}, {"60 - 88 * u * (1 - u)"}},                           // straight up and down
    {{"40 + 120 * u + 7 * cos(25 * u)"}, {"50 + 7 * sin(25 * u)"}}, // loops
    {{"40 + 120 * u"}, {"50 + 6 * sin(30 * u)"}},                   // a wave
    {{"100 + 4 * sin(17 * u)"}, {"50 + 4 * cos(29 * u)"}},          // a tremble
    {{"100 + 30 * min(u, 0.5)"}, {"50 + 60 * max(u - 0.8, 0)"}},    // a pause at a corner
};

static spg_point on_tight_way(size_t way, double u) {
    const spg_point points[] = {{90 + 20 * u, 60 - 88 * u * (1 - u)},
                                {100, 60 - 88 * u * (1 - u)},
                                {40 + 120 * u + 7 * cos(25 * u), 50 + 7 * sin(25 * u)},
                                {40 + 120 * u, 50 + 6 * sin(30 * u)},
                                {100 + 4 * sin(17 * u), 50 + 4 * cos(29 * u)},
                                {100 + 30 * fmin(u, 0.5), 50 + 60 * fmax(u - 0.8, 0)}};
    return points[way];
}

// Of each pixel from a way.
static void measure_distances(size_t way, double *distances) {
    for (int i = 0; i < AREA; i++) {
        distances[i] = INFINITY;
    }
    for (int step = 0; step <= 300; step++) {
        const spg_point point = on_tight_way(way, step / 300.0);
        for (int i = 0; i < AREA; i++) {
            const double x = middle_of(i).x - point.x;
            const double y = middle_of(i).y - point.y;
            distances[i] = fmin(distances[i], sqrt(x * x + y * y));
        }
    }
}

// On nothing, one coat of any blend leaves the premultiplied colour.
TEST(a_tight_bend_of_a_trail_has_one_even_coat_in_every_blend) {
    static double distances[AREA];
    for (size_t way = 0; way < COUNT_OF(tight_ways); way++) {
        measure_distances(way, distances);
        for (spg_blend blend = SPG_BLEND_NORMAL; blend <= SPG_BLEND_MULTIPLY; blend++) {
            reopen_stage();
            const spg_target layer =
                add_layer(.style = {.blend = blend, .trail = {1000, 36, true, true}}, .count = 1,
                          .values = {CLEAR_ITEMS, .alpha = N(0.8), .color = N(0xff8020)});
            animate(layer,
                    CHANNELS({SPG_X, .formula = tight_ways[way].x},
                             {SPG_Y, .formula = tight_ways[way].y}),
                    .duration = N(1000));
            seek(1000);
            draw();
            for (int i = 0; i < AREA; i++) {
                if (distances[i] < 17) {
                    assert_color(got[i], rgba(204, 102.4, 25.6, 204), 2);
                }
                assert_in_range(got[i] >> 24, 0, distances[i] > 19 ? 0 : 206);
            }
        }
    }
}

// It goes 150 px to the right, and comes back along the same line.
TEST(a_trail_that_comes_back_lies_on_top_of_itself_away_from_the_turn) {
    animate(add_trailer(1000, 10), CHANNELS({SPG_X, .formula = {"20 + 600 * u * (1 - u)"}}),
            .duration = N(1000));
    seek(1000);
    draw();
    for (int x = 20; x < 174; x++) {
        const double radii_from_turn = (170 - (x + 0.5)) / 5.5;
        assert_in_range(got[50 * WIDTH + x] >> 24, radii_from_turn > 3.4 ? 190 : 127,
                        radii_from_turn < 2.1 ? 128 : 192);
    }
}

// Each pair of `stretches` is where a trail begins and ends on the middle row. An end at a jump may
// fall short by a step between knots.
static void assert_row(const double *stretches, size_t count, double slack) {
    draw();
    for (int x = 0; x < WIDTH; x++) {
        double depth = -INFINITY;
        for (size_t i = 0; i < count; i += 2) {
            depth = fmax(depth, fmin(x + 0.5 - stretches[i], stretches[i + 1] - x - 0.5));
        }
        if (depth > slack || depth < -1.5) {
            assert_near(alpha_at(x, 50), depth > 0 ? 0.5 : 0, 0.005);
        }
    }
}
#define assert_trail(slack, ...)                                                                   \
    assert_row((double[]){__VA_ARGS__}, LENGTH(double, __VA_ARGS__), slack)

TEST(a_trail_does_not_streak_across_a_restart) {
    animate(add_trailer(400, 2), RAMP(SPG_X, 20, 180, 1000), .loop = SPG_FOREVER);
    seek(3250);
    assert_trail(0, 20, 60);
    reopen_stage();
    animate(add_trailer(400, 2), CHANNELS({SPG_X, .formula = {"20 + 160 * u"}}),
            .loop = SPG_FOREVER);
    seek(3250);
    assert_trail(2, 20, 60, 156, 180);
}

TEST(nor_across_a_wrap_or_a_step) {
    const spg_target layer =
        add_layer(.style = {.wrap = SPG_WRAP_RECT,
                            .wrap_rect = {20, 0, 180, 100},
                            .trail = {400, 2, true, true}},
                  .count = 1, .values = {N(0), N(50.5), CLEAR_ITEMS, .alpha = N(0.5)});
    const spg_track track = animate(layer, RAMP(SPG_X, 20, 1620, 10000));
    seek(3250);
    assert_trail(2, 20, 60, 156, 180);
    assert_ok(spg_track_cancel(stage, track));
    animate(layer, CHANNELS(KEYS(SPG_X, {0, N(30)}, {200, N(50), {"steps(1)"}}, {201, N(130)},
                                 {401, N(150)})));
    advance(400);
    assert_trail(2, 30, 50, 130, 150);
}

TEST(a_trail_does_not_reach_back_before_its_items_birth) {
    const spg_target layer = add_trailer(800, 2);
    animate(layer, RAMP(SPG_X, 0, 200, 2000));
    seek(1000);
    assert_ok(spg_items_remove(stage, layer));
    add_items(layer, 1, 0);
    advance(300);
    assert_trail(0.2, 100, 130);
    advance(600);
    assert_trail(0, 110, 190);

    reopen_stage();
    animate(add_trailer(800, 2), .launch = {N(0), N(100)}, .duration = N(1500), .fresh = true,
            .transient = true, .loop = SPG_FOREVER, CHANNELS(KEYS(SPG_X, {0, N(40)})));
    seek(1800);
    assert_trail(0, 40, 70);
}

TEST(a_trail_outlasts_a_retarget_and_then_runs_out) {
    const spg_target layer = add_trailer(1000, 2);
    animate(layer, TO(SPG_X, 200), .duration = N(2000));
    for (int i = 1; i <= 30; i++) {
        advance(50);
        animate(layer, TO(SPG_X, i * 5 + 10), .duration = N(100));
    }
    assert_trail(0, 50, 150);
    advance(600);
    assert_trail(0, 110, 160);
    assert_near(spg_stage_idle_time(stage), 0, 0);
    advance(501);
    assert_near(draw(), 0, 0);
    assert_true(spg_stage_idle_time(stage) == INFINITY);
}

// Moving the sides of a polygon out by d adds d times its perimeter, and d^2 times a constant.
TEST(a_stroke_holds_the_ink_of_its_width_times_the_perimeter) {
    const double star_side = sqrt(1 + 0.45 * 0.45 - 2 * 0.45 * cos(PI / 5));
    const double perimeters[] = {2 * PI, 2 * PI, 8, 10 * star_side, 3 * sqrt(3)};
    for (int i = 0; i < 10; i++) {
        const double width = i < 5 ? 5 : 0.4;
        reopen_stage();
        add_layer(.style = {(spg_shape)(i % 5), .stroke = {width, 0xffffffff}}, .count = 1,
                  .values = {N(100.2), N(50.4), N(60), .rotation = N(17),
                             .color = spg_value_color(0)});
        const double area = perimeters[i % 5] * 30 * width;
        assert_near(draw(), area, area * 0.02);
    }
}

TEST(a_stroke_is_centred_on_the_edge_and_fades_as_one_with_its_fill) {
    const spg_target layer =
        add_layer(.style.stroke = {8, rgba(0, 0, 255, 255)}, .count = 1,
                  .values = {N(100), N(50.5), N(60), .alpha = N(0.5), .color = N(0xff0000)});
    draw();
    assert_color(got[50 * WIDTH + 125], rgba(128, 0, 0, 128), 1);
    assert_color(got[50 * WIDTH + 126], rgba(0, 0, 128, 128), 1);
    assert_color(got[50 * WIDTH + 133], rgba(0, 0, 128, 128), 1);
    for (int i = 0; i < AREA; i++) {
        wanted[i] = 0.5 * unit(34.5 - hypot(middle_of(i).x - 100, middle_of(i).y - 50.5));
    }
    assert_as_expected(1.5);
    spg_items item;
    assert_ok(spg_stage_pick(stage, (spg_point){133, 50}, &item));
    assert_true(item.count == 1 && item.layer.id.index == layer.items.layer.id.index);
    assert_ok(spg_stage_pick(stage, (spg_point){135, 50}, &item));
    assert_int_equal(item.count, 0);
}

int run_line_tests(painter *tested, CMFixtureFunction before, CMFixtureFunction after) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_line_holds_the_ink_of_its_area_at_any_width_and_angle),
        STAGE_TEST(a_line_may_end_far_off_the_target),
        STAGE_TEST(links_by_distance_are_those_of_a_search_of_all_pairs),
        STAGE_TEST(links_follow_a_push_and_reach_the_pointer),
        STAGE_TEST(a_heap_gives_an_item_a_bounded_and_steady_number_of_links),
        STAGE_TEST(links_by_index_stay_with_their_items_and_end_with_them),
        STAGE_TEST(lines_lie_under_their_items_and_fade_with_their_layer),
        STAGE_TEST(a_trail_is_the_arc_that_its_item_came_along_at_any_zoom),
        STAGE_TEST(a_trail_tapers_and_fades_with_age_in_its_items_size_and_colour),
        STAGE_TEST(a_corner_of_a_trail_is_no_darker_and_has_no_gap),
        STAGE_TEST(a_tight_bend_of_a_trail_has_one_even_coat_in_every_blend),
        STAGE_TEST(a_trail_that_comes_back_lies_on_top_of_itself_away_from_the_turn),
        STAGE_TEST(a_trail_does_not_streak_across_a_restart),
        STAGE_TEST(nor_across_a_wrap_or_a_step),
        STAGE_TEST(a_trail_does_not_reach_back_before_its_items_birth),
        STAGE_TEST(a_trail_outlasts_a_retarget_and_then_runs_out),
        STAGE_TEST(a_stroke_holds_the_ink_of_its_width_times_the_perimeter),
        STAGE_TEST(a_stroke_is_centred_on_the_edge_and_fades_as_one_with_its_fill),
    };
    paint = tested;
    return cmocka_run_group_tests_name("lines", tests, before, after);
}
