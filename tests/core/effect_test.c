// Effect layers. A copy must look like the plain layers that closed forms say it stands for.
#include "core/picture.h"
#include "support/valid.h"

#include <string.h>

#define TRACKS(...) (spg_track_desc[]){__VA_ARGS__}, LENGTH(spg_track_desc, __VA_ARGS__)
#define EFFECT(...)                                                                                \
    &(spg_effect) {                                                                                \
        (spg_effect_layer[]){__VA_ARGS__}, LENGTH(spg_effect_layer, __VA_ARGS__)                   \
    }

// Three squares, 0, 10 and 20 below the middle, that go 40 to the right in a second.
#define ROW                                                                                        \
    EFFECT({{.style.shape = SPG_SHAPE_SQUARE,                                                      \
             .count = 3,                                                                           \
             .values = {.y = SPREAD(0, 20), .size = EACH(4, 6, 8), .color = N(0xff80ff)}},         \
            TRACKS({RAMP(SPG_X, 0, 40, 1000)})})
#define SPARKS(number)                                                                             \
    EFFECT({{.count = (number), .values.size = N(2)},                                              \
            TRACKS({.launch = {RANDOM(0, 360), RANDOM(10, 45)},                                    \
                    .duration = N(1000),                                                           \
                    .transient = true})})

static spg_color got[AREA];
static spg_color wanted[AREA];

static spg_target add_copies(spg_target layer, spg_values values, spg_value start) {
    spg_items items;
    assert_ok(spg_layer_add_copies(stage, layer.items.layer, 0, &values, start, &items));
    require_valid(stage);
    return spg_target_items(items);
}

// What ROW shows at an age, as plain items.
static void add_row(double x, double y, double scale, double angle, double age, double alpha) {
    const spg_target layer = add_layer(.style.shape = SPG_SHAPE_SQUARE);
    const double cosine = cos(angle * PI / 180) * scale;
    const double sine = sin(angle * PI / 180) * scale;
    for (int i = 0; i < 3; i++) {
        add_items(layer, 1, .x = N(x + age * 0.04 * cosine - i * 10 * sine),
                  .y = N(y + age * 0.04 * sine + i * 10 * cosine), .size = N((4 + 2 * i) * scale),
                  .rotation = N(angle), .alpha = N(alpha), .color = N(0xff8000));
    }
}

static void take_picture(double time) {
    seek(time);
    paint_on_cpu(got, WIDTH, HEIGHT);
    require_valid(stage);
    reopen_stage();
}

static void assert_same_picture(void) {
    static const spg_color empty[AREA];
    paint_on_cpu(wanted, WIDTH, HEIGHT);
    assert_true(count_differing(wanted, empty, AREA, 0) > 50);
    assert_int_equal(count_differing(got, wanted, AREA, 1), 0);
}

TEST(a_copy_places_turns_scales_tints_and_times_its_effect) {
    add_layer(.effect = ROW, .start = EACH(0, 300, 600, -600),
              .values = {EACH(20, 130, 9, 9), EACH(20, 30, 9, 9), .scale = EACH(1, 2, 1, 1),
                         .rotation = EACH(0, 30, 0, 0), .alpha = N(0.5), .color = N(0xffff00)});
    assert_close(spg_stage_describe(stage).duration, 1600);
    take_picture(500);
    add_row(20, 20, 1, 0, 500, 0.5);
    add_row(130, 30, 2, 30, 200, 0.5);
    assert_same_picture();
}

TEST(an_effect_is_in_pixels_under_any_view_and_its_copies_can_move) {
    const spg_target layer = add_layer(.effect = ROW, .style.view = {1.7e12, 1, 1.7e12 + 2000, 0},
                                       .values = {.y = N(0.5), .color = N(0xffff00)});
    animate(add_items(layer, 1, 0), RAMP(SPG_X, 1.7e12, 1.7e12 + 2000, 1000));
    take_picture(250);
    add_row(50, 50, 1, 0, 250, 1);
    assert_same_picture();
}

TEST(plays_that_repeat_may_overlap_and_are_exact_on_day_30) {
    add_layer(.effect = ROW, .repeat = 400, .count = 1,
              .values = {N(50), N(40), .color = N(0xffff00)});
    take_picture(30 * DAY + 100);
    for (int age = 900; age > 0; age -= 400) {
        add_row(50, 40, 1, 0, age, 1);
    }
    assert_same_picture();
}

TEST(an_effect_may_hold_another) {
    const spg_effect *row = ROW;
    const spg_effect *pair = EFFECT({{.effect = row,
                                      .start = EACH(0, 200),
                                      .values = {EACH(0, 10), EACH(0, 30), .alpha = N(0.5)}}});
    add_layer(.effect = pair, .count = 1, .start = N(100),
              .values = {N(150), N(5), .scale = N(1.5), .rotation = N(90), .color = N(0xffff00)});
    assert_close(spg_stage_describe(stage).duration, 1300);
    take_picture(700);
    add_row(150, 5, 1.5, 90, 600, 0.5);
    add_row(105, 20, 1.5, 90, 400, 0.5);
    assert_same_picture();
}

TEST(a_source_in_an_effect_follows_a_layer_of_the_same_copy) {
    const spg_effect *rocket =
        EFFECT({{.count = 4, .values = {.y = N(10), .size = N(8)}},
                TRACKS({.source.layer = "head", .delay = SPREAD(0, 750), .duration = N(250)})},
               {{"head", .count = 1, .values.size = N(0)}, TRACKS({RAMP(SPG_X, 0, 80, 1000)})});
    add_layer(.effect = rocket, .start = EACH(0, 150), .values = {N(20), EACH(20, 60)});
    take_picture(950);
    for (int y = 30; y < 80; y += 40) {
        add_layer(.count = 4, .values = {SPREAD(20, 80), N(y), N(8)});
    }
    assert_same_picture();
}

TEST(each_copy_has_random_values_of_its_own) {
    static spg_color pictures[200][AREA];
    const spg_target layer = add_layer(.effect = SPARKS(300), .values = {N(100), N(50)});
    for (size_t copy = 0; copy < COUNT_OF(pictures); copy++) {
        add_items(layer, 1, 0);
        advance(900);
        paint_on_cpu(pictures[copy], WIDTH, HEIGHT);
        advance(200);
        for (size_t other = 0; other < copy; other++) {
            assert_true(count_differing(pictures[copy], pictures[other], AREA, 64) > 1000);
        }
    }
}

TEST(a_copy_starts_now_can_be_picked_and_frees_itself) {
    const spg_target layer = add_layer(.effect = ROW);
    advance(5000);
    assert_true(spg_stage_idle_time(stage) == INFINITY);
    add_copies(layer, (spg_values){N(100), N(60)}, N(7000));
    const spg_target copy = add_items(layer, 1, .x = N(100), .y = N(20));
    advance(500);
    spg_items found;
    assert_ok(spg_stage_pick(stage, (spg_point){120, 40}, &found));
    assert_int_equal(found.first, copy.items.first);
    assert_int_equal(found.count, 1);
    assert_ok(spg_stage_pick(stage, (spg_point){100, 20}, &found));
    assert_int_equal(found.count, 0);
    assert_false(state_of(layer, 0).visible);
    advance(600);
    assert_int_equal(count_of(layer), 1);
    assert_close(spg_stage_idle_time(stage), 900);
    advance(2000);
    assert_int_equal(count_of(layer), 0);
}

TEST(memory_stays_flat_through_an_hour_of_spawning) {
    const spg_target layer = add_layer(.effect = SPARKS(8));
    size_t settled = 0;
    spg_items found;
    for (int frame = 0; frame < 36000; frame++) {
        add_items(layer, 1 + frame % 3, .x = N(frame % WIDTH));
        advance(100);
        if (frame % 50 == 0) {
            assert_ok(spg_stage_pick(stage, (spg_point){0}, &found));
        }
        settled = frame < 2000 && heap.bytes > settled ? heap.bytes : settled;
        assert_in_range(heap.bytes, 0, settled);
    }
}

TEST(a_picture_does_not_depend_on_the_way_to_its_time) {
    for (int run = 0; run < 6; run++) {
        add_layer(.effect = SPARKS(50), .count = 9, .start = RANDOM(0, 2000), .repeat = 700,
                  .values = {RANDOM(0, WIDTH), RANDOM(0, HEIGHT)});
        for (int step = 0; step < run * 9; step++) {
            assert_ok(run % 2 ? spg_stage_advance(stage, 3000.0 / (run * 9))
                              : spg_stage_seek(stage, random_between(0, 9000)));
            paint_on_cpu(got, WIDTH, HEIGHT);
        }
        take_picture(3000);
        if (run == 0) {
            memcpy(wanted, got, sizeof got);
        }
        assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
    }
}

TEST(each_allocation_of_an_effect_and_its_frame_may_fail) {
    const spg_effect *sparks = SPARKS(40);
    const spg_effect *effect =
        EFFECT({{"inner", .effect = sparks, .count = 2, .values.x = EACH(-30, 30)}},
               {{.count = 5},
                TRACKS({.source.layer = "inner", .launch.speed = N(20), .duration = N(900)})});
    const spg_layer_desc desc = {.effect = effect, .count = 1, .values = {N(100), N(50)}};
    make_layer(&desc);
    take_picture(500);
    memcpy(wanted, got, sizeof got);
    long fatal = 1;
    for (; heap.countdown <= 0; fatal++) {
        spg_items found;
        heap.countdown = fatal;
        const spg_status made = spg_layer_create(stage, &desc, NULL);
        const spg_status status =
            made == SPG_OK ? spg_stage_pick(stage, (spg_point){0}, &found) : made;
        const long left = heap.countdown;
        heap.countdown = 0;
        assert_true(status == SPG_OK || (status == SPG_ERROR_MEMORY && left <= 0));
        assert_int_equal(spg_stage_describe(stage).layer_count, made == SPG_OK);
        if (made != SPG_OK) {
            make_layer(&desc);
        }
        take_picture(500);
        assert_int_equal(count_differing(got, wanted, AREA, 0), 0);
        heap.countdown = left;
    }
    heap.countdown = 0;
    assert_true(fatal > 30);
}

#define try_layer(...) spg_layer_create(stage, &(spg_layer_desc){__VA_ARGS__}, NULL)

TEST(errors_name_their_place) {
    spg_effect_layer layer = {.desc.count = 1};
    const spg_effect circle = {&layer, 1};
    layer.desc.effect = &circle;
    assert_status(try_layer(.effect = &circle), SPG_ERROR_LIMIT,
                  "layers[0].effect: contains itself");
    assert_invalid(try_layer(.effect = EFFECT({{.style.wrap = SPG_WRAP_EDGES}})),
                   "effect.layers[0].wrap: is not for");
    assert_invalid(try_layer(.effect = EFFECT({{.style.links.distance = 50}})),
                   "effect.layers[0].links: is not for");
    assert_invalid(try_layer(.effect = EFFECT({{0}}, {{0}, TRACKS({.transient = true})})),
                   "effect.layers[1].tracks[0].duration");
    assert_invalid(try_layer(.repeat = 5), "repeat: is only for a layer with an effect");
    const spg_target copies = add_layer(.effect = ROW);
    assert_invalid(spg_layer_add_copies(stage, copies.items.layer, 2, NULL, EACH(1, 2, 3), NULL),
                   "start: has 3 values for 2 items");
    assert_int_equal(count_of(copies), 0);
    require_valid(stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_copy_places_turns_scales_tints_and_times_its_effect),
        STAGE_TEST(an_effect_is_in_pixels_under_any_view_and_its_copies_can_move),
        STAGE_TEST(plays_that_repeat_may_overlap_and_are_exact_on_day_30),
        STAGE_TEST(an_effect_may_hold_another),
        STAGE_TEST(a_source_in_an_effect_follows_a_layer_of_the_same_copy),
        STAGE_TEST(each_copy_has_random_values_of_its_own),
        STAGE_TEST(a_copy_starts_now_can_be_picked_and_frees_itself),
        STAGE_TEST(memory_stays_flat_through_an_hour_of_spawning),
        STAGE_TEST(a_picture_does_not_depend_on_the_way_to_its_time),
        STAGE_TEST(each_allocation_of_an_effect_and_its_frame_may_fail),
        STAGE_TEST(errors_name_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
