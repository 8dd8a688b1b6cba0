// Easings against their published formulas.
#include "core/support.h"

#include <stdio.h>

static spg_target ease_dot(spg_ease ease) {
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, 1, 1000), .start = N(0), .ease = ease);
    return dot;
}

static double eased(const char *name, double fraction) {
    return x_at(ease_dot((spg_ease){name}), fraction * 1000);
}

// Robert Penner's equations, in the form that easings.net gives them.
static double bounce_out(double t) {
    if (t < 1 / 2.75) {
        return 7.5625 * t * t;
    }
    if (t < 2 / 2.75) {
        return 7.5625 * pow(t - 1.5 / 2.75, 2) + 0.75;
    }
    return t < 2.5 / 2.75 ? 7.5625 * pow(t - 2.25 / 2.75, 2) + 0.9375
                          : 7.5625 * pow(t - 2.625 / 2.75, 2) + 0.984375;
}

// The forms are in, out, and the first and second halves of in-out.
static double classic(size_t family, int form, double t) {
    const double back = 1.70158;
    const double wide = back * 1.525;
    const double power = (double)family + 1;
    const double swing = sin((20 * t - 11.125) * 2 * PI / 4.5);
    const double forms[][4] = {
        {1 - cos(t * PI / 2), sin(t * PI / 2), (1 - cos(PI * t)) / 2, (1 - cos(PI * t)) / 2},
        {pow(t, power), 1 - pow(1 - t, power), pow(2, power - 1) * pow(t, power),
         1 - pow(2 - 2 * t, power) / 2},
        {pow(2, 10 * t - 10), 1 - pow(2, -10 * t), pow(2, 20 * t - 10) / 2,
         1 - pow(2, 10 - 20 * t) / 2},
        {1 - sqrt(1 - t * t), sqrt(1 - pow(t - 1, 2)), (1 - sqrt(1 - 4 * t * t)) / 2,
         (1 + sqrt(1 - pow(2 - 2 * t, 2))) / 2},
        {(back + 1) * t * t * t - back * t * t,
         1 + (back + 1) * pow(t - 1, 3) + back * pow(t - 1, 2),
         2 * t * t * ((wide + 1) * 2 * t - wide),
         pow(2 * t - 2, 2) * ((wide + 1) * (2 * t - 2) + wide) / 2 + 1},
        {-pow(2, 10 * t - 10) * sin((10 * t - 10.75) * 2 * PI / 3),
         pow(2, -10 * t) * sin((10 * t - 0.75) * 2 * PI / 3) + 1, -pow(2, 20 * t - 10) * swing / 2,
         pow(2, 10 - 20 * t) * swing / 2 + 1},
        {1 - bounce_out(1 - t), bounce_out(t), (1 - bounce_out(1 - 2 * t)) / 2,
         (1 + bounce_out(2 * t - 1)) / 2}};
    return forms[family > 4 ? family - 3 : family > 0][form];
}

TEST(classic_easings_follow_their_formulas) {
    static const char *const families[] = {"sine", "quad", "cubic", "quart",   "quint",
                                           "expo", "circ", "back",  "elastic", "bounce"};
    static const char *const directions[] = {"in", "out", "in-out"};
    for (size_t i = 0; i < COUNT_OF(families) * 3; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s-%s", families[i / 3], directions[i % 3]);
        const spg_target dot = ease_dot((spg_ease){name});
        for (int time = 1; time < 1000; time += 2) {
            const int form = (int)(i % 3) + (i % 3 == 2 && time > 500);
            assert_near(x_at(dot, time), classic(i / 3, form, time / 1000.0), 2e-4);
        }
        assert_near(x_at(dot, 0), 0, 0);
        assert_near(x_at(dot, 1000), 1, 0);
    }
}

// The curve is walked by its parameter, so nothing needs solving here.
TEST(cubic_beziers_pass_through_their_own_points) {
    const struct {
        const char *name;
        double x1, y1, x2, y2;
    } curves[] = {{"ease", 0.25, 0.1, 0.25, 1},
                  {"ease-in", 0.42, 0, 1, 1},
                  {"ease-out", 0, 0, 0.58, 1},
                  {"ease-in-out", 0.42, 0, 0.58, 1},
                  {"cubic-bezier(1, 0, 0, 1)", 1, 0, 0, 1},
                  {"cubic-bezier(0,1,1,0)", 0, 1, 1, 0},
                  {" CUBIC-BEZIER( .3 , -2, +0.6, 3e0 ) ", 0.3, -2, 0.6, 3}};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        const spg_target dot = ease_dot((spg_ease){curves[i].name});
        for (int step = 0; step <= 50; step++) {
            const double t = step / 50.0;
            const double first = 3 * (1 - t) * (1 - t) * t;
            const double second = 3 * (1 - t) * t * t;
            assert_near(
                x_at(dot, 1000 * (first * curves[i].x1 + second * curves[i].x2 + t * t * t)),
                first * curves[i].y1 + second * curves[i].y2 + t * t * t, 3e-4);
        }
    }
}

TEST(steps_jump_where_css_says) {
    const struct {
        const char *name;
        double first, rise;
    } forms[] = {{"steps(4)", 0, 0.25},
                 {"steps(4, end)", 0, 0.25},
                 {"steps(4, jump-end)", 0, 0.25},
                 {"steps(4, start)", 0.25, 0.25},
                 {"steps(4, jump-start)", 0.25, 0.25},
                 {"steps(4, jump-none)", 0, 1.0 / 3},
                 {"steps(4, jump-both)", 0.2, 0.2}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const spg_target dot = ease_dot((spg_ease){forms[i].name});
        for (int step = 0; step < 4; step++) {
            assert_close(x_at(dot, step * 250), forms[i].first + step * forms[i].rise);
            assert_close(x_at(dot, step * 250 + 249.9), forms[i].first + step * forms[i].rise);
        }
        assert_close(x_at(dot, -1), 0);
        assert_close(x_at(dot, 1000), 1);
    }
    assert_close(eased("step-start", 0.01), 1);
    assert_close(eased("step-end", 0.99), 0);
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, 1, 9), .start = N(0), .ease = {"step-start"}, .loop = 2,
            .yoyo = true);
    assert_close(x_at(dot, 0), 1);
    assert_close(x_at(dot, 18), 0);
}

TEST(linear_stops_are_placed_as_css_says) {
    assert_close(eased("linear", 0.3), 0.3);
    assert_close(eased("linear(0, 0.25, 1)", 0.75), 0.625);
    assert_close(eased("linear(0, 0.25 75%, 1)", 0.375), 0.125);
    assert_close(eased("linear(0, 0.5 25% 75%, 1)", 0.6), 0.5);
    assert_close(eased("linear(0, 1 60%, 0.5 20%, 1)", 0.8), 0.75);
    assert_close(eased("linear(0 20%, 1 70%)", 0.1), -0.2);
    assert_close(eased("linear(0, 0 40%, 1 40.1%, 0 40.2%, 0)", 0.401), 1);
}

// A spring's first overshoot is exp(-pi z / sqrt(1 - z^2)) for a damping ratio z.
TEST(a_spring_overshoots_by_its_bounce_and_settles) {
    const struct {
        const char *name;
        double damping;
    } springs[] = {{"spring(0)", 1}, {"spring", 0.5}, {"spring(0.8)", 0.2}};
    for (size_t i = 0; i < COUNT_OF(springs); i++) {
        const spg_target dot = ease_dot((spg_ease){springs[i].name});
        const double damping = springs[i].damping;
        double highest = 0;
        for (int time = 0; time <= 1000; time++) {
            highest = fmax(highest, x_at(dot, time));
        }
        assert_close(highest, 1 + exp(-PI * damping / sqrt(1 - damping * damping)));
        assert_close(x_at(dot, 999), 1);
    }
}

static double wave(double fraction, void *calls) {
    ++*(int *)calls;
    return sin(fraction * 40) * fraction;
}

static double pole(double fraction, __attribute__((unused)) void *user) {
    return log(fraction);
}

TEST(a_function_is_sampled_once) {
    int calls = 0;
    const spg_target dot = ease_dot((spg_ease){NULL, wave, &calls});
    calls = 0;
    for (int time = 0; time < 1000; time++) {
        assert_near(x_at(dot, time), sin(time * 0.04) * time / 1000, 2e-4);
    }
    assert_int_equal(calls, 0);
    assert_invalid(try_animate(dot, RAMP(SPG_X, 0, 1, 9), .ease.function = pole), "no finite");
}

TEST(a_key_shapes_the_segment_that_begins_at_it) {
    const spg_target dot = add_dot();
    animate(dot,
            CHANNELS(KEYS(SPG_X, {0, N(0)}, {100, N(1), {"linear"}}, {200, N(2), {"cubic-in"}},
                          {300, N(3)})),
            .ease = {"quad-in"});
    assert_close(x_at(dot, 50), 0.25);
    assert_close(x_at(dot, 150), 1.5);
    assert_close(x_at(dot, 250), 2.125);
}

TEST(malformed_easings_are_refused) {
    static const char *const names[] = {"",
                                        "quad",
                                        "ease-inn",
                                        "steps(0)",
                                        "steps(1.5)",
                                        "steps(1, jump-none)",
                                        "steps(2, middle)",
                                        "linear(1)",
                                        "linear(0, 1",
                                        "linear(0, 1e999)",
                                        "spring(1)",
                                        "cubic-bezier(2, 0, 0, 1)",
                                        "cubic-bezier(0, 0, 1)"};
    const spg_target dot = add_dot();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_invalid(try_animate(dot, RAMP(SPG_X, 0, 1, 9), .ease = {names[i]}), "ease: ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(classic_easings_follow_their_formulas),
        STAGE_TEST(cubic_beziers_pass_through_their_own_points),
        STAGE_TEST(steps_jump_where_css_says),
        STAGE_TEST(linear_stops_are_placed_as_css_says),
        STAGE_TEST(a_spring_overshoots_by_its_bounce_and_settles),
        STAGE_TEST(a_function_is_sampled_once),
        STAGE_TEST(a_key_shapes_the_segment_that_begins_at_it),
        STAGE_TEST(malformed_easings_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
