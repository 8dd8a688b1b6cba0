// Births at a source, against closed forms.
#include "core/picture.h"

enum {
    STREAM = 100 // items, born 10 ms apart, each living for a second
};

#define FROM(...) ((spg_track_source){__VA_ARGS__})

static spg_track feed(spg_target layer, spg_track_source source, spg_composition clock) {
    return animate(layer, .source = source, .composition = clock, .start = N(0),
                   .delay = SPREAD(0, 990), .duration = N(1000), .loop = SPG_FOREVER,
                   .transient = true);
}

static spg_target add_stream(spg_track_source source) {
    const spg_target layer = add_layer(.count = STREAM);
    feed(layer, source, STAGE);
    return layer;
}

static double birth_of(uint32_t item, double time) {
    return item * 10.0 + floor((time - item * 10.0) / 1000) * 1000;
}

// It goes 300 to the right in 700 ms, as the square of the time, and jumps back.
static spg_target add_ship(spg_composition clock) {
    const spg_target ship = add_dot();
    animate(ship, RAMP(SPG_X, 0, 300, 700), .ease = {"quad-in"}, .composition = clock,
            .start = N(0), .loop = clock.id.generation ? 1 : SPG_FOREVER);
    return ship;
}

static double ship_at(double time) {
    return 300 * pow(fmod(time, 700) / 700, 2);
}

static void check_stream(spg_target stream, double time, double (*path)(double)) {
    for (uint32_t i = 0; i < STREAM; i++) {
        const spg_item_state item = state_of(stream, i);
        assert_int_equal(item.visible, birth_of(i, time) >= 0);
        if (item.visible) {
            assert_near(item.x, path(birth_of(i, time)), 0.03);
        }
    }
}

static void check_seeks(spg_target stream) {
    const double times[] = {5000, 333.3, 30 * DAY + 77, 1400, 1399, 2100.5, 0};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        seek(times[i]);
        check_stream(stream, times[i], ship_at);
    }
}

TEST(items_are_born_where_a_keyed_source_was) {
    check_seeks(add_stream(FROM(add_ship(STAGE))));
}

TEST(also_across_the_cycles_of_its_composition) {
    check_seeks(add_stream(FROM(add_ship(compose(.loop = SPG_FOREVER)))));
}

TEST(a_paused_composition_that_holds_both_can_be_sought) {
    const spg_composition outer = compose(.paused = true, .speed = 2);
    const spg_target ship = add_ship(compose(.parent = outer, .loop = SPG_FOREVER));
    const spg_target stream = add_layer(.count = STREAM);
    feed(stream, FROM(ship), compose(.parent = outer));
    for (int time = 3000; time > 0; time -= 1234) {
        assert_ok(spg_composition_seek(stage, outer, time));
        check_stream(stream, time, ship_at);
    }
}

TEST(any_frame_rate_and_order_of_seeks_gives_the_same_bits) {
    spg_item_state wanted[STREAM];
    for (int run = 0; run < 8; run++) {
        reopen_stage();
        const spg_target stream = add_stream(FROM(add_ship(STAGE), .inherit = 0.5));
        for (int frame = 0; run % 2 && frame < run * 30; frame++) {
            advance(2500.0 / (run * 30));
        }
        for (int i = 0; run % 2 == 0 && i < run * 3; i++) {
            seek(random_between(0, 4000));
        }
        seek(2500);
        for (uint32_t i = 0; i < STREAM; i++) {
            const spg_item_state got = state_of(stream, i);
            wanted[i] = run ? wanted[i] : got;
            assert_true(got.x == wanted[i].x);
        }
    }
}

static double line_at(double time) {
    return 3 * time;
}

TEST(a_source_that_set_moves_leaves_an_even_stream) {
    for (int kind = 0; kind < 4; kind++) {
        reopen_stage();
        const spg_target source = kind % 2 ? add_dot() : spg_target_pointer();
        set_values(source, .x = N(0));
        const spg_target stream = add_stream(FROM(source));
        const int frames = kind < 2 ? 150 : 25;
        for (int frame = 1; frame <= frames; frame++) {
            advance(2500.0 / frames);
            set_values(source, .x = N(-5));
            (void)x_of(stream);
            set_values(source, .x = N(line_at(frame * 2500.0 / frames)));
        }
        check_stream(stream, 2500, line_at);
    }
}

TEST(a_jump_after_a_rest_and_a_retarget_leave_older_items_alone) {
    const spg_target ship = add_dot();
    const spg_target stream = add_stream(FROM(ship));
    advance(300);
    set_values(ship, .x = N(100));
    advance(300);
    animate(ship, TO(SPG_X, 300), .duration = N(200));
    advance(100);
    animate(ship, TO(SPG_X, 0), .duration = N(200));
    advance(295);
    for (uint32_t i = 0; i < STREAM; i++) {
        const double born = i * 10.0;
        const double moving = born < 700 ? born - 500 : fmax(900 - born, 0);
        assert_near(state_of(stream, i).x, born < 300 ? 0 : born < 600 ? 100 : moving, 0.01);
    }
}

TEST(inherited_velocity_is_slowed_by_drag) {
    const spg_target ship = add_dot();
    const spg_target spark = add_dot();
    animate(ship, RAMP(SPG_Y, 0, 2000, 10000));
    animate(spark, .source = {ship, .inherit = 0.5}, .launch = {.speed = N(30), .drag = N(2)},
            .start = N(1000), .duration = N(3000));
    seek(1800);
    const double coasted = (1 - exp(-2 * 0.8)) / 2;
    assert_near(state_of(spark, 0).x, 30 * coasted, 0.01);
    assert_near(state_of(spark, 0).y, 200 + 100 * coasted, 0.02);
    seek(30 * DAY);
    assert_near(state_of(spark, 0).y, 200 + 50 * (1 - exp(-6)), 0.02);
}

TEST(item_k_follows_source_item_k_and_a_removed_one_ends_its_stream) {
    const spg_target ships = add_layer(0);
    const spg_target three = add_items(ships, 3, .x = EACH(10, 20, 30));
    const spg_target stream = add_stream(FROM(three));
    advance(495);
    assert_ok(spg_items_remove(stage, item_of(ships, 1)));
    advance(300);
    assert_ok(spg_layer_remove(stage, ships.items.layer));
    advance(200);
    for (uint32_t i = 0; i < STREAM; i++) {
        const spg_item_state item = state_of(stream, i);
        assert_int_equal(item.visible, i < 50 || (i < 80 && i % 3 != 1));
        assert_true(!item.visible || item.x == 10 + i % 3 * 10);
    }
    advance(1000);
    assert_true(spg_stage_idle_time(stage) == INFINITY);
}

TEST(a_layer_may_be_named_before_it_is_made_and_gain_items) {
    const spg_target stream = add_stream(FROM(.layer = "ships"));
    const spg_target ships = add_layer(.name = "ships", .count = 1, .values.x = N(10));
    advance(495);
    add_items(ships, 4, .x = SPREAD(20, 50));
    advance(500);
    for (uint32_t i = 0; i < STREAM; i++) {
        assert_close(state_of(stream, i).x, i < 50 ? 10 : 10 + i % 5 * 10);
    }
}

static double under_camera(double time) {
    return (40 + time / 10) / WIDTH;
}

TEST(the_pointer_is_taken_into_the_layers_units_as_they_were) {
    const spg_target stream = add_layer(.count = STREAM, .style.view = {0, 0, 1, 1});
    feed(stream, FROM(spg_target_pointer()), STAGE);
    assert_false(state_of(stream, 0).visible);
    assert_true(spg_stage_describe(stage).uses_pointer);
    set_values(spg_target_pointer(), .x = N(40));
    animate(spg_target_camera(), RAMP(SPG_X, 0, 1000, 10000));
    seek(3000);
    check_stream(stream, 3000, under_camera);
}

TEST(a_source_may_have_a_source) {
    const spg_target shell = add_dot();
    animate(shell, .source = {add_ship(STAGE)}, .launch.speed = N(100), .duration = N(450),
            .loop = SPG_FOREVER);
    const spg_target stream = add_stream(FROM(shell));
    for (int time = 9000; time > 1000; time -= 3777) {
        seek(time);
        for (uint32_t i = 0; i < STREAM; i++) {
            const double age = fmod(birth_of(i, time), 450);
            assert_near(state_of(stream, i).x, ship_at(birth_of(i, time) - age) + age / 10, 0.03);
        }
    }
}

TEST(births_thin_out_below_the_full_speed_and_the_stage_then_sleeps) {
    const spg_target ship = add_dot();
    const spg_target stream = add_layer(.count = 4000);
    animate(ship, RAMP(SPG_X, 0, 100, 1000));
    feed(stream, FROM(ship, .full_speed = 400), STAGE);
    advance(999);
    uint32_t shown = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        shown += state_of(stream, i).visible;
    }
    assert_near(shown, 1000, 100);
    advance(900);
    assert_true(spg_stage_idle_time(stage) == 0);
    advance(200);
    assert_true(spg_stage_idle_time(stage) == INFINITY);
}

TEST(its_memory_is_bounded) {
    const spg_target ship = add_dot();
    const spg_target sparks = add_layer(0);
    add_stream(FROM(ship));
    size_t held = 0;
    for (int frame = 0; frame < 6000; frame++) {
        advance(50);
        set_values(ship, .x = N(frame % 200));
        animate(add_items(sparks, 3, 0), .source = {ship}, .duration = N(500), .transient = true);
        held = frame == 1000 ? spg_stage_describe(stage).bytes_held : held;
    }
    assert_int_equal(spg_stage_describe(stage).bytes_held, held);
}

TEST(a_track_of_any_length_has_a_small_table) {
    const spg_target dot = add_dot();
    animate(dot, .source = {add_layer(.count = 1, .values.x = N(7))}, .duration = N(1e13),
            .loop = 1e9);
    assert_close(x_at(dot, DAY), 7);
    assert_in_range(spg_stage_describe(stage).bytes_held, 0, 4 << 20);
}

TEST(a_source_that_follows_itself_is_refused) {
    const spg_target a = add_layer(.name = "a", .count = 2);
    const spg_target b = add_layer(.count = 2);
    assert_invalid(try_animate(a, .source.layer = "a", .duration = N(9)),
                   "source: the items would");
    animate(b, .source = {a}, .duration = N(9));
    assert_invalid(try_animate(a, .source = {b}, .duration = N(9)), "through the source of");
    animate(item_of(a, 0), .source = {item_of(a, 1)}, .duration = N(9));
    assert_invalid(try_animate(item_of(a, 1), .source = {item_of(a, 0)}, .duration = N(9)),
                   "follow themselves");
    assert_invalid(try_animate(spg_target_camera(), .source = {a}, .duration = N(9)),
                   "source: is only for items");
    assert_invalid(try_animate(b, .source = {spg_target_camera()}, .duration = N(9)),
                   "source: expected");
}

TEST(each_item_of_a_layer_may_follow_another_through_a_chain) {
    const spg_target ship = add_ship(STAGE);
    const spg_target layer = add_layer(.count = 30);
    const spg_track early = animate(add_dot(), .source = {ship}, .duration = N(9));
    for (uint32_t i = 0; i < 30; i++) { // ten chains of three, whose heads are born 20 ms apart
        animate(item_of(layer, i), .source = {i < 10 ? ship : item_of(layer, i - 10)},
                .start = N(i * 20), .duration = N(1000));
    }
    assert_ok(spg_track_cancel(stage, early)); // which moves the tables after its own
    seek(650);
    for (uint32_t i = 0; i < 30; i++) {
        assert_near(state_of(layer, i).x, ship_at(i % 10 * 20), 0.03);
    }
}

TEST(a_cancelled_take_over_throws_no_more_and_lets_go_of_its_source) {
    const spg_target ship = add_ship(STAGE);
    const spg_target dot = add_dot();
    seek(350);
    const spg_track tween =
        animate(dot, TO(SPG_Y, 100), .duration = N(100), .launch.speed = N(1000), .source = {ship});
    assert_near(x_at(dot, 400), ship_at(350) + 50, 0.03);
    assert_ok(spg_track_cancel(stage, tween));
    for (int time = 400; time < 600; time += 50) {
        assert_close(x_at(dot, time), 0);
        assert_close(state_of(dot, 0).y, 50);
        assert_true(state_of(dot, 0).visible);
        animate(add_dot(), RAMP(SPG_X, time, 1, 100)); // which may take the place of the table
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(items_are_born_where_a_keyed_source_was),
        STAGE_TEST(also_across_the_cycles_of_its_composition),
        STAGE_TEST(a_paused_composition_that_holds_both_can_be_sought),
        STAGE_TEST(any_frame_rate_and_order_of_seeks_gives_the_same_bits),
        STAGE_TEST(a_source_that_set_moves_leaves_an_even_stream),
        STAGE_TEST(a_jump_after_a_rest_and_a_retarget_leave_older_items_alone),
        STAGE_TEST(inherited_velocity_is_slowed_by_drag),
        STAGE_TEST(item_k_follows_source_item_k_and_a_removed_one_ends_its_stream),
        STAGE_TEST(a_layer_may_be_named_before_it_is_made_and_gain_items),
        STAGE_TEST(the_pointer_is_taken_into_the_layers_units_as_they_were),
        STAGE_TEST(a_source_may_have_a_source),
        STAGE_TEST(each_item_of_a_layer_may_follow_another_through_a_chain),
        STAGE_TEST(births_thin_out_below_the_full_speed_and_the_stage_then_sleeps),
        STAGE_TEST(a_cancelled_take_over_throws_no_more_and_lets_go_of_its_source),
        STAGE_TEST(its_memory_is_bounded),
        STAGE_TEST(a_track_of_any_length_has_a_small_table),
        STAGE_TEST(a_source_that_follows_itself_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
