// Paths, arcs, durations that differ between items, and the headings that motion gives.
#include "core/shorthand.h"
#include "core/support.h"

#define MOVE(x, y) CHANNELS({SPG_X, .to = N(x)}, {SPG_Y, .to = N(y)})

static void assert_at(spg_target target, double time, double x, double y) {
    seek(time);
    assert_near(state_of(target, 0).x, x, 0.02);
    assert_near(state_of(target, 0).y, y, 0.02);
}

TEST(a_path_is_followed_at_a_steady_pace_shaped_by_its_ease) {
    const spg_target dot = add_dot();
    const spg_track track = animate(dot, .path = "M10 20 h30 v10 M0 0 l60 0");
    assert_at(dot, -5, 10, 20);
    assert_at(dot, 300, 40, 20);
    assert_at(dot, 350, 40, 25);
    assert_at(dot, 500, 10, 0);
    assert_at(dot, 9000, 60, 0);
    assert_ok(spg_track_cancel(stage, track));

    set_values(dot, .x = N(100), .y = N(50));
    animate(dot, .path = "M40 0 A40 40 0 0 1 -40 0", .ease = {"quad-in"}, .mode = SPG_MODE_ADD,
            RAMP(SPG_SIZE, 0, 8, 400), .start = N(0), .rest = 100, .loop = SPG_FOREVER);
    assert_at(dot, 30 * DAY + 200, 100 + 40 * cos(PI / 4), 50 + 40 * sin(PI / 4));
    assert_close(state_of(dot, 0).size, 4 + 2);
    assert_at(dot, 450, 60, 50);
}

TEST(a_bad_path_is_refused_with_its_column) {
    const spg_target dot = add_dot();
    assert_invalid(try_animate(dot, .path = "L1 2"), "path, column 1: expected M");
    assert_invalid(try_animate(dot, .path = "M0 0 L5"), "path, column 8: expected a number");
    assert_invalid(try_animate(dot, .path = "M0 0 X5"), "column 6: expected one of the commands");
    assert_invalid(try_animate(dot, .path = "M0 0 A1 1 0 2 0 1 1"),
                   "column 13: expected an arc's flag");
    assert_invalid(try_animate(dot, .path = "M0 0", HOLD(SPG_X, 1)), "already animated");
    assert_invalid(try_animate(spg_target_variables(), .path = "M0 0"), "path");
    assert_invalid(try_animate(dot, HOLD(SPG_X, 1), .arc = N(1)), "arc: ");
}

TEST(an_arc_bends_a_tween_to_the_left) {
    const spg_target dot = add_layer(.count = 2, .values = {.x = N(10), .y = N(50)});
    animate(dot, MOVE(70, 130), .arc = EACH(0.25, -0.5), .duration = N(1000));
    assert_at(dot, 0, 10, 50);
    assert_at(dot, 500, 40 + 20, 90 - 15);
    assert_close(state_of(dot, 1).x, 40 - 40);
    assert_at(dot, 1000, 70, 130);

    // With only x given it hops, and what takes over sets out from the arc.
    animate(dot, TO(SPG_X, 170), .arc = N(0.5), .duration = N(1000));
    assert_at(dot, 1500, 120, 80);
    animate(dot, MOVE(0, 0), .duration = N(100));
    assert_at(dot, 1550, 60, 40);
}

static spg_track_desc kind_of_track(int kind) {
    static const spg_key keys[] = {{0, {SPG_VALUE_CONSTANT, .a = 5}},
                                   {400, {SPG_VALUE_CONSTANT, .a = 50}},
                                   {600, {SPG_VALUE_CONSTANT, .a = 9}}};
    static const spg_channel channels[] = {{SPG_X, keys, 3},
                                           {SPG_X, .to = {SPG_VALUE_CONSTANT, .a = 80}},
                                           {SPG_X, .formula = {"t / 10 + 20 * u + cycle"}},
                                           {SPG_FRAME}};
    spg_track_desc desc = {&channels[kind % 4], kind < 3, .ease = {"sine-in"}};
    desc.path = kind == 3 ? "M0 0 Q50 90 90 0" : NULL;
    desc.animation = kind == 4 ? "spin" : NULL;
    desc.launch = kind % 2 ? (spg_launch){.speed = N(30), .gravity = N(20)} : desc.launch;
    return desc;
}

TEST(each_item_runs_as_a_track_with_its_duration_would) {
    static const double durations[] = {250, 600, 1300, 0};
    const spg_image atlas = add_atlas();
    for (int variant = 0; variant < 10; variant++) {
        const spg_target together = add_layer(.count = 4, .image = atlas);
        const spg_target apart = add_layer(.count = 4, .image = atlas);
        spg_track_desc desc = kind_of_track(variant % 5);
        desc.start = N(0);
        desc.transient = variant < 5;
        desc.composition = compose(.start = N(0), .duration = 9000, .loop = 2);
        if (variant >= 5) {
            desc.loop = 2.5;
            desc.yoyo = true;
            desc.rest = 130;
            desc.speed = N(1.5);
        }
        for (uint32_t i = 0; i < 4; i++) {
            desc.duration = N(durations[i]);
            make_track(item_of(apart, i), &desc);
        }
        desc.duration = spg_value_doubles(durations, 4);
        make_track(together, &desc);
        for (int time = 3; time < 3000; time += 37) {
            seek(time);
            for (uint32_t i = 0; i < (variant < 5 ? 4 : 3); i++) {
                const spg_item_state got = state_of(together, i);
                const spg_item_state wanted = state_of(apart, i);
                assert_near(got.x, wanted.x, 0.01);
                assert_near(got.y, wanted.y, 0.01);
                assert_true(got.frame == wanted.frame ||
                            durations[i] == 0); // which is not stretched
                assert_int_equal(got.visible, wanted.visible);
            }
        }
    }
    assert_invalid(try_animate(add_dot(), TO(SPG_X, 1), .duration = RANDOM(-5, 5)),
                   "duration: -5 is negative");
}

TEST(particles_last_until_the_longest_life_ends) {
    const spg_target layer = add_layer(.count = 3);
    animate(layer, .launch.speed = N(9), .transient = true, .duration = EACH(100, 900, 400));
    assert_near(spg_stage_describe(stage).duration, 900, 0);
    advance(500);
    assert_true(state_of(layer, 1).visible && !state_of(layer, 2).visible);
    advance(401);
    assert_int_equal(count_of(layer), 0);
}

static spg_target add_dart(void) {
    return add_layer(.count = 1, .style.orient = SPG_ORIENT_MOTION,
                     .values = {.x = N(300), .y = N(200)});
}

static void assert_heads(spg_target target, double time, double degrees) {
    seek(time);
    assert_near(remainder(state_of(target, 0).rotation - degrees, 360), 0, 1);
}

TEST(keys_launches_paths_and_formulas_all_give_a_heading) {
    const spg_target darts[] = {add_dart(), add_dart(), add_dart(), add_dart()};
    set_values(darts[0], .rotation = N(90));
    animate(darts[0],
            CHANNELS(KEYS(SPG_X, {0, N(0)}, {1000, N(-50)}), KEYS(SPG_Y, {0, N(0)}, {1000, N(50)})),
            .loop = SPG_FOREVER);
    animate(darts[1], .launch = {N(-45), N(100 * sqrt(2)), N(200)}, .duration = N(1000),
            .loop = SPG_FOREVER);
    animate(darts[2], .path = "M100 0 A100 100 0 0 1 -100 0", .loop = SPG_FOREVER);
    animate(
        darts[3],
        CHANNELS(FORMULA(SPG_X, "x + 90 * cos(tau * u)"), FORMULA(SPG_Y, "y - 90 * sin(tau * u)")),
        .loop = SPG_FOREVER);
    static const double times[] = {0, 1, 250, 500, 999, 1000, 1001, 30 * DAY + 700};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const double u = fmod(times[i], 1000) / 1000;
        assert_heads(darts[0], times[i], 135 + 90);
        assert_heads(darts[1], times[i], atan2(200 * u - 100, 100) * 180 / PI);
        assert_heads(darts[2], times[i], 90 + 180 * u);
        assert_heads(darts[3], times[i], -90 - 360 * u);
    }
}

TEST(at_rest_an_item_keeps_the_heading_of_its_path) {
    const spg_target darts[] = {add_dart(), add_dart(), add_dart(), add_dart(), add_dart()};
    animate(darts[0], .path = "M300 300 V200 Q300 100 200 100", .start = N(500),
            .ease = {"quint-in-out"});
    animate(
        darts[1],
        CHANNELS(KEYS(SPG_X, {500, N(0)}, {1000, N(90)}), KEYS(SPG_Y, {1000, N(0)}, {1500, N(90)})),
        .duration = N(4000));
    animate(darts[2], MOVE(200, 100), .loop = 2, .yoyo = true, .rest = 300);
    animate(darts[3], .launch = {N(30), N(500), .drag = N(9)}, .duration = N(3000),
            .delay = N(200));
    assert_heads(darts[0], 0, -90);
    assert_heads(darts[0], 1499, 180);
    assert_heads(darts[0], 9000, 180);
    assert_heads(darts[1], 0, 0);
    assert_heads(darts[1], 1600, 90);
    assert_heads(darts[1], 3900, 90);
    assert_heads(darts[2], 450, -135);
    assert_heads(darts[2], 700, 45);
    assert_heads(darts[2], 5000, 45);
    assert_heads(darts[3], 0, 30);
    assert_heads(darts[3], 2900, 30);
    assert_heads(darts[4], 0, 0);
}

TEST(a_heading_is_an_angle_on_the_stage_and_ignores_wrapping) {
    const spg_target dart = add_layer(.count = 1, .style = {.orient = SPG_ORIENT_MOTION,
                                                            .view = {0, 1, 1, 0},
                                                            .wrap = SPG_WRAP_RECT,
                                                            .wrap_rect = {0, 0, 1, 1}});
    animate(dart, MOVE(2, 2), .duration = N(1000));
    assert_heads(dart, 501, atan2(-HEIGHT, WIDTH) * 180 / PI);
}

// The first and the last column of a row that picking finds anything in.
static void assert_covers(double time, double y, int first, int last) {
    int found[2] = {WIDTH, -1};
    seek(time);
    for (int x = 0; x < WIDTH; x++) {
        spg_items item;
        assert_ok(spg_stage_pick(stage, (spg_point){x + 0.5, y}, &item));
        found[0] = item.count && found[0] == WIDTH ? x : found[0];
        found[1] = item.count ? x : found[1];
    }
    assert_near(found[0], first, 1);
    assert_near(found[1], last, 1);
}

static spg_target add_streak(double y) {
    return add_layer(.count = 1, .style = {.shape = SPG_SHAPE_SQUARE, .stretch = 200},
                     .values = {.y = N(y), .size = N(10)});
}

TEST(stretch_reaches_back_to_where_the_item_was) {
    animate(add_streak(10), TO(SPG_X, 400), .duration = N(2000));
    assert_covers(100, 10, 0, 24);
    assert_covers(500, 10, 55, 104);
    assert_covers(1100, 10, 175, 199);
    assert_covers(500, 17, WIDTH, -1);

    animate(add_streak(30), RAMP(SPG_X, 150, 50, 1000), .start = N(0), .loop = 2);
    assert_covers(1100, 30, 135, 154); // not across the jump
    assert_covers(2100, 30, 45, 64);
    assert_covers(2300, 30, 45, 54);

    // These two go on smoothly into their next cycle.
    animate(add_streak(50), CHANNELS(FORMULA(SPG_X, "100 + 50 * sin(tau * u)")), .start = N(0),
            .duration = N(2400), .loop = SPG_FOREVER);
    assert_covers(2400, 50, 70, 104);
    animate(add_streak(70), .path = "M100 70 h50 h-100 z", .start = N(0), .loop = SPG_FOREVER);
    assert_covers(1100, 70, 75, 124);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_path_is_followed_at_a_steady_pace_shaped_by_its_ease),
        STAGE_TEST(a_bad_path_is_refused_with_its_column),
        STAGE_TEST(an_arc_bends_a_tween_to_the_left),
        STAGE_TEST(each_item_runs_as_a_track_with_its_duration_would),
        STAGE_TEST(particles_last_until_the_longest_life_ends),
        STAGE_TEST(keys_launches_paths_and_formulas_all_give_a_heading),
        STAGE_TEST(at_rest_an_item_keeps_the_heading_of_its_path),
        STAGE_TEST(a_heading_is_an_angle_on_the_stage_and_ignores_wrapping),
        STAGE_TEST(stretch_reaches_back_to_where_the_item_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
