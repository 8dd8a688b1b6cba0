// Items that lie off the stage are skipped early, but never one that reaches into it.
#include "core/picture.h"

enum {
    WIDE = 4 * WIDTH
};

// Compares the stage with the left part of a wider one, on which the item's centre is in sight.
static void check_reaching_in(spg_target layer, double time) {
    static spg_color narrow[AREA];
    static spg_color wide[WIDE * HEIGHT];
    static const spg_color clear[AREA];
    seek(time);
    size_t inked = 0;
    for (int x = WIDTH + 5; x < WIDE; x += 9) {
        set_values(layer, .x = N(x), .y = N(HEIGHT / 2.0));
        assert_ok(spg_stage_resize(stage, WIDE, HEIGHT));
        paint_on_cpu(wide, WIDE, HEIGHT);
        assert_ok(spg_stage_resize(stage, WIDTH, HEIGHT));
        paint_on_cpu(narrow, WIDTH, HEIGHT);
        for (size_t y = 0; y < HEIGHT; y++) {
            assert_int_equal(count_differing(narrow + y * WIDTH, wide + y * WIDE, WIDTH, 1), 0);
        }
        inked += count_differing(narrow, clear, AREA, 0) > 0;
    }
    assert_true(inked >= 5);
    assert_ok(spg_layer_remove(stage, layer.items.layer));
}

TEST(an_ease_may_swing_past_its_keys) {
    const spg_ease wild = {"cubic-bezier(0.3, 9, 0.7, 9)"};
    spg_target layer = add_dot();
    animate(layer, RAMP(SPG_SIZE, 0, 40, 100), .ease = wild, .start = N(0));
    check_reaching_in(layer, 50);
    layer = add_layer(.count = 1, .values.size = N(40));
    animate(layer, TO(SPG_SIZE, 1), .ease = {"cubic-bezier(0.3, -9, 0.7, -9)"}, .start = N(0));
    check_reaching_in(layer, 150);
}

TEST(a_to_track_may_set_out_from_a_value_given_later) {
    const spg_target layer = add_dot();
    animate(layer, TO(SPG_SIZE, 1), .ease = {"cubic-bezier(0.3, -9, 0.7, -9)"}, .start = N(0));
    set_values(layer, .size = N(60));
    check_reaching_in(layer, 150);
}

TEST(a_rectangle_finds_a_trimmed_sprite_by_the_centre_of_its_whole_frame) {
    const spg_color white = 0xffffffff;
    const spg_page page = {(const uint8_t *)&white, 1, 1};
    const spg_frame frame = {.width = 1, .height = 1, .source_width = 64, .source_height = 64};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1, &frame, 1}, &image));
    add_layer(.image = image, .count = 1, .values = {N(50), N(50)});
    uint32_t count = 0;
    assert_ok(spg_stage_pick_rect(stage, (spg_rect){49, 49, 51, 51}, NULL, 0, &count));
    assert_int_equal(count, 1);
    assert_ok(spg_stage_pick_rect(stage, (spg_rect){0, 0, 40, 40}, NULL, 0, &count));
    assert_int_equal(count, 0);
}

TEST(tracks_that_add_and_multiply_pile_up) {
    const spg_target layer = add_dot();
    for (int i = 0; i < 2; i++) {
        animate(layer, HOLD(SPG_SIZE, 10), .mode = SPG_MODE_ADD);
        animate(layer, HOLD(SPG_SCALE, -3), .mode = SPG_MODE_MULTIPLY);
    }
    check_reaching_in(layer, 0);
}

TEST(values_for_each_item_and_fresh_ones_count) {
    const spg_target layer = add_layer(.count = 2);
    animate(layer, CHANNELS(KEYS(SPG_SIZE, {0, EACH(1, 30)})));
    animate(layer, CHANNELS(KEYS(SPG_SCALE_X, {0, RANDOM(7, 8)})), .fresh = true);
    check_reaching_in(layer, 0);
}

TEST(a_sprite_reaches_from_its_pivot_or_anchor_with_any_frame) {
    static spg_color texels[64 * 8];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = 0xffffffff;
    }
    const spg_page page = {(const uint8_t *)texels, 64, 8};
    const spg_frame frames[] = {{.width = 2, .height = 2},
                                {.width = 64, .height = 8},
                                {.width = 64, .height = 8, .has_pivot = true, .pivot = {6, 0.5}}};
    spg_image image = {0};
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1, frames, 2}, &image));
    spg_target layer = add_layer(.image = image, .count = 1, .values.size = N(12));
    animate(layer, HOLD(SPG_FRAME, 1));
    check_reaching_in(layer, 0);
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1, frames + 2, 1}, &image));
    check_reaching_in(add_layer(.image = image, .count = 1), 0);
    assert_ok(spg_image_create(stage, &(spg_image_desc){NULL, &page, 1}, &image));
    check_reaching_in(
        add_layer(.image = image, .count = 1, .style = {.has_anchor = true, .anchor = {6, 0.5}}),
        0);
}

TEST(the_pointer_pulls_items_in) {
    set_values(spg_target_pointer(), .x = N(0), .y = N(HEIGHT / 2.0), .strength = N(1));
    check_reaching_in(add_layer(.count = 1, .style.push = {1e5, -150}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(an_ease_may_swing_past_its_keys),
        STAGE_TEST(a_to_track_may_set_out_from_a_value_given_later),
        STAGE_TEST(a_rectangle_finds_a_trimmed_sprite_by_the_centre_of_its_whole_frame),
        STAGE_TEST(tracks_that_add_and_multiply_pile_up),
        STAGE_TEST(values_for_each_item_and_fresh_ones_count),
        STAGE_TEST(a_sprite_reaches_from_its_pivot_or_anchor_with_any_frame),
        STAGE_TEST(the_pointer_pulls_items_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
