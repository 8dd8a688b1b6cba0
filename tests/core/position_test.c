// Positions that are given as doubles come back exactly, and are drawn where they belong.
#include "core/picture.h"

#define NOON 1.7e12

static void set_view(spg_target layer, spg_rect view) {
    assert_ok(spg_layer_set_style(stage, layer.items.layer, &(spg_layer_style){.view = view}));
}

// The middle of all ink, across.
static double drawn_x(void) {
    static spg_color pixels[AREA];
    double sum = 0;
    double ink = 0;
    paint_on_cpu(pixels, WIDTH, HEIGHT);
    for (int i = 0; i < AREA; i++) {
        sum += (i % WIDTH + 0.5) * (pixels[i] >> 24);
        ink += pixels[i] >> 24;
    }
    assert_true(ink > 0);
    return sum / ink;
}

TEST(doubles_come_back_whatever_the_layer_held_before) {
    const spg_target layer = add_layer(.values.x = EACH(NOON, NOON + 1000, NOON + 2000));
    set_values(layer, .x = EACH(1, 2, 3));
    assert_near(state_of(layer, 1).x, 2, 0);
    assert_ok(spg_items_remove(stage, layer));
    for (uint32_t i = 0; i < 300; i++) {
        const double x = random_between(-1, 1) * pow(10, random_between(-12, 20));
        assert_near(x_of(add_items(layer, 1, .x = N(x))), x, 0);
    }
}

TEST(keys_and_tweens_end_on_their_doubles) {
    const spg_target layer = add_layer(.count = 2);
    animate(layer,
            CHANNELS(KEYS(SPG_X, {0, N(NOON + 0.25)}, {100, EACH(NOON + 1000.1, NOON + 9)})));
    assert_near(x_at(layer, 0), NOON + 0.25, 0);
    assert_near(x_at(layer, 50), NOON + 500.175, 0.01);
    assert_near(x_at(layer, 100), NOON + 1000.1, 0);
    const spg_track tween = animate(layer, TO(SPG_X, -122.4194155), .ease = {"back-out"});
    assert_near(x_of(layer), NOON + 1000.1, 0);
    advance(300);
    assert_near(x_of(layer), -122.4194155, 0);
    assert_ok(spg_track_cancel(stage, tween));
    assert_near(x_of(layer), -122.4194155, 0);
}

TEST(fresh_values_and_offsets_keep_their_digits_far_out) {
    const spg_target layer = add_layer(.count = 50);
    const spg_target twin = add_layer(.count = 1, .values.x = N(NOON + 0.5));
    animate(layer,
            CHANNELS(KEYS(SPG_X, {0, RANDOM(NOON + 10, NOON + 20)}),
                     KEYS(SPG_Y, {0, PICK(NOON + 1, NOON + 2)})),
            .duration = N(100), .loop = SPG_FOREVER, .fresh = true);
    animate(twin, HOLD(SPG_X, 3), .mode = SPG_MODE_ADD);
    animate(twin, .launch.speed = N(10), .duration = N(1000));
    seek(550);
    for (uint32_t i = 0; i < 50; i++) {
        assert_near(state_of(layer, i).x, NOON + 15, 5.01);
        assert_near(fabs(state_of(layer, i).y - (NOON + 1.5)), 0.5, 0);
    }
    assert_near(x_of(twin), NOON + 0.5 + 3 + 5.5, 0.01);
}

// Each case is a place and the width of the view before the zoom.
static const double places[][2] = {{-122.4194155, 360},
                                   {0.7390851332151607, 1},
                                   {NOON + 12345678.9, 330 * DAY},
                                   {NOON + 65535.7, DAY}};

TEST(a_view_ten_million_times_narrower_is_drawn_to_a_tenth_of_a_pixel) {
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        reopen_stage();
        const double x = places[i][0];
        const double width = places[i][1] / 1e7;
        const spg_target layer = add_layer(.count = 1, .values = {N(x), N(50), N(8)});
        const spg_rect view = {x - width * 0.3137, 0, x + width * 0.6863, HEIGHT};
        set_view(layer, view);
        assert_near(drawn_x(), WIDTH * (x - view.left) / (view.right - view.left), 0.1);
    }
}

TEST(so_is_a_camera_that_has_tweened_to_that_zoom) {
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        reopen_stage();
        const double x = places[i][0];
        const spg_rect view = {x - places[i][1] * 0.7071, 0, x + places[i][1] * 0.2929, HEIGHT};
        const spg_target layer =
            add_layer(.count = 1, .values = {N(0), N(50), N(8)}, .style.view = view);
        const double pan =
            WIDTH * (x - view.left) / (view.right - view.left) - WIDTH / 2.0 - 20.3e-7;
        animate(layer, TO(SPG_X, x));
        animate(spg_target_camera(), CHANNELS({SPG_X, .to = N(pan)}, {SPG_ZOOM, .to = N(1e7)}));
        advance(300);
        assert_near(drawn_x(), WIDTH / 2.0 + 20.3, 0.1);
    }
}

static size_t bytes_for(spg_value x, spg_rect view) {
    const size_t before = heap.bytes;
    const spg_target layer = add_layer(.values.x = x, .style.view = view);
    animate(layer, CHANNELS({SPG_X, .to = x}));
    return heap.bytes - before;
}

TEST(floats_and_stage_pixels_take_no_more_memory) {
    enum {
        COUNT = 100000
    };
    static float floats[COUNT];
    static double doubles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        floats[i] = (float)(doubles[i] = random_between(0, WIDTH));
    }
    const spg_value values[] = {spg_value_floats(floats, COUNT), spg_value_doubles(doubles, COUNT)};
    for (int i = 0; i < 2; i++) { // a base, a from-value and a target of 4 bytes, and room to grow
        reopen_stage();
        assert_in_range(bytes_for(values[i], (spg_rect){0, 0, !i, !i}) / COUNT, 12, 13);
    }
}

TEST(a_missing_key_hides_only_the_segments_beside_it) {
    const spg_target layer = add_layer(.count = 1);
    animate(layer, CHANNELS(KEYS(SPG_X, {0, EACH(10)}, {100, EACH(20)}, {200, EACH(NAN)},
                                 {300, EACH(40)})));
    assert_close(x_at(layer, 100), 20);
    seek(100.1);
    assert_false(state_of(layer, 0).visible);
    seek(299.9);
    assert_false(state_of(layer, 0).visible);
    assert_close(x_at(layer, 300), 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(doubles_come_back_whatever_the_layer_held_before),
        STAGE_TEST(keys_and_tweens_end_on_their_doubles),
        STAGE_TEST(fresh_values_and_offsets_keep_their_digits_far_out),
        STAGE_TEST(a_view_ten_million_times_narrower_is_drawn_to_a_tenth_of_a_pixel),
        STAGE_TEST(so_is_a_camera_that_has_tweened_to_that_zoom),
        STAGE_TEST(floats_and_stage_pixels_take_no_more_memory),
        STAGE_TEST(a_missing_key_hides_only_the_segments_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
