// `to` tracks: where they begin, and what they take over.
#include "core/support.h"

TEST(a_retarget_makes_no_jump_and_stays) {
    const spg_target dot = add_dot();
    animate(dot, TO(SPG_SCALE, 2), .duration = N(500));
    advance(100);
    animate(dot, TO(SPG_SCALE, 1), .duration = N(100));
    const double wanted[] = {1.2, 1.1, 1, 1, 1, 1, 1, 1, 1, 1};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_close(state_of(dot, 0).scale_x, wanted[i]);
        assert_close(state_of(dot, 0).scale_y, wanted[i]);
        advance(50);
    }
}

TEST(other_properties_keep_moving) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(KEYS(SPG_X, {0, N(0)}, {1000, N(100)}),
                          KEYS(SPG_Y, {0, N(0)}, {1000, N(50)})));
    advance(200);
    animate(dot, TO(SPG_X, -10));
    animate(dot, TO(SPG_COLOR, 0));
    advance(150);
    assert_close(x_of(dot), 5);
    assert_close(state_of(dot, 0).y, 17.5);
    assert_color(state_of(dot, 0).color, rgba(127.5, 127.5, 127.5, 255), 1);
    set_values(dot, .size = N(9));
    advance(450);
    assert_close(x_of(dot), -10);
    assert_close(state_of(dot, 0).y, 40);
}

TEST(items_keep_moving_when_they_are_recoloured) {
    const spg_target layer = add_layer(.count = 2);
    animate(layer, CHANNELS({SPG_X, .to = EACH(100, 200)}), .duration = N(1000));
    advance(200);
    set_values(layer, .color = EACH(0xff0000, 0x0000ff));
    advance(300);
    assert_close(state_of(layer, 0).x, 50);
    assert_close(state_of(layer, 1).x, 100);
    assert_color(state_of(layer, 1).color, rgba(0, 0, 255, 255), 0);
}

TEST(it_begins_from_the_value_before_add_tracks) {
    const spg_target dot = add_dot();
    animate(dot, HOLD(SPG_X, 1000), .mode = SPG_MODE_ADD);
    animate(dot, RAMP(SPG_X, 0, 100, 100));
    advance(40);
    animate(dot, TO(SPG_X, 0), .duration = N(100));
    assert_close(x_of(dot), 1040);
    assert_close(x_at(dot, 90), 1020);
}

TEST(a_delayed_retarget_begins_from_where_each_item_then_is) {
    const spg_target layer = add_layer(.count = 3);
    const spg_track old = animate(layer, RAMP(SPG_X, 0, 1000, 1000));
    animate(layer, TO(SPG_X, 0), .duration = N(400), .delay = SPREAD(100, 300));
    advance(250);
    assert_close(state_of(layer, 0).x, 100 * (1 - 150.0 / 400));
    assert_close(state_of(layer, 1).x, 200 * (1 - 50.0 / 400));
    assert_close(state_of(layer, 2).x, 250);
    advance(250);
    assert_close(state_of(layer, 2).x, 150);
    assert_stale(spg_track_cancel(stage, old));
}

TEST(a_waiting_retarget_follows_edits) {
    const spg_target dot = add_dot();
    animate(dot, TO(SPG_X, 100), .duration = N(100), .delay = N(100));
    advance(50);
    set_values(dot, .x = N(60));
    assert_close(x_of(dot), 60);
    advance(100);
    assert_close(x_of(dot), 80);
}

TEST(a_retarget_may_begin_before_an_older_one_that_waits) {
    const spg_target dot = add_dot();
    animate(dot, TO(SPG_X, 50), .delay = N(500));
    animate(dot, TO(SPG_X, 100), .duration = N(100), .delay = N(100));
    set_values(dot, .x = N(20));
    assert_close(x_of(dot), 20);
    advance(150);
    assert_close(x_of(dot), 60);
}

TEST(a_take_over_is_for_good) {
    const spg_target dot = add_dot();
    animate(dot, RAMP(SPG_X, 0, 100, 100));
    animate(dot, HOLD(SPG_X, 77), .start = N(5000));
    advance(50);
    animate(dot, TO(SPG_X, 0));
    assert_close(x_at(dot, 10), 50);
    assert_close(x_at(dot, 6000), 0);
    animate(dot, HOLD(SPG_X, 9));
    assert_close(x_of(dot), 9);
}

TEST(tracks_with_a_start_chain_in_any_order_of_creation) {
    const spg_target dot = add_dot();
    animate(dot, TO(SPG_X, 0), .start = N(250), .duration = N(100));
    animate(dot, TO(SPG_X, 300), .start = N(200), .duration = N(100));
    animate(dot, TO(SPG_X, 100), .start = N(0), .duration = N(100));
    const double wanted[][2] = {{300, 100}, {50, 50}, {225, 150}, {-5, 0}, {150, 100}, {900, 0}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_close(x_at(dot, wanted[i][0]), wanted[i][1]);
    }
}

TEST(tracks_chain_across_compositions) {
    const spg_target dot = add_dot();
    const spg_composition first = compose(.start = N(0), .speed = 0.5);
    const spg_composition second = compose(.start = N(100), .speed = 2);
    animate(dot, TO(SPG_X, 100), .composition = first, .start = N(0), .duration = N(100));
    animate(dot, TO(SPG_X, 0), .composition = second, .start = N(40), .duration = N(100));
    assert_close(x_at(dot, 145), 30);
    assert_close(x_at(dot, 110), 55);
}

TEST(cancelling_a_take_over_leaves_the_value_shown_as_the_base) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(KEYS(SPG_X, {0, N(0)}, {1000, N(1000)}),
                          KEYS(SPG_Y, {0, N(0)}, {1000, N(1000)})));
    advance(100);
    const spg_track track = animate(dot, TO(SPG_X, 0), .duration = N(100));
    advance(25);
    assert_ok(spg_track_cancel(stage, track));
    advance(500);
    assert_close(x_of(dot), 75);
    assert_close(state_of(dot, 0).y, 625);
    set_values(dot, .x = N(3));
    assert_close(x_of(dot), 3);
    animate(dot, TO(SPG_X, 5));
    advance(150);
    assert_close(x_of(dot), 4);
}

TEST(a_cancelled_stagger_does_not_hide_later_tracks) {
    const spg_target layer = add_layer(.count = 2);
    const spg_track track = animate(layer, TO(SPG_X, 100), .delay = SPREAD(0, 500));
    advance(100);
    assert_ok(spg_track_cancel(stage, track));
    animate(layer, HOLD(SPG_X, 7), .delay = N(50));
    assert_close(state_of(layer, 1).x, 7);
    advance(1000);
    assert_close(state_of(layer, 1).x, 7);
}

TEST(a_cancel_leaves_the_base_of_what_a_later_track_took_over) {
    const spg_target dot = add_dot();
    const spg_track both = animate(dot, CHANNELS({SPG_X, .to = N(30)}, {SPG_Y, .to = N(30)}));
    advance(100);
    assert_ok(spg_track_cancel(stage, animate(dot, TO(SPG_X, 0))));
    const spg_track cover = animate(dot, HOLD(SPG_X, 77));
    assert_ok(spg_track_cancel(stage, both));
    assert_ok(spg_track_cancel(stage, cover));
    assert_close(x_of(dot), 10);
}

TEST(a_sprite_grows_from_its_natural_size) {
    const spg_target layer = add_layer(.image = add_atlas(), .count = 1);
    animate(layer, TO(SPG_SIZE, 32));
    seek(150);
    assert_close(state_of(layer, 0).size, 24);
}

TEST(a_retarget_on_a_layer_reaches_later_items_from_their_own_base) {
    const spg_target layer = add_layer(.count = 1);
    animate(layer, TO(SPG_X, 100), .duration = N(100));
    advance(50);
    assert_close(x_of(add_items(layer, 1, .x = N(40))), 70);
}

TEST(a_staggered_retarget_on_every_frame_is_never_refused) {
    const spg_target layer = add_layer(.count = 20);
    for (int frame = 0; frame < 600; frame++) {
        animate(layer, TO(SPG_X, frame), .delay = SPREAD(0, 500));
        advance(1000.0 / 144);
    }
    advance(800);
    assert_close(state_of(layer, 19).x, 599);
}

TEST(scattered_edits_reach_the_from_values_of_their_own_items) {
    const spg_target layer = add_layer(.count = 1000);
    for (uint32_t i = 0; i < 1000; i++) {
        animate(item_of(layer, i), TO(SPG_X, 100), .start = N(0), .duration = N(100));
    }
    seek(50);
    // A few edits are gone through one by one, and many as the range that covers them.
    for (uint32_t step = 499; step > 0; step /= 7) {
        double bases[1000];
        for (uint32_t i = 0; i < 1000; i++) {
            bases[i] = 2 * state_of(layer, i).x - 100;
        }
        for (uint32_t i = 0; i < 1000; i += step) {
            bases[999 - i] = step;
            assert_ok(spg_target_set(stage, item_of(layer, 999 - i), &(spg_values){N(step)}));
        }
        for (uint32_t i = 0; i < 1000; i++) {
            assert_near(state_of(layer, i).x, (bases[i] + 100) / 2, 1e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(scattered_edits_reach_the_from_values_of_their_own_items),
        STAGE_TEST(a_retarget_makes_no_jump_and_stays),
        STAGE_TEST(other_properties_keep_moving),
        STAGE_TEST(items_keep_moving_when_they_are_recoloured),
        STAGE_TEST(it_begins_from_the_value_before_add_tracks),
        STAGE_TEST(a_delayed_retarget_begins_from_where_each_item_then_is),
        STAGE_TEST(a_waiting_retarget_follows_edits),
        STAGE_TEST(a_retarget_may_begin_before_an_older_one_that_waits),
        STAGE_TEST(a_take_over_is_for_good),
        STAGE_TEST(tracks_with_a_start_chain_in_any_order_of_creation),
        STAGE_TEST(tracks_chain_across_compositions),
        STAGE_TEST(cancelling_a_take_over_leaves_the_value_shown_as_the_base),
        STAGE_TEST(a_cancelled_stagger_does_not_hide_later_tracks),
        STAGE_TEST(a_cancel_leaves_the_base_of_what_a_later_track_took_over),
        STAGE_TEST(a_sprite_grows_from_its_natural_size),
        STAGE_TEST(a_retarget_on_a_layer_reaches_later_items_from_their_own_base),
        STAGE_TEST(a_staggered_retarget_on_every_frame_is_never_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
