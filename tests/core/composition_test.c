// Compositions and their clocks.
#include "core/support.h"

// An item whose x is the time that a composition's children see, up to `length`.
static spg_target add_dial(spg_composition composition, double length) {
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, length, length), .composition = composition, .start = N(0));
    return dot;
}

TEST(nested_clocks_compose) {
    const spg_composition outer = compose(.start = N(100), .speed = 2);
    const spg_composition inner = compose(.parent = outer, .start = N(50), .speed = 0.25);
    const spg_target dial = add_dial(inner, 100);
    assert_close(x_at(dial, 0), 0);
    assert_close(x_at(dial, 225), ((225 - 100) * 2 - 50) * 0.25);
    assert_close(spg_stage_describe(stage).duration, 100 + (50 + 100 / 0.25) / 2);
}

TEST(a_composition_loops_over_what_covers_its_children) {
    const spg_composition loop = compose(.loop = 3.5, .yoyo = true);
    const spg_target dial = add_dial(loop, 200);
    const double wanted[][2] = {{50, 50},  {200, 200}, {250, 150},
                                {450, 50}, {700, 100}, {DAY, 100}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_close(x_at(dial, wanted[i][0]), wanted[i][1]);
        assert_int_equal(clock_of(loop).finished, wanted[i][0] >= 700);
    }
    assert_close(clock_of(loop).duration, 200);
    assert_close(clock_of(loop).time, 700);
}

TEST(a_duration_cuts_children_short) {
    const spg_target dial = add_dial(compose(.duration = 70, .loop = SPG_FOREVER), 200);
    assert_close(x_at(dial, 150), 10);
    assert_close(x_at(dial, ceil(30 * DAY / 70) * 70 + 0.25), 0.25);
}

TEST(the_stage_covers_finite_tracks_and_a_cycle_of_endless_ones) {
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, 1, 700), .loop = SPG_FOREVER);
    assert_close(spg_stage_describe(stage).duration, 700);
    const spg_track longer = animate(dot, RAMP(SPG_Y, 0, 1, 400), .loop = 2, .delay = N(100));
    assert_close(spg_stage_describe(stage).duration, 900);
    assert_ok(spg_track_cancel(stage, longer));
    assert_close(spg_stage_describe(stage).duration, 700);
    assert_ok(spg_stage_set_duration(stage, 50));
    assert_close(spg_stage_describe(stage).duration, 50);
}

TEST(pausing_and_changing_speed_make_no_jump) {
    const spg_composition clocks[] = {compose(0), STAGE};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        const spg_target dial = add_dial(clocks[i], 1000);
        assert_ok(spg_composition_seek(stage, clocks[i], 100));
        assert_ok(spg_composition_pause(stage, clocks[i]));
        advance(5000);
        assert_ok(spg_composition_set_speed(stage, clocks[i], 3));
        assert_close(x_of(dial), 100);
        assert_ok(spg_composition_play(stage, clocks[i]));
        advance(10);
        assert_close(x_of(dial), 130);
        assert_ok(spg_composition_set_speed(stage, clocks[i], -0.5));
        advance(20);
        assert_close(x_of(dial), 120);
    }
}

TEST(playing_backwards_ends_on_exactly_the_start_values) {
    const spg_composition clocks[] = {STAGE, compose(.paused = true)};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        assert_ok(spg_composition_set_speed(stage, STAGE, 1));
        assert_ok(spg_composition_play(stage, clocks[i]));
        const spg_target dot = add_items(add_layer(0), 1, .x = N(0.1), .alpha = N(0.3));
        const spg_item_state start = state_of(dot, 0);
        const double now = clock_of(clocks[i]).time;
        animate(dot, TO(SPG_X, 977), .composition = clocks[i], .start = N(now),
                .ease = {"elastic-out"});
        animate(dot, TO(SPG_X, 5), .composition = clocks[i], .start = N(now + 200));
        animate(dot, TO(SPG_ALPHA, 1), .composition = clocks[i], .start = N(now + 33.3));
        advance(9000);
        assert_ok(spg_composition_reverse(stage, clocks[i]));
        advance(150);
        assert_true(x_of(dot) > 100); // from its end, and not from 9000
        for (int frame = 0; frame < 1000; frame++) {
            advance(1000.0 / 60);
        }
        assert_near(x_of(dot), start.x, 0);
        assert_near(state_of(dot, 0).alpha, start.alpha, 0);
        assert_near(clock_of(clocks[i]).time, 0, 0);
        assert_true(clock_of(clocks[i]).finished);
    }
}

TEST(reversing_twice_plays_forwards_again) {
    const spg_composition menu = compose(0);
    const spg_target dial = add_dial(menu, 100);
    advance(60);
    assert_ok(spg_composition_reverse(stage, menu));
    advance(500);
    assert_ok(spg_composition_reverse(stage, menu));
    advance(30);
    assert_close(x_of(dial), 30);
}

TEST(an_outside_clock_drives_a_paused_composition) {
    const spg_composition scroll = compose(.paused = true);
    const spg_target dial = add_dial(compose(.parent = scroll, .start = N(10)), 100);
    const double places[] = {50, 20, 110, 10};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_ok(spg_composition_seek(stage, scroll, places[i]));
        advance(16);
        assert_close(x_of(dial), places[i] - 10);
    }
}

TEST(a_paused_composition_keeps_the_wait_for_its_start) {
    const spg_composition later = compose(.paused = true, .start = N(100), .speed = 2);
    const spg_target dial = add_dial(later, 100);
    advance(1000);
    assert_ok(spg_composition_play(stage, later));
    advance(110);
    assert_close(x_of(dial), 20);
}

TEST(labels_and_names_are_found) {
    const spg_composition intro =
        compose("intro", .labels = (spg_label[]){{"in", 5}, {"out", 9}}, .label_count = 2);
    assert_int_equal(spg_composition_find(stage, "intro").id.generation, intro.id.generation);
    assert_int_equal(spg_composition_find(stage, "outro").id.generation, 0);
    assert_ok(spg_composition_set_label(stage, intro, (spg_label){"in", 7}));
    double time = 0;
    assert_ok(spg_composition_find_label(stage, intro, "in", &time));
    assert_close(time, 7);
    assert_invalid(spg_composition_find_label(stage, intro, "middle", &time), "\"middle\"");
}

TEST(cancelling_removes_all_below_and_nothing_else) {
    const spg_composition doomed = compose(0);
    const spg_composition other = compose(0);
    const spg_composition child = compose(.parent = doomed);
    const spg_target dials[] = {add_dial(child, 100), add_dial(other, 100)};
    advance(40);
    assert_ok(spg_composition_cancel(stage, doomed));
    assert_stale(spg_composition_play(stage, child));
    assert_close(x_of(dials[0]), 0);
    assert_close(x_of(dials[1]), 40);
    assert_ok(spg_composition_cancel(stage, STAGE));
    assert_stale(spg_composition_play(stage, other));
    assert_close(x_of(dials[1]), 0);
}

TEST(the_frame_rate_does_not_matter_even_at_a_loops_seam) {
    const int rates[] = {24, 30, 60, 90, 120, 144, 165};
    for (size_t i = 0; i < COUNT_OF(rates) * 2; i++) {
        reopen_stage();
        const spg_target dial = add_dial(compose(.loop = SPG_FOREVER), 500);
        const spg_target book = add_layer(.image = add_atlas(), .count = 1);
        animate(book, .animation = "spin", .loop = SPG_FOREVER, .delay = N(100));
        const spg_composition second = compose(.duration = 1000);
        const int rate = rates[i / 2];
        double lag = 0;
        for (int frame = 1; frame <= rate; frame++) {
            const double jitter = i % 2 && frame < rate ? random_between(-2, 2) : 0;
            advance(1000.0 / rate + jitter - lag);
            lag = jitter;
        }
        assert_close(x_of(dial), 0);
        assert_int_equal(state_of(book, 0).frame, 1);
        assert_true(clock_of(second).finished);
    }
}

TEST(idle_time_says_how_long_a_host_may_sleep) {
    const spg_target dot = add_dot();
    assert_close(spg_stage_idle_time(stage), INFINITY);
    const spg_composition fast = compose(.speed = 2);
    animate(dot, RAMP(SPG_X, 0, 1, 100), .composition = fast, .delay = N(500));
    assert_close(spg_stage_idle_time(stage), 250);
    advance(260);
    assert_close(spg_stage_idle_time(stage), 0);
    assert_ok(spg_composition_pause(stage, STAGE));
    assert_close(spg_stage_idle_time(stage), INFINITY);
    assert_ok(spg_composition_play(stage, STAGE));
    advance(40);
    assert_close(spg_stage_idle_time(stage), INFINITY);
    assert_ok(spg_composition_reverse(stage, STAGE));
    assert_close(spg_stage_idle_time(stage), 0);
    advance(300);
    assert_close(spg_stage_idle_time(stage), INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(nested_clocks_compose),
        STAGE_TEST(a_composition_loops_over_what_covers_its_children),
        STAGE_TEST(a_duration_cuts_children_short),
        STAGE_TEST(the_stage_covers_finite_tracks_and_a_cycle_of_endless_ones),
        STAGE_TEST(pausing_and_changing_speed_make_no_jump),
        STAGE_TEST(playing_backwards_ends_on_exactly_the_start_values),
        STAGE_TEST(reversing_twice_plays_forwards_again),
        STAGE_TEST(an_outside_clock_drives_a_paused_composition),
        STAGE_TEST(a_paused_composition_keeps_the_wait_for_its_start),
        STAGE_TEST(labels_and_names_are_found),
        STAGE_TEST(cancelling_removes_all_below_and_nothing_else),
        STAGE_TEST(the_frame_rate_does_not_matter_even_at_a_loops_seam),
        STAGE_TEST(idle_time_says_how_long_a_host_may_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
