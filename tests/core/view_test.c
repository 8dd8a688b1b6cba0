// Where items land: views, the camera, layer transforms, wrapping, the pointer, density, picking.
#include "core/support.h"

static uint32_t count_in(spg_rect rect) {
    uint32_t count = 0;
    assert_ok(spg_stage_pick_rect(stage, rect, NULL, 0, &count));
    return count;
}

#define assert_centre_at(x, y)                                                                     \
    assert_int_equal(count_in((spg_rect){(x) - 0.02, (y) - 0.02, (x) + 0.02, (y) + 0.02}), 1)

// The picked item's number, or -1.
static int picked(double x, double y) {
    spg_items item = {0};
    assert_ok(spg_stage_pick(stage, (spg_point){x, y}, &item));
    return item.count ? (int)item.first : -1;
}

TEST(a_view_may_be_flipped_and_fitted) {
    const double wanted[][2] = {{150, 25}, {125, 25}, {150, 0}};
    for (int fit = SPG_FIT_STRETCH; fit <= SPG_FIT_COVER; fit++) {
        reopen_stage();
        const spg_target layer = add_layer(.style = {.view = {0, 4, 4, 0}, .fit = (spg_fit)fit},
                                           .count = 1, .values = {N(3), N(3)});
        assert_centre_at(wanted[fit][0], wanted[fit][1]);
        spg_point point = {wanted[fit][0], wanted[fit][1]};
        assert_ok(spg_layer_from_stage(stage, layer.items.layer, &point));
        assert_close(point.x, 3);
        assert_close(point.y, 3);
    }
}

TEST(coordinates_near_ten_million_do_not_jitter) {
    const spg_target layer = add_layer(.style.view = {1e7, 1e7, 1e7 + 10, 1e7 + 10});
    const spg_target dot = add_items(layer, 1, .x = N(1e7), .y = N(1e7 + 0.123));
    animate(dot, TO(SPG_X, 1e7 + 1), .duration = N(100));
    for (int time = 0; time <= 100; time++) {
        assert_near(x_at(dot, time), 1e7 + time * 0.01, 1e-5);
        assert_centre_at(time * 0.2, 1.23);
    }
}

TEST(the_camera_pans_then_zooms_and_turns_about_the_middle) {
    const spg_target layer = add_layer(.count = 1, .values = {N(130), N(50), N(10)});
    set_values(spg_target_camera(), .x = N(20));
    assert_centre_at(110, 50);
    animate(spg_target_camera(), CHANNELS({SPG_ZOOM, .to = N(5)}, {SPG_ROTATION, .to = N(180)}));
    seek(150);
    assert_centre_at(100, 20);
    assert_int_equal(picked(114, 20), 0);
    assert_int_equal(picked(116, 20), -1);
    double zoom = 0;
    assert_ok(spg_target_get(stage, spg_target_camera(), SPG_ZOOM, &zoom));
    assert_close(zoom, 3);
    spg_point point = {130, 50};
    assert_ok(spg_layer_to_stage(stage, layer.items.layer, &point));
    assert_close(point.y, 20);
}

TEST(sizes_in_a_view_stay_in_pixels_under_the_camera) {
    add_layer(.style.view = {-1, -1, 1, 1}, .count = 1, .values.size = N(10));
    set_values(spg_target_camera(), .zoom = N(4));
    assert_int_equal(picked(104, 50), 0);
    assert_int_equal(picked(106, 50), -1);
}

TEST(parallax_takes_a_share_of_the_camera) {
    add_layer(.style = {.has_parallax = true, .parallax = 0.5}, .count = 1,
              .values = {N(130), N(50)});
    add_layer(.style.has_parallax = true, .count = 1, .values = {N(7), N(9)});
    set_values(spg_target_camera(), .x = N(20), .zoom = N(4));
    assert_centre_at(100 + (30 - 10) * 2, 50);
    assert_centre_at(7, 9);
}

TEST(a_layer_moves_as_a_whole_before_the_hosts_transform) {
    const spg_target layer = add_layer(.count = 1, .values = {N(110), N(50), .offset_x = N(5)});
    animate(layer, CHANNELS({SPG_ZOOM, .to = N(2)}, {SPG_ANGLE, .to = N(90)},
                            {SPG_OFFSET_Y, .to = N(-3)}, {SPG_X, .to = N(115)}));
    seek(300);
    assert_centre_at(105, 77);
    assert_ok(spg_stage_set_transform(stage, (double[]){0.5, 0, 0, 0.5, 1, 2}));
    assert_centre_at(53.5, 40.5);
}

TEST(a_wrap_rectangle_repeats_exactly) {
    const spg_target layer =
        add_layer(.style = {.wrap = SPG_WRAP_RECT, .wrap_rect = {10, 0, 60, 40}}, .count = 1,
                  .values = {N(-1003), N(135)});
    assert_close(x_of(layer), 47);
    assert_centre_at(47, 15);
}

TEST(an_item_wraps_only_once_it_has_wholly_left) {
    const spg_target layer =
        add_layer(.style.wrap = SPG_WRAP_EDGES, .count = 1, .values.size = N(20));
    animate(layer, RAMP(SPG_X, 0, 1000, 1000));
    int wraps = 0;
    for (int time = 0; time < 500; time++) {
        const double before = x_at(layer, time);
        const double after = x_at(layer, time + 1);
        wraps += after < before;
        assert_true(after < before ? before >= WIDTH + 9 && after <= -9
                                   : fabs(after - before - 1) < 1e-3);
    }
    assert_int_equal(wraps, 2);
}

TEST(items_flee_the_pointer_and_return) {
    const spg_target layer =
        add_layer(.style.push = {40, 20}, .values = {EACH(120, 50), EACH(50, 50)});
    set_values(spg_target_pointer(), .x = N(100), .y = N(50));
    assert_centre_at(120, 50);
    set_values(spg_target_pointer(), .strength = N(1));
    assert_centre_at(120 + 20 * 0.5 * 0.5, 50);
    assert_centre_at(50, 50);
    assert_close(x_of(layer), 120);
    assert_ok(
        spg_layer_set_style(stage, layer.items.layer, &(spg_layer_style){.push = {40, -500}}));
    assert_centre_at(100, 50);
    animate(spg_target_pointer(), TO(SPG_STRENGTH, 0));
    advance(300);
    assert_centre_at(120, 50);
}

TEST(density_is_kept_and_so_are_the_items) {
    const spg_target layer = add_layer(.density = 5000, .values.x = RANDOM(0, 1));
    animate(layer, CHANNELS(KEYS(SPG_Y, {0, RANDOM(3, 4)})));
    const double x = state_of(layer, 20).x;
    assert_int_equal(count_of(layer), 100);
    assert_ok(spg_stage_resize(stage, 100, 50));
    assert_int_equal(count_of(layer), 25);
    assert_ok(spg_stage_resize(stage, 400, 200));
    assert_int_equal(count_of(layer), 400);
    assert_near(state_of(layer, 20).x, x, 0);
    assert_near(state_of(layer, 399).y, 3.5, 0.5);
}

TEST(picking_finds_the_topmost_ink) {
    const spg_target layer = add_layer(.values = {EACH(50, 55, 60), N(50), N(20)});
    assert_int_equal(picked(52, 50), 2);
    assert_int_equal(picked(42, 50), 0);
    assert_int_equal(picked(69, 59), -1); // inside the box, outside the circle
    animate(item_of(layer, 2), TO(SPG_ALPHA, 0));
    advance(300);
    assert_int_equal(picked(52, 50), 1);
    assert_ok(spg_items_bring_to_front(stage, item_of(layer, 0).items));
    assert_int_equal(picked(52, 50), 0);
    spg_items found[2];
    uint32_t count = 0;
    assert_ok(spg_stage_pick_rect(stage, (spg_rect){70, 60, 0, 0}, found, 2, &count));
    assert_true(count == 2 && found[0].first == 1 && found[1].first == 0);
    assert_ok(spg_layer_set_style(stage, layer.items.layer, &(spg_layer_style){.hidden = true}));
    assert_int_equal(picked(52, 50), -1);
}

TEST(picking_passes_through_a_sprites_clear_texels) {
    const spg_color texels[] = {0xffffffff, 0, 0, 0};
    spg_image image = {0};
    assert_ok(spg_image_create(
        stage, &(spg_image_desc){NULL, &(spg_page){(const uint8_t *)texels, 2, 2}, 1}, &image));
    add_layer(.image = image, .count = 1, .values = {N(50), N(50), N(40), .rotation = N(90)});
    assert_int_equal(picked(60, 40), 0);
    assert_int_equal(picked(40, 40), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_view_may_be_flipped_and_fitted),
        STAGE_TEST(coordinates_near_ten_million_do_not_jitter),
        STAGE_TEST(the_camera_pans_then_zooms_and_turns_about_the_middle),
        STAGE_TEST(sizes_in_a_view_stay_in_pixels_under_the_camera),
        STAGE_TEST(parallax_takes_a_share_of_the_camera),
        STAGE_TEST(a_layer_moves_as_a_whole_before_the_hosts_transform),
        STAGE_TEST(a_wrap_rectangle_repeats_exactly),
        STAGE_TEST(an_item_wraps_only_once_it_has_wholly_left),
        STAGE_TEST(items_flee_the_pointer_and_return),
        STAGE_TEST(density_is_kept_and_so_are_the_items),
        STAGE_TEST(picking_finds_the_topmost_ink),
        STAGE_TEST(picking_passes_through_a_sprites_clear_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
