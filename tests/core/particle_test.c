// Launches, emitters and items that exist only while their track runs.
#include "core/support.h"

static int count_visible(spg_target layer) {
    static spg_item_state states[1000];
    uint32_t count = 0;
    int visible = 0;
    assert_ok(spg_items_get(stage, layer, 0, states, COUNT_OF(states), &count));
    for (uint32_t i = 0; i < count; i++) {
        visible += states[i].visible;
    }
    return visible;
}

// The midpoint method on v' = g - drag v, along one axis.
static double integrate(double velocity, double gravity, double drag, double seconds) {
    const double step = seconds / 20000;
    double place = 0;
    for (int i = 0; i < 20000; i++) {
        const double middle = velocity + (gravity - drag * velocity) * step / 2;
        place += middle * step;
        velocity += (gravity - drag * middle) * step;
    }
    return place;
}

TEST(a_launch_agrees_with_numerical_integration) {
    const double drags[] = {0, 1e-6, 0.01, 0.3, 0.5, 1, 4, 100};
    for (size_t i = 0; i < COUNT_OF(drags) * 4; i++) {
        const double drag = drags[i / 4];
        const double angle = random_between(-720, 720);
        const double gravity = random_between(-200, 900);
        const double seconds = random_between(0, 2);
        const spg_target dot = add_items(add_layer(0), 1, .x = N(10), .y = N(20));
        animate(dot, .launch = {N(angle), N(300), N(gravity), N(drag)}, .duration = N(2000),
                .start = N(0), .loop = 3);
        assert_near(x_at(dot, 2000 + seconds * 1000),
                    10 + integrate(300 * cos(angle * PI / 180), 0, drag, seconds), 0.02);
        assert_near(state_of(dot, 0).y,
                    20 + integrate(300 * sin(angle * PI / 180), gravity, drag, seconds), 0.02);
    }
}

TEST(transient_items_show_only_while_they_run_and_are_then_freed) {
    const spg_target layer = add_layer(.count = 1);
    const spg_target burst = add_items(layer, 3, 0);
    animate(burst, .transient = true, .duration = N(100), .delay = SPREAD(50, 150));
    const int visible[] = {1, 2, 3, 3, 2};
    for (size_t i = 0; i < COUNT_OF(visible); i++) {
        assert_int_equal(count_visible(layer), visible[i]);
        advance(50);
    }
    assert_int_equal(count_of(layer), 1);
    assert_stale(spg_items_remove(stage, burst));
}

TEST(a_seek_frees_nothing_and_neither_does_playing_a_draft_or_a_loop) {
    spg_stage *const kept = stage;
    spg_stage *draft = NULL;
    assert_ok(spg_stage_draft(stage, NULL, &draft));
    stage = draft;
    const spg_target loaded = add_layer(.count = 1);
    animate(loaded, .transient = true, .duration = N(100));
    stage = kept;
    assert_ok(spg_stage_commit(stage, draft));
    const spg_target looped = add_layer(.count = 1);
    animate(looped, .transient = true, .duration = N(100),
            .composition = compose(.duration = 300, .loop = 2));
    advance(1000);
    const spg_target sought = add_layer(.count = 1);
    animate(sought, .transient = true, .duration = N(100));
    seek(5000);
    assert_int_equal(count_visible(sought), 0);
    seek(50);
    assert_int_equal(count_visible(loaded) + count_visible(looped) + count_of(sought), 3);
}

TEST(cancelling_a_transient_track_removes_its_items) {
    const spg_target layer = add_layer(.count = 5);
    const spg_track track = animate(add_items(layer, 9, 0), .transient = true, .duration = N(100));
    assert_ok(spg_track_cancel(stage, track));
    assert_int_equal(count_of(layer), 5);
}

TEST(fresh_values_are_drawn_anew_each_cycle_and_hold_within_it) {
    const spg_target dot = add_dot();
    spg_value same = RANDOM(0, 1);
    same.id = 1;
    animate(dot,
            CHANNELS(KEYS(SPG_X, {0, same}, {100, same}), KEYS(SPG_Y, {0, PICK(1, 2, 3, 4, 5)})),
            .fresh = true, .loop = SPG_FOREVER);
    double sum = 0;
    double squares = 0;
    int picks[6] = {0};
    for (int cycle = 0; cycle < 1000; cycle++) {
        const double x = x_at(dot, cycle * 100);
        assert_near(x_at(dot, cycle * 100 + 99), x, 0);
        sum += x;
        squares += x * x;
        picks[(int)state_of(dot, 0).y]++;
    }
    assert_near(sum / 1000, 1.0 / 2, 0.04);
    assert_near(squares / 1000, 1.0 / 3, 0.04);
    for (int i = 1; i <= 5; i++) {
        assert_near(picks[i], 200, 50);
    }
}

static spg_track add_emitter(spg_target layer, bool prewarm, spg_value stop) {
    return animate(layer, .launch = {RANDOM(0, 360), RANDOM(10, 50)}, .duration = N(1000),
                   .delay = SPREAD(0, 999), .loop = SPG_FOREVER, .transient = true, .fresh = true,
                   .prewarm = prewarm, .stop = stop);
}

TEST(an_emitter_fills_gradually_unless_prewarmed) {
    const spg_target cold = add_layer(.count = 1000);
    const spg_target warm = add_layer(.count = 1000);
    add_emitter(cold, false, (spg_value){0});
    add_emitter(warm, true, (spg_value){0});
    assert_int_equal(count_visible(cold), 1);
    assert_int_equal(count_visible(warm), 1000);
    advance(299.5);
    assert_int_equal(count_visible(cold), 300);
}

TEST(ten_minutes_unseen_leave_the_usual_density) {
    const spg_target layer = add_layer(.count = 1000);
    add_emitter(layer, false, (spg_value){0});
    advance(600000);
    assert_int_equal(count_visible(layer), 1000);
    double sum = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        sum += hypot(state_of(layer, i).x, state_of(layer, i).y);
    }
    assert_near(sum / 1000, 30 * 0.5, 1); // the mean speed times the mean age
}

TEST(a_stopped_emitter_lets_what_is_in_flight_finish) {
    const spg_target stopped = add_layer(.count = 1000);
    const spg_target timed = add_layer(.count = 1000);
    const spg_track track = add_emitter(stopped, false, (spg_value){0});
    add_emitter(timed, false, N(2500.5));
    advance(2500.5);
    const double x = x_of(stopped);
    assert_ok(spg_track_stop(stage, track));
    assert_near(x_of(stopped), x, 0);
    for (int left = 1000; left > 0; left -= 250) {
        assert_int_equal(count_visible(stopped), left);
        assert_int_equal(count_visible(timed), left);
        advance(250);
    }
    advance(1);
    assert_int_equal(count_of(stopped) + count_of(timed), 0);
    assert_close(spg_stage_idle_time(stage), INFINITY);
}

TEST(stopping_early_keeps_back_what_has_not_begun) {
    const spg_target layer = add_layer(.count = 1000);
    const spg_track track = add_emitter(layer, false, (spg_value){0});
    advance(99.5);
    assert_ok(spg_track_stop(stage, track));
    advance(500);
    assert_int_equal(count_visible(layer), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_launch_agrees_with_numerical_integration),
        STAGE_TEST(transient_items_show_only_while_they_run_and_are_then_freed),
        STAGE_TEST(a_seek_frees_nothing_and_neither_does_playing_a_draft_or_a_loop),
        STAGE_TEST(cancelling_a_transient_track_removes_its_items),
        STAGE_TEST(fresh_values_are_drawn_anew_each_cycle_and_hold_within_it),
        STAGE_TEST(an_emitter_fills_gradually_unless_prewarmed),
        STAGE_TEST(ten_minutes_unseen_leave_the_usual_density),
        STAGE_TEST(a_stopped_emitter_lets_what_is_in_flight_finish),
        STAGE_TEST(stopping_early_keeps_back_what_has_not_begun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
