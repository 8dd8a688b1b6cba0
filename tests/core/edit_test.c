// Values that are set among tweens, and streams of edits that must go on for ever.
#include "core/support.h"
#include "support/valid.h"

TEST(items_that_are_not_given_a_value_keep_theirs_and_can_be_sought) {
    const spg_target layer = add_layer(.count = 2);
    animate(layer, TO(SPG_X, 100), .duration = N(100));
    advance(100);
    set_values(item_of(layer, 0), .x = N(7));
    const spg_target given = add_items(layer, 1, .x = N(700));
    const spg_target plain = add_items(layer, 1, .y = N(1));
    assert_close(x_of(given), 700);
    assert_close(x_of(plain), 100);
    seek(50);
    assert_close(state_of(layer, 0).x, 7);
    assert_close(state_of(layer, 1).x, 50);
    seek(100);
    set_values(layer, .x = N(3));
    assert_close(x_of(add_items(layer, 1, .y = N(1))), 3);
}

TEST(each_item_of_a_stagger_takes_a_value_once_its_own_tween_is_over) {
    const spg_target layer = add_layer(.count = 2);
    animate(layer, TO(SPG_X, 100), .duration = N(100), .delay = SPREAD(0, 1000));
    advance(100);
    set_values(layer, .x = N(20));
    assert_close(state_of(layer, 0).x, 20);
    advance(950);
    assert_close(state_of(layer, 0).x, 20);
    assert_close(state_of(layer, 1).x, 60);
}

TEST(a_value_does_not_bring_back_the_tracks_that_were_taken_over) {
    const spg_target dot = add_dot();
    animate(dot, CHANNELS(KEYS(SPG_X, {0, N(1)}), KEYS(SPG_Y, {0, N(2)})));
    animate(dot, TO(SPG_X, 100));
    animate(dot, HOLD(SPG_X, 10), .mode = SPG_MODE_ADD);
    advance(300);
    animate(dot, TO(SPG_X, 0), .delay = N(100), .duration = N(100));
    set_values(dot, .x = N(50));
    assert_close(x_of(dot), 60);
    advance(150);
    assert_close(x_of(dot), 35);
}

TEST(a_tween_in_a_loop_has_not_finished) {
    const spg_target dot = add_dot();
    const spg_composition loop = compose(.duration = 200, .loop = 2);
    animate(dot, TO(SPG_X, 100), .duration = N(100), .composition = loop);
    advance(150);
    set_values(dot, .x = N(5));
    advance(100);
    assert_close(x_of(dot), 50);
    advance(150);
    set_values(dot, .x = N(6));
    assert_close(x_of(dot), 6);
}

TEST(retargeting_with_a_long_stagger_goes_on) {
    const spg_target layer = add_layer(.count = 3);
    size_t held = 0;
    for (int frame = 0; frame < 1440; frame++) {
        animate(layer, TO(SPG_X, frame), .duration = N(0), .delay = SPREAD(0, 2000));
        held = frame == 720 ? heap.bytes : held;
        if (frame % 97 == 0) {
            require_valid(stage);
            assert_close(state_of(layer, 0).x, frame);
            assert_near(state_of(layer, 2).x, fmax(frame - 288, 0), 1);
        }
        advance(1000.0 / 144);
    }
    assert_in_range(heap.bytes, 0, held);
}

TEST(a_long_chain_of_tweens_plays_in_order) {
    for (int live = 0; live < 2; live++) {
        reopen_stage();
        const spg_target dot = add_dot();
        for (int i = 0; i < 600; i++) {
            const spg_value when = N(i * 100);
            const spg_value none = {0};
            animate(dot, TO(SPG_X, i * 10 + 10), .duration = N(100), .start = live ? none : when,
                    .delay = live ? when : none);
        }
        advance(50);
        for (int i = 0; i < 600; i++, advance(100)) {
            assert_near(x_of(dot), i * 10 + 5, 0.01);
        }
    }
}

TEST(finished_launches_and_sums_keep_their_effect_in_flat_memory) {
    const spg_target layer = add_layer(.count = 2);
    const spg_target targets[] = {layer, add_dot(), spg_target_camera()};
    size_t held = 0;
    for (int i = 1; i <= 4000; i++) {
        for (size_t t = 0; t < COUNT_OF(targets); t++) {
            animate(targets[t], RAMP(SPG_ROTATION, 0, 9, 100),
                    .launch = {.speed = N(10), .gravity = N(400)});
        }
        animate(layer, RAMP(SPG_SIZE, 0, 0.5, 100), .mode = SPG_MODE_ADD);
        animate(layer, RAMP(SPG_SCALE_X, 1, i % 2 ? 2 : 0.5, 100), .mode = SPG_MODE_MULTIPLY);
        advance(100);
        held = i <= 1000 && heap.bytes > held ? heap.bytes : held;
    }
    assert_in_range(heap.bytes, 0, held + held / 10);
    for (size_t t = 0; t < 2; t++) {
        assert_near(state_of(targets[t], 0).x, 4000 * 10 * 0.1, 0.05);
        assert_near(state_of(targets[t], 0).y, 4000 * 400 * 0.1 * 0.1 / 2, 0.05);
        assert_close(state_of(targets[t], 0).rotation, 9);
    }
    assert_close(state_of(layer, 1).size, 4 + 2000);
    assert_close(state_of(layer, 1).scale_x, 1);
}

TEST(a_flipbook_can_be_restarted_for_ever) {
    const spg_target sprite = add_items(add_layer(.image = add_atlas()), 1, .x = N(1));
    for (int i = 0; i < 5000; i++) {
        animate(sprite, .animation = "spin", .loop = SPG_FOREVER);
        assert_int_equal(state_of(sprite, 0).frame, 0);
        advance(150);
        assert_int_equal(state_of(sprite, 0).frame, 1);
    }
}

TEST(tracks_that_can_be_sought_have_a_limit_of_their_own) {
    const spg_target dot = add_dot();
    for (uint32_t i = 0; i < SPG_MAX_ITEM_QUEUE; i++) {
        animate(dot, HOLD(SPG_X, i), .start = N(i));
    }
    assert_status(try_animate(dot, HOLD(SPG_X, 0)), SPG_ERROR_LIMIT, "limit of 4096");
    assert_close(x_at(dot, 3000.5), 3000);
    assert_ok(spg_items_remove(stage, dot));
}

// The loop is 1,000 ms long until the item goes, and 400 after.
TEST(a_loop_has_the_same_cycle_whether_or_not_anything_looked) {
    for (int looks = 0; looks < 2; looks++) {
        reopen_stage();
        const spg_target layer = add_layer(.count = 2);
        const spg_target kept = item_of(layer, 1);
        const spg_composition loop = compose(.loop = SPG_FOREVER);
        const spg_composition inner = compose(.parent = loop);
        animate(item_of(layer, 0), RAMP(SPG_X, 0, 1, 1000), .composition = loop);
        animate(kept, RAMP(SPG_X, 0, 1, 400), .composition = loop);
        advance(900);
        assert_ok(spg_items_remove(stage, item_of(layer, 0)));
        if (looks) {
            (void)x_of(kept);
        }
        animate(kept, RAMP(SPG_Y, 0, 1, 400), .composition = inner);
        assert_close(clock_of(loop).duration, 900 - 2 * 400 + 400);
    }
}

static uint32_t count_in(spg_rect rect) {
    uint32_t count = 0;
    assert_ok(spg_stage_pick_rect(stage, rect, NULL, 0, &count));
    return count;
}

TEST(wrapping_follows_the_edges_of_a_stage_that_is_zoomed_out) {
    const spg_target ship =
        add_layer(.count = 1, .values = {N(0), N(50)}, .style.wrap = SPG_WRAP_EDGES);
    animate(ship, RAMP(SPG_X, 0, 1000, 1000));
    set_values(spg_target_camera(), .zoom = N(0.5));
    assert_close(x_at(ship, 290), 290); // at 195 of the stage's 200 pixels
    assert_near(x_at(ship, 320), 320 - 2 * WIDTH, 7);
    assert_ok(spg_layer_remove(stage, ship.items.layer));
    add_layer(.count = 4000, .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT), N(1)},
              .style.wrap = SPG_WRAP_EDGES);
    assert_in_range(count_in((spg_rect){0, 0, WIDTH / 4.0, HEIGHT / 4.0}), 200, 300);
    assert_in_range(count_in((spg_rect){WIDTH * 0.75, 0, WIDTH, HEIGHT}), 900, 1100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(items_that_are_not_given_a_value_keep_theirs_and_can_be_sought),
        STAGE_TEST(each_item_of_a_stagger_takes_a_value_once_its_own_tween_is_over),
        STAGE_TEST(a_value_does_not_bring_back_the_tracks_that_were_taken_over),
        STAGE_TEST(a_tween_in_a_loop_has_not_finished),
        STAGE_TEST(retargeting_with_a_long_stagger_goes_on),
        STAGE_TEST(a_long_chain_of_tweens_plays_in_order),
        STAGE_TEST(finished_launches_and_sums_keep_their_effect_in_flat_memory),
        STAGE_TEST(a_flipbook_can_be_restarted_for_ever),
        STAGE_TEST(tracks_that_can_be_sought_have_a_limit_of_their_own),
        STAGE_TEST(a_loop_has_the_same_cycle_whether_or_not_anything_looked),
        STAGE_TEST(wrapping_follows_the_edges_of_a_stage_that_is_zoomed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
