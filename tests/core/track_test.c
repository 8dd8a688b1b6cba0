// Keys, timing, and how several tracks on an item combine.
#include "core/support.h"

TEST(values_hold_outside_the_keys_and_are_linear_between) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(KEYS(SPG_X, {500, N(10)}, {1000, N(0)}, {1500, N(30)})),
            .duration = N(2000));
    const double wanted[][2] = {{-100, 10}, {0, 10},    {500, 10},  {750, 5},     {1000, 0},
                                {1100, 6},  {1500, 30}, {1999, 30}, {9 * DAY, 30}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_close(x_at(dot, wanted[i][0]), wanted[i][1]);
    }
}

TEST(any_number_of_keys_is_searched_rightly) {
    static spg_key keys[SPG_MAX_KEYS];
    const uint32_t counts[] = {1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 1000, SPG_MAX_KEYS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (uint32_t key = 0; key < counts[i]; key++) {
            keys[key] = (spg_key){key * 10.0, N(key * key % 17)};
        }
        const spg_target dot = add_dot();
        animate(dot, CHANNELS({SPG_X, keys, counts[i]}), .start = N(0));
        for (uint32_t key = 0; key < counts[i]; key += 1 + counts[i] / 50) {
            const double next = keys[key + (key + 1 < counts[i])].value.a;
            assert_near(x_at(dot, key * 10.0), keys[key].value.a, 0.01);
            assert_near(x_at(dot, key * 10.0 + 5), (keys[key].value.a + next) / 2, 0.01);
        }
    }
}

TEST(of_keys_at_one_time_the_first_is_approached_and_the_last_applies) {
    const spg_target dot = add_dot();
    animate(dot,
            CHANNELS(KEYS(SPG_X, {0, N(-5)}, {0, N(0)}, {100, N(10)}, {100, N(77)}, {100, N(50)},
                          {300, N(70)})),
            .loop = 2, .yoyo = true);
    assert_close(x_at(dot, -1), -5);
    assert_close(x_at(dot, 0), 0);
    assert_close(x_at(dot, 99.9), 9.99);
    assert_close(x_at(dot, 100), 50);
    assert_close(x_at(dot, 500), 50);
    assert_close(x_at(dot, 500.1), 9.99);
}

TEST(keys_past_the_duration_are_only_approached) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(KEYS(SPG_X, {0, N(0)}, {1000, N(100)}, {2000, N(-9)})),
            .duration = N(400), .loop = 2);
    assert_close(x_at(dot, 300), 30);
    assert_close(x_at(dot, 500), 10);
    assert_close(x_at(dot, 5000), 40);
}

TEST(a_duration_of_zero_is_finished_at_its_start) {
    const spg_target dot = add_dot();
    animate(dot, TO(SPG_X, 9), .duration = N(0), .delay = N(100), .loop = SPG_FOREVER);
    assert_close(x_at(dot, 99.99), 0);
    assert_close(x_at(dot, 100), 9);
    assert_close(spg_stage_idle_time(stage), INFINITY);
}

TEST(start_defaults_to_now_and_delay_and_speed_apply) {
    const spg_target dot = add_dot();
    advance(1000);
    animate(dot, RAMP(SPG_X, 0, 100, 100), .delay = N(50), .speed = N(0.25));
    assert_close(x_at(dot, 1050), 0);
    assert_close(x_at(dot, 1250), (1250 - 1000 - 50) * 0.25);
    assert_close(spg_stage_describe(stage).duration, 1450);
}

TEST(loops_end_on_their_last_moment) {
    const struct {
        double loop;
        bool yoyo;
        double at_125, at_end;
    } cases[] = {{1, false, 100, 100}, {3, false, 25, 100},  {2.25, false, 25, 25},
                 {0.5, false, 50, 50}, {2, true, 75, 0},     {3, true, 75, 100},
                 {1.75, true, 75, 25}, {1e9, false, 25, 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const spg_target dot = add_dot();
        animate(dot, RAMP(SPG_X, 0, 100, 100), .start = N(0), .loop = cases[i].loop,
                .yoyo = cases[i].yoyo);
        assert_close(x_at(dot, 125), cases[i].at_125);
        assert_close(x_at(dot, cases[i].loop * 100), cases[i].at_end);
        for (int power = 20; power < 44; power++) {
            const double late = fmax(ldexp(1, power), cases[i].loop * 100);
            assert_close(x_at(dot, late + 30), cases[i].at_end);
        }
    }
}

TEST(a_rest_holds_the_end_of_each_cycle_but_the_last) {
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, 100, 100), .loop = 3, .yoyo = true, .rest = 50);
    assert_close(x_at(dot, 140), 100);
    assert_close(x_at(dot, 160), 90);
    assert_close(x_at(dot, 290), 0);
    assert_close(x_at(dot, 310), 10);
    assert_close(spg_stage_describe(stage).duration, 400);
}

TEST(a_loop_is_as_exact_on_day_30_as_in_its_first_cycle) {
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, 700, 700), .loop = SPG_FOREVER);
    const double day_30 = ceil(30 * DAY / 700) * 700;
    for (int i = 0; i < 2800; i += 7) {
        assert_close(x_at(dot, day_30 + i * 0.25), i * 0.25);
    }
}

TEST(items_have_their_own_start_delay_and_speed) {
    const spg_target layer = add_layer(.count = 3);
    animate(layer, RAMP(SPG_X, 0, 100, 100), .start = EACH(0, 10, -20), .delay = SPREAD(0, 40),
            .speed = EACH(1, 2, 0.5));
    seek(50);
    assert_close(state_of(layer, 0).x, 50);
    assert_close(state_of(layer, 1).x, (50 - 10 - 20) * 2);
    assert_close(state_of(layer, 2).x, (50 + 20 - 40) * 0.5);
    assert_close(spg_stage_describe(stage).duration, 220);
}

TEST(a_stagger_by_distance_spreads_from_its_point) {
    const spg_target layer = add_layer(.values = {.x = EACH(10, 13, 4), .y = EACH(10, 14, 2)});
    animate(layer, RAMP(SPG_ROTATION, 0, 100, 100),
            .delay = spg_value_distance((spg_point){10, 10}, 0, 80));
    seek(90);
    assert_close(state_of(layer, 0).rotation, 90);
    assert_close(state_of(layer, 1).rotation, 50);
    assert_close(state_of(layer, 2).rotation, 10);
}

TEST(each_item_passes_through_its_own_keys) {
    enum {
        ITEMS = 1000,
        PLACES = 20
    };
    static float places[PLACES][ITEMS];
    spg_key keys[PLACES];
    for (int key = 0; key < PLACES; key++) {
        for (int i = 0; i < ITEMS; i++) {
            places[key][i] = (float)random_between(0, 200);
        }
        keys[key] = (spg_key){key * 100.0, spg_value_floats(places[key], ITEMS)};
    }
    const spg_target layer = add_layer(.count = ITEMS);
    animate(layer, CHANNELS({SPG_Y, keys, PLACES}));
    for (uint32_t i = 0; i < ITEMS; i++) {
        const uint32_t key = i % (PLACES - 1);
        seek(key * 100 + 25);
        assert_close(state_of(layer, i).y, places[key][i] * 0.75 + places[key + 1][i] * 0.25);
    }
}

TEST(every_property_animates) {
    const spg_target layer = add_layer(.image = add_atlas(), .count = 1);
    for (int property = SPG_X; property <= SPG_ROTATION; property++) {
        animate(layer, RAMP((spg_property)property, 0, 10 + property, 100));
    }
    animate(layer, CHANNELS(KEYS(SPG_ALPHA, {0, N(-1)}, {100, N(2)}),
                            KEYS(SPG_FRAME, {0, N(0)}, {100, N(3)}),
                            KEYS(SPG_COLOR, {0, N(0xff0000)}, {100, N(0x0064c8)})));
    seek(50);
    const spg_item_state item = state_of(layer, 0);
    const double got[] = {item.x, item.y, item.size, item.scale_x, item.scale_y, item.rotation};
    for (int i = 0; i < 6; i++) {
        assert_close(got[i], (10 + i) / 2.0);
    }
    assert_close(item.alpha, 0.5);
    assert_int_equal(item.frame, 1);
    assert_color(item.color, rgba(127.5, 50, 100, 255), 1);
    seek(100);
    assert_close(state_of(layer, 0).alpha, 1);
    assert_int_equal(state_of(layer, 0).frame, 2);
}

TEST(a_fading_colour_keeps_its_hue) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(KEYS(SPG_COLOR, {0, spg_value_color(rgba(255, 0, 0, 255))},
                               {100, spg_value_color(rgba(0, 0, 255, 0))})));
    seek(40);
    assert_color(state_of(dot, 0).color, rgba(255, 0, 0, 153), 0);
}

TEST(a_flipbook_shows_each_frame_for_its_duration) {
    const spg_target layer = add_layer(.image = add_atlas(), .count = 2);
    animate(item_of(layer, 0), .animation = "spin", .loop = SPG_FOREVER);
    animate(item_of(layer, 1), .animation = "spin", .duration = N(800));
    const double wanted[][3] = {{0, 0, 0},   {99.9, 0, 0}, {100, 1, 0}, {299.9, 1, 1},
                                {300, 2, 1}, {400, 0, 1},  {600, 1, 2}, {30 * DAY + 100, 1, 2}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        seek(wanted[i][0]);
        assert_close(state_of(layer, 0).frame, wanted[i][1]);
        assert_close(state_of(layer, 1).frame, wanted[i][2]);
    }
    assert_invalid(try_animate(layer, .animation = "walk"), "it has spin");
}

TEST(the_replace_track_that_started_last_applies) {
    const spg_target dot = add_dot();
    animate(dot, HOLD(SPG_X, 3), .start = N(300));
    animate(dot, HOLD(SPG_X, 1), .start = N(100));
    animate(dot, HOLD(SPG_X, 2), .start = N(200));
    animate(dot, HOLD(SPG_X, 4), .start = N(200));
    assert_close(x_at(dot, 0), 1);
    assert_close(x_at(dot, 199), 1);
    assert_close(x_at(dot, 200), 4);
    assert_close(x_at(dot, 300), 3);
}

TEST(add_and_multiply_follow_replace_in_their_order_once_started) {
    const spg_target dot = add_dot();
    animate(dot, HOLD(SPG_X, 5), .mode = SPG_MODE_ADD, .start = N(200));
    animate(dot, HOLD(SPG_X, 3), .mode = SPG_MODE_MULTIPLY, .start = N(100));
    const spg_track base = animate(dot, HOLD(SPG_X, 10));
    animate(dot, HOLD(SPG_X, 1), .mode = SPG_MODE_ADD, .start = N(300));
    assert_close(x_at(dot, 0), 10);
    assert_close(x_at(dot, 100), 30);
    assert_close(x_at(dot, 300), (10 + 5) * 3 + 1);
    assert_ok(spg_track_cancel(stage, base));
    assert_close(x_of(dot), 5 * 3 + 1);
    assert_stale(spg_track_cancel(stage, base));
}

TEST(colours_add_and_multiply_by_channel) {
    const spg_target layer = add_layer(.count = 2, .values.color = N(0x80c010));
    animate(item_of(layer, 0), HOLD(SPG_COLOR, 0x108020), .mode = SPG_MODE_ADD);
    animate(item_of(layer, 1), HOLD(SPG_COLOR, 0xff5500), .mode = SPG_MODE_MULTIPLY);
    assert_color(state_of(layer, 0).color, rgba(0x90, 255, 0x30, 255), 0);
    assert_color(state_of(layer, 1).color, rgba(0x80, 0x40, 0, 255), 0);
}

TEST(an_item_runs_as_many_tracks_as_the_limit_each_with_its_own_period) {
    const spg_target layer = add_layer(.count = 2);
    double sum = 0;
    for (uint32_t i = 0; i < SPG_MAX_ITEM_TRACKS; i++) {
        animate(i < 60 ? layer : item_of(layer, 0), RAMP(SPG_X, 0, 1, 100 + i), .loop = SPG_FOREVER,
                .mode = SPG_MODE_ADD);
        sum += fmod(5000.5, 100 + i) / (100 + i);
    }
    assert_close(x_at(layer, 5000.5), sum);
    assert_status(try_animate(layer, HOLD(SPG_Y, 1)), SPG_ERROR_LIMIT, "limit of 128");
    animate(item_of(layer, 1), HOLD(SPG_Y, 1));
}

TEST(a_track_on_a_layer_reaches_later_items_unless_it_holds_arrays) {
    const spg_target layer = add_layer(.count = 2);
    animate(layer, RAMP(SPG_X, 0, 100, 100));
    animate(layer, CHANNELS(KEYS(SPG_Y, {0, EACH(1, 2)})));
    animate(layer, CHANNELS(KEYS(SPG_SIZE, {0, RANDOM(10, 11)})));
    advance(30);
    const spg_item_state late = state_of(add_items(layer, 1, .y = N(9)), 0);
    assert_close(late.x, 30);
    assert_close(late.y, 9);
    assert_near(late.size, 10.5, 0.5);
    assert_close(state_of(layer, 1).y, 2);
}

TEST(bad_tracks_are_refused_with_their_place) {
    const spg_target dot = add_dot();
    assert_invalid(
        try_animate(dot, CHANNELS(KEYS(SPG_ALPHA, {0, N(1)}, {1000, N(0)}, {400, N(1)}))),
        "keys.alpha[2]: time 400 is before 1000");
    assert_invalid(try_animate(dot, CHANNELS({SPG_X})), "keys.x: has no keys");
    assert_invalid(try_animate(dot, RAMP(SPG_X, 0, NAN, 5)), "keys.x[1]: ");
    assert_invalid(try_animate(dot, RAMP(SPG_X, 0, 1, INFINITY)), "keys.x[1]: time");
    assert_invalid(try_animate(dot, HOLD(SPG_COLOR, 0.5)), "keys.color[0]: 0.5 is not a colour");
    assert_invalid(try_animate(dot, HOLD(SPG_ZOOM, 1)), "keys.zoom: is not a property of items");
    assert_invalid(try_animate(dot, CHANNELS(KEYS(SPG_X, {0, N(1), {"wobble"}}))),
                   "keys.x[0]: unknown ease \"wobble\"");
    assert_invalid(try_animate(dot, CHANNELS(KEYS(SPG_X, {0, EACH(1, 2)}))), "2 values for 1");
    assert_invalid(try_animate(dot, HOLD(SPG_X, 1), .speed = N(0)), "speed: 0 is not above 0");
    assert_invalid(try_animate(dot, HOLD(SPG_X, 1), .loop = -1), "loop: -1");
    assert_invalid(try_animate(dot, CHANNELS(KEYS(SPG_X, {0, N(1)}), {SPG_Y, .to = N(1)})),
                   "either keys or to");
    assert_invalid(try_animate(dot, .loop = 1), "a track needs keys");
    assert_close(x_at(dot, 1000), 0);
    assert_close(spg_stage_describe(stage).duration, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(values_hold_outside_the_keys_and_are_linear_between),
        STAGE_TEST(any_number_of_keys_is_searched_rightly),
        STAGE_TEST(of_keys_at_one_time_the_first_is_approached_and_the_last_applies),
        STAGE_TEST(keys_past_the_duration_are_only_approached),
        STAGE_TEST(a_duration_of_zero_is_finished_at_its_start),
        STAGE_TEST(start_defaults_to_now_and_delay_and_speed_apply),
        STAGE_TEST(loops_end_on_their_last_moment),
        STAGE_TEST(a_rest_holds_the_end_of_each_cycle_but_the_last),
        STAGE_TEST(a_loop_is_as_exact_on_day_30_as_in_its_first_cycle),
        STAGE_TEST(items_have_their_own_start_delay_and_speed),
        STAGE_TEST(a_stagger_by_distance_spreads_from_its_point),
        STAGE_TEST(each_item_passes_through_its_own_keys),
        STAGE_TEST(every_property_animates),
        STAGE_TEST(a_fading_colour_keeps_its_hue),
        STAGE_TEST(a_flipbook_shows_each_frame_for_its_duration),
        STAGE_TEST(the_replace_track_that_started_last_applies),
        STAGE_TEST(add_and_multiply_follow_replace_in_their_order_once_started),
        STAGE_TEST(colours_add_and_multiply_by_channel),
        STAGE_TEST(an_item_runs_as_many_tracks_as_the_limit_each_with_its_own_period),
        STAGE_TEST(a_track_on_a_layer_reaches_later_items_unless_it_holds_arrays),
        STAGE_TEST(bad_tracks_are_refused_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
