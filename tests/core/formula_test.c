// Formula tracks and Values, through the C interface.
#include "core/shorthand.h"
#include "core/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define X_IS(...) CHANNELS(FORMULA(SPG_X, __VA_ARGS__))

static double value_of(const char *text) {
    const spg_target dot = add_dot();
    animate(dot, X_IS(text));
    const double x = x_of(dot);
    assert_ok(spg_layer_remove(stage, dot.items.layer));
    return x;
}

typedef struct example {
    const char *text;
    double value;
} example;

static void check_examples(const example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double got = value_of(examples[i].text);
        if (got != (float)examples[i].value) {
            fail_msg("%s is %.9g, not %.9g", examples[i].text, got, examples[i].value);
        }
    }
}

// Random formulas are compared with JavaScript elsewhere, but never on a tie.
TEST(ties_and_whole_numbers_are_exact) {
    // clang-format off
    static const example examples[] = {
        {"2 ** 3 ** 2", 512}, {"(-2) ** 3", -8}, {"2 ** -2", 0.25}, {"pow(10, 2 + 3)", 100000},
        {"7 - 2 - 1", 4}, {"12 / 3 / 2", 2}, {"-7 % 3", -1}, {"7 % -3", 1}, {"6 % 3", 0},
        {"mod(-7, 3)", 2}, {"mod(7, -3)", -2}, {"16777215 % 7", 0}, {"round(2.5)", 3},
        {"round(-2.5)", -2}, {"round(0.49999997)", 0}, {"ceil(-1.5)", -1}, {"fract(-0.25)", 0.75},
        {"1 <= 1", 1}, {"1 < 1", 0}, {"1 >= 1", 1}, {"1 !== 1", 0}, {"3 > 2 > 1", 0},
        {"2 && 3", 3}, {"0 || 4", 4}, {"!0 + !5", 1}, {"0 ? 1 : 0 ? 2 : 3", 3}, {"step(1, 1)", 1},
        {"sin(0)", 0}, {"cos(0)", 1}, {"cos(pi)", -1}, {"sin(pi / 2)", 1}, {"exp(0)", 1},
        {"log(1)", 0}, {"log2(1024)", 10}, {"hypot(2, 3, 6)", 7}, {"mix(0.1, 0.7, 1)", 0.7},
        {"0xFF + 1e2 + .5", 355.5}, {" min(3,\n 1, 2)\t", 1}, {"width + height", WIDTH + HEIGHT},
    };
    // clang-format on
    check_examples(examples, COUNT_OF(examples));
}

TEST(results_outside_the_domain_are_as_stated) {
    // clang-format off
    static const example examples[] = {
        {"1 / 0", 0}, {"0 / 0", 0}, {"5 % 0", 0}, {"mod(5, 0)", 0}, {"1 / 1e-35", 0},
        {"sqrt(-4)", 0}, {"log(0) == log(1e-30)", 1}, {"round(log(-1))", -69},
        {"asin(2)", PI / 2}, {"acos(-2)", PI}, {"atan2(0, 0)", 0}, {"pow(0, -1)", 0},
        {"pow(0, 0)", 1}, {"pow(-8, 1 / 3)", 0}, {"smoothstep(1, 1, 1)", 1},
        {"smoothstep(1, 1, 0)", 0}, {"clamp(5, 3, 1)", 1}, {"exp(1000)", 1e30}, {"exp(-1000)", 0},
        {"1e20 * -1e20", -1e30}, {"abs(sin(1e29)) <= 1", 1}, {"abs(noise(1e29, -1e29)) <= 1", 1},
    };
    // clang-format on
    check_examples(examples, COUNT_OF(examples));
}

TEST(a_bad_formula_is_refused_with_its_column_and_cause) {
    static const char *const cases[][2] = {
        {"2 + 3 * sinn(t)", "formula.x, column 9: unknown name \"sinn\"; did you mean \"sin\"?"},
        {"Width", "column 1: unknown name \"Width\"; did you mean \"width\"?"},
        {"", "column 1: expected a number, a name or \"(\", but the formula ends"},
        {"(1 + 2", "column 7: expected \")\", but the formula ends"},
        {"2 pi", "column 3: expected an operator, not \"pi\""},
        {"x ^ 2", "column 3: expected an operator, not \"^\"; a power is written **"},
        {"2 \xc3\x97 3", "column 3: expected an operator, not \"\xc3\x97\""},
        {"1 + mix(1, 2)", "column 5: mix takes 3 arguments, not 2"},
        {"noise(1, 2, 3, 4, 5)", "noise takes at most 3 arguments, not 5"},
        {"sin + 1", "sin is a function"},
        {"u(2)", "\"u\" is a number, not a function"},
        {"-t ** 2", "column 1: write (-a) ** b or -(a ** b)"},
        {"1 ? 2", "expected \":\""},
        {"Math.sin(t)", "write sin and pi without it"},
        {"2e30", "past the limit of 1e30"},
        {"color", "unknown name \"color\""},
    };
    const spg_target dot = add_dot();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_invalid(try_animate(dot, X_IS(cases[i][0])), cases[i][1]);
    }
    assert_invalid(try_animate(dot, X_IS("a"), LETS({"a", FORMULA_VALUE("b")}, {"b", N(1)})),
                   "let.a, column 1: unknown name \"b\"");
    assert_invalid(try_animate(dot, X_IS("1"), LETS({"my name", N(1)})), "is not a name");
    assert_invalid(try_animate(dot, X_IS("a"), LETS({"a", EACH(1, 2)})),
                   "let.a: has 2 values for 1 items");
    assert_invalid(try_animate(dot, CHANNELS(FORMULA(SPG_X, "1"), {SPG_Y, .to = N(1)})), "formula");
    assert_invalid(try_animate(dot, X_IS("zoom")), "formula");
    assert_invalid(spg_target_set(stage, dot, &(spg_values){.size = FORMULA_VALUE("1 + t")}),
                   "size, column 5: a Value is worked out once");
}

static const char *repeated(const char *part, size_t count, const char *end) {
    static char text[5000];
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, part, (unsigned)i);
    }
    (void)snprintf(text + length, sizeof text - length, "%s", end);
    return text;
}

TEST(long_and_deep_formulas_work_up_to_their_limits) {
    const spg_target dots = add_layer(.count = 100);
    animate(dots, X_IS(repeated("i*%u+", 300, "0")));
    assert_near(state_of(dots, 99).x, 99.0 * 299 * 300 / 2, 0);
    assert_near(value_of(repeated("-", 60, "1")), 1, 0);
    assert_status(try_animate(dots, X_IS(repeated("i*%u+", 400, "0"))), SPG_ERROR_LIMIT,
                  "1000 operations");
    assert_status(try_animate(dots, X_IS(repeated(" ", 4000, "1"))), SPG_ERROR_LIMIT,
                  "4000 characters");
    assert_status(try_animate(dots, X_IS(repeated("(", 3000, "1"))), SPG_ERROR_LIMIT,
                  "limit of 64");
    assert_status(try_animate(dots, X_IS(repeated("1**", 1000, "1"))), SPG_ERROR_LIMIT,
                  "limit of 64");
}

TEST(time_follows_the_track_and_is_as_exact_on_day_30) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(FORMULA(SPG_X, "t"), FORMULA(SPG_Y, "u"), FORMULA(SPG_ROTATION, "cycle")),
            .start = N(100), .duration = N(700), .rest = 300, .speed = N(2), .yoyo = true,
            .loop = SPG_FOREVER, .ease = {"quad-in"});
    assert_near(x_at(dot, 99), 0, 0);
    for (int day = 0; day <= 30; day += 30) {
        for (int time = 0; time < 1000; time += 7) {
            seek(day * DAY + 100 + time);
            const spg_item_state got = state_of(dot, 0);
            const double forward = fmin(time % 500 * 2, 700);
            const double t = time < 500 ? forward : 700 - forward;
            assert_near(got.x, t, day ? 0.002 : 0); // a rate has 64 bits
            assert_near(got.y, t * t / 490000, 1e-4);
            assert_near(got.rotation, day * DAY / 500 + (time >= 500), 0);
        }
    }
}

TEST(a_formula_applies_among_the_add_and_multiply_tracks) {
    const spg_target dot = add_layer(.count = 1, .values = {.x = N(1), .y = N(50)});
    animate(dot, HOLD(SPG_X, 10), .mode = SPG_MODE_ADD);
    const spg_track swap =
        animate(dot, CHANNELS(FORMULA(SPG_X, "y"), FORMULA(SPG_Y, "2 * x + u")), .start = N(100));
    animate(dot, HOLD(SPG_Y, 3), .mode = SPG_MODE_MULTIPLY);
    animate(dot, X_IS("4"), .mode = SPG_MODE_MULTIPLY);
    animate(dot, HOLD(SPG_X, 2));
    assert_near(x_at(dot, 0), (2 + 10) * 4, 0);
    assert_near(x_at(dot, 5000), 50 * 4, 0);
    assert_near(state_of(dot, 0).y, (2 * 12 + 1) * 3, 0);
    assert_ok(spg_track_cancel(stage, swap));
    assert_near(x_of(dot), 48, 0);
}

static void assert_numbered(spg_target layer, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        assert_near(state_of(layer, first + i).x, count * 1000 + i, 0);
    }
}

TEST(i_and_n_follow_items_that_come_and_go) {
    const spg_target layer = add_layer(.count = 150);
    animate(layer, X_IS("1000 * n + i"));
    assert_numbered(layer, 0, 150);
    const spg_target more = add_items(layer, 200, .size = N(1));
    assert_numbered(layer, 0, 350);
    assert_ok(spg_items_remove(stage, item_of(layer, 3)));
    add_items(layer, 1, .size = N(1));
    assert_numbered(layer, 0, 350);
    assert_ok(spg_items_remove(stage, more));
    assert_numbered(layer, 0, 150);

    animate(add_items(layer, 5, .size = N(1)), X_IS("1000 * n + i"));
    assert_ok(spg_items_remove(stage, item_of(layer, 151)));
    assert_numbered(layer, 150, 4);
}

TEST(neighbours_may_each_run_another_formula) {
    const spg_target layer = add_layer(.count = 200);
    for (uint32_t i = 0; i < 200; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, i % 2 ? "x + %u * u" : "%u - t", i);
        if (i % 5) {
            animate(item_of(layer, i), X_IS(text));
        }
    }
    seek(500);
    for (uint32_t i = 0; i < 200; i++) {
        const double moved = i % 2 ? i / 2.0 : i - 500.0;
        assert_near(state_of(layer, i).x, i % 5 ? moved : 0, 0);
    }
}

TEST(constants_change_while_the_track_runs) {
    const spg_target layer = add_layer(.count = 2);
    const spg_track tracks[] = {
        animate(layer, CHANNELS(FORMULA(SPG_X, "r + 2 + twice"), FORMULA(SPG_ZOOM, "r")),
                LETS({"r", N(2)}, {"twice", FORMULA_VALUE("2 * r")})),
        animate(layer, CHANNELS(FORMULA(SPG_Y, "r")), LETS({"r", N(2)}))};
    const size_t bytes = heap.bytes;
    assert_ok(spg_track_set(stage, tracks[0], &(spg_let){"r", N(10)}, 1));
    assert_invalid(spg_track_set(stage, tracks[0], (spg_let[]){{"r", N(5)}, {"R", N(5)}}, 2),
                   "unknown constant \"R\"; did you mean \"r\"?");
    assert_invalid(spg_track_set(stage, tracks[0], &(spg_let){"twice", N(5)}, 1),
                   "unknown constant");
    assert_invalid(spg_track_set(stage, tracks[0], &(spg_let){"r", N(NAN)}, 1),
                   "r: must be one number");
    assert_int_equal(heap.bytes, bytes);
    double zoom = 0;
    assert_ok(spg_target_get(stage, layer, SPG_ZOOM, &zoom));
    assert_near(zoom, 10, 0);
    assert_near(state_of(layer, 1).x, 32, 0);
    assert_near(state_of(layer, 1).y, 2, 0);
    assert_ok(spg_track_cancel(stage, tracks[0]));
    assert_stale(spg_track_set(stage, tracks[0], &(spg_let){"r", N(1)}, 1));
}

TEST(the_camera_the_pointer_and_variables_take_formulas) {
    const spg_target layer = add_layer(.count = 1, .style.view = {0, 1, 1, 0});
    double value = 1.7e12;
    animate(spg_target_pointer(),
            CHANNELS(FORMULA(SPG_X, "pointerX + t / 10"), FORMULA(SPG_Y, "height / 4")));
    animate(spg_target_camera(), X_IS("pointerX"));
    animate(layer, CHANNELS(FORMULA(SPG_X, "pointerX"), FORMULA(SPG_Y, "pointerY")));
    animate(spg_target_variables(),
            CHANNELS({.double_variable = &value, .name = "v", .formula = {"v + t + pointerY"}}));
    seek(400);
    assert_close(state_of(layer, 0).x, (40.0 + 40) / WIDTH);
    assert_close(state_of(layer, 0).y, 0.75);
    add_items(layer, 1, .rotation = FORMULA_VALUE("pointerY"));
    assert_close(state_of(layer, 1).rotation, 0.75);
    assert_near(value, 1.7e12 + 400 + HEIGHT / 4.0, 0.01);
}

TEST(formulas_read_the_strength_of_the_pointer) {
    const spg_target layer = add_layer(.count = 1);
    animate(layer, X_IS("10 + 20 * pointerStrength"));
    assert_close(state_of(layer, 0).x, 10);
    assert_true(spg_stage_describe(stage).uses_pointer);
    animate(spg_target_pointer(), CHANNELS(FORMULA(SPG_STRENGTH, "pointerStrength + t / 1000")));
    seek(400);
    assert_close(state_of(layer, 0).x, 18);
    add_items(layer, 1, .rotation = FORMULA_VALUE("pointerStrength"));
    assert_close(state_of(layer, 1).rotation, 0.4);
}

TEST(ranges_map_to_numbers_and_colors) {
    const spg_target dots = add_layer(.count = 5);
    const spg_color colors[] = {rgba(255, 0, 0, 255), rgba(0, 0, 255, 255), rgba(0, 255, 0, 255)};
    const spg_formula place = {"(i - 1) * 0.375", .range_count = 3, .range = (double[]){10, 20, 0}};
    const spg_formula tint = {"(i - 1) * 0.375", .range_count = 3, .colors = colors};
    const spg_target once = add_layer(.count = 5, .values = {.x = spg_value_formula(&place),
                                                             .color = spg_value_formula(&tint)});
    animate(dots, CHANNELS({SPG_X, .formula = place}, {SPG_COLOR, .formula = tint}));
    const double places[] = {10, 10, 17.5, 10, 0};
    const spg_color tints[] = {colors[0], colors[0], rgba(64, 0, 191, 255), rgba(0, 128, 128, 255),
                               colors[2]};
    for (uint32_t i = 0; i < 10; i++) {
        assert_near(state_of(i < 5 ? dots : once, i % 5).x, places[i % 5], 0);
        assert_color(state_of(i < 5 ? dots : once, i % 5).color, tints[i % 5], 1);
    }
    animate(dots, CHANNELS(FORMULA(SPG_COLOR, "i ? 0x123456 : 0xffffff")));
    assert_color(state_of(dots, 1).color, rgba(0x12, 0x34, 0x56, 255), 0);
}

TEST(a_value_reads_the_values_before_it_and_serves_later_items) {
    char text[] = "x + k * size";
    const spg_target layer =
        add_layer(.count = 70, .values = {.x = FORMULA_VALUE("10 * i"),
                                          .size = N(3),
                                          .y = FORMULA_VALUE(text, LETS({"k", PICK(2)}))});
    memset(text, '?', sizeof text - 1);
    add_items(layer, 1, .x = N(5));
    assert_near(state_of(layer, 69).y, 696, 0);
    assert_near(state_of(layer, 70).y, 11, 0);
    const spg_target pair =
        add_items(layer, 0, .x = FORMULA_VALUE("2 * a", LETS({"a", EACH(4, 7)})));
    assert_near(state_of(pair, 1).y, 20, 0);

    animate(pair, CHANNELS({SPG_X, .to = FORMULA_VALUE("x + 100")}), .duration = N(100),
            .delay = FORMULA_VALUE("x * 10"));
    assert_close(x_at(pair, 130), 58);
    assert_close(state_of(pair, 1).x, 14);
    advance(500);
    animate(pair, CHANNELS({SPG_X, .to = FORMULA_VALUE("x + 100")}), .duration = N(0));
    assert_close(x_of(pair), 208);
}

TEST(random_is_fixed_for_the_item_and_uniform) {
    const spg_target layer =
        add_layer(.count = 4000, .values = {.size = FORMULA_VALUE("random(1)")});
    animate(layer,
            CHANNELS(FORMULA(SPG_X, "random(1)"), FORMULA(SPG_Y, "random(2)"),
                     FORMULA(SPG_ROTATION, "r")),
            LETS({"r", RANDOM(0, 1)}), .loop = SPG_FOREVER, .fresh = true);
    int cells[16] = {0};
    for (uint32_t i = 0; i < 4000; i++) {
        const spg_item_state got = state_of(layer, i);
        assert_near(got.x, got.size, 0);
        cells[(int)(got.x * 4) * 4 + (int)(got.y * 4)]++;
    }
    for (int i = 0; i < 16; i++) {
        assert_near(cells[i], 250, 60); // four standard deviations
    }
    const spg_item_state before = state_of(layer, 9);
    assert_ok(spg_items_remove(stage, item_of(layer, 0)));
    seek(1500);
    assert_near(state_of(layer, 8).x, before.x, 0);
    assert_true(state_of(layer, 8).rotation != before.rotation);
}

enum {
    SAMPLES = 20000
};

// The mean and the greatest magnitude of a formula over many items, each with random `a`, `b`, `c`.
static spg_point survey(const char *text) {
    static spg_item_state states[SAMPLES];
    const spg_target layer = add_layer(.count = SAMPLES);
    animate(layer, X_IS(text),
            LETS({"a", RANDOM(-40, 40)}, {"b", RANDOM(-40, 40)}, {"c", RANDOM(-4, 4)}));
    assert_ok(spg_items_get(stage, layer, 0, states, SAMPLES, NULL));
    spg_point result = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        result = (spg_point){result.x + states[i].x / SAMPLES, fmax(result.y, fabs(states[i].x))};
    }
    return result;
}

TEST(noise_is_smooth_fills_its_range_and_shows_no_grid) {
    const spg_point all = survey("noise(a, b, c)");
    assert_near(all.x, 0, 0.02);
    assert_near(all.y, 0.995, 0.005);
    // A jump or a crease would show in a second difference.
    assert_near(
        survey(
            "noise(a + 0.002, b + 0.001, c) + noise(a - 0.002, b - 0.001, c) - 2 * noise(a, b, c)")
            .y,
        0, 0.001);
    const double power = survey("noise(a, b) ** 2").x;
    assert_near(survey("noise(floor(a), floor(b)) ** 2").x, power, power / 3);
    const double along = survey("(noise(a + 0.3, b) - noise(a, b)) ** 2").x;
    assert_near(survey("(noise(a, b + 0.3) - noise(a, b)) ** 2").x, along, along / 8);
    assert_near(survey("(noise(a + 0.212, b - 0.212) - noise(a, b)) ** 2").x, along, along / 8);
    assert_near(survey("noise(i, c) * noise(i + 1, c)").x, 0, power / 8);
    assert_near(survey("noise(9e6 + i, c + 0.001) - noise(9e6 + i, c)").y, 0.005, 0.004);
}

TEST(looping_noise_closes_and_curls_neither_gather_nor_scatter) {
    assert_near(survey("loopNoise(a, b, c + 1) - loopNoise(a, b, c)").y, 0, 1e-4);
    assert_near(
        survey("loopNoise(a, b, 0.0005) + loopNoise(a, b, -0.0005) - 2 * loopNoise(a, b, 0)").y, 0,
        0.001);
    assert_near(survey("loopCurlY(a, b, 0.99999) - loopCurlY(a, b, 0)").y, 0, 0.001);
    assert_true(survey("loopNoise(a, b, c + 0.5) - loopNoise(a, b, c)").y > 1);
    const double spread = survey("abs(curlX(a + 0.01, b, c) - curlX(a - 0.01, b, c))").x;
    assert_true(spread > 0.01);
    assert_near(survey("abs(curlX(a + 0.01, b, c) - curlX(a - 0.01, b, c) + curlY(a, b + 0.01, c) "
                       "- curlY(a, b - 0.01, c))")
                    .x,
                0, spread / 100);
}

TEST(picking_finds_what_a_formula_brings_in_or_enlarges) {
    const spg_target far = add_layer(.count = 40, .values = {.x = N(-5000), .y = N(50)});
    const spg_track moves = animate(far, X_IS("i == 37 ? 20 : x"));
    spg_items found;
    assert_ok(spg_stage_pick(stage, (spg_point){20, 50}, &found));
    assert_int_equal(found.first, 37);
    assert_ok(spg_track_cancel(stage, moves));
    const spg_track grows =
        animate(far, CHANNELS(FORMULA(SPG_SCALE_X, "(i == 5) * wide")), LETS({"wide", N(1)}));
    assert_ok(spg_track_set(stage, grows, &(spg_let){"wide", N(5000)}, 1));
    assert_ok(spg_stage_pick(stage, (spg_point){20, 50}, &found));
    assert_int_equal(found.count * found.first, 5);
    assert_ok(spg_stage_pick(stage, (spg_point){20, 60}, &found));
    assert_int_equal(found.count, 0);

    add_layer(.count = 1, .values = {.x = N(-500), .size = FORMULA_VALUE("1200")});
    assert_ok(spg_stage_pick(stage, (spg_point){20, 60}, &found));
    assert_int_equal(found.count, 1);
}

TEST(an_item_is_hidden_while_a_formula_reads_what_it_lacks) {
    const spg_target layer = add_layer(.values = {.x = EACH(1, NAN)});
    const spg_track doubles = animate(layer, X_IS("2 * x"));
    assert_true(state_of(layer, 0).visible && !state_of(layer, 1).visible);
    assert_ok(spg_track_cancel(stage, doubles));
    animate(layer, X_IS("i"));
    assert_true(state_of(layer, 1).visible);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(ties_and_whole_numbers_are_exact),
        STAGE_TEST(results_outside_the_domain_are_as_stated),
        STAGE_TEST(a_bad_formula_is_refused_with_its_column_and_cause),
        STAGE_TEST(long_and_deep_formulas_work_up_to_their_limits),
        STAGE_TEST(time_follows_the_track_and_is_as_exact_on_day_30),
        STAGE_TEST(a_formula_applies_among_the_add_and_multiply_tracks),
        STAGE_TEST(i_and_n_follow_items_that_come_and_go),
        STAGE_TEST(neighbours_may_each_run_another_formula),
        STAGE_TEST(constants_change_while_the_track_runs),
        STAGE_TEST(the_camera_the_pointer_and_variables_take_formulas),
        STAGE_TEST(formulas_read_the_strength_of_the_pointer),
        STAGE_TEST(ranges_map_to_numbers_and_colors),
        STAGE_TEST(a_value_reads_the_values_before_it_and_serves_later_items),
        STAGE_TEST(random_is_fixed_for_the_item_and_uniform),
        STAGE_TEST(noise_is_smooth_fills_its_range_and_shows_no_grid),
        STAGE_TEST(looping_noise_closes_and_curls_neither_gather_nor_scatter),
        STAGE_TEST(picking_finds_what_a_formula_brings_in_or_enlarges),
        STAGE_TEST(an_item_is_hidden_while_a_formula_reads_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
