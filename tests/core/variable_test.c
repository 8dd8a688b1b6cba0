// Tracks on the caller's own numbers.
#include "core/support.h"

#include <stdlib.h>

#define VARIABLES spg_target_variables()

TEST(floats_and_doubles_are_written_as_clocks_move) {
    float small = 0;
    double large = 0;
    animate(VARIABLES,
            CHANNELS({KEY_LIST({0, N(1)}, {100, N(3)}), .variable = &small},
                     {KEY_LIST({0, N(0.1)}, {100, N(1e9 + 0.1)}), .double_variable = &large}),
            .start = N(0));
    advance(25);
    assert_close(small, 1.5);
    seek(100);
    assert_near(large, 1e9 + 0.1, 1e-5);
    seek(0);
    assert_near(large, 0.1, 1e-14);
}

TEST(a_retarget_begins_from_the_number_as_it_is) {
    float number = 10;
    animate(VARIABLES, CHANNELS({.to = N(40), .variable = &number}));
    advance(100);
    animate(VARIABLES, CHANNELS({.to = N(-10), .variable = &number}));
    advance(100);
    assert_close(number, 10);
    advance(1000);
    number = 100;
    advance(10);
    assert_close(number, 100);
    animate(VARIABLES, CHANNELS({.to = N(0), .variable = &number}));
    advance(150);
    assert_close(number, 50);
}

TEST(tracks_combine_on_a_variable) {
    double number = 10;
    animate(VARIABLES, CHANNELS({KEY_LIST({0, N(0)}, {100, N(8)}), .double_variable = &number}),
            .mode = SPG_MODE_ADD);
    const spg_track tripling =
        animate(VARIABLES, CHANNELS({KEY_LIST({0, N(3)}), .double_variable = &number}),
                .mode = SPG_MODE_MULTIPLY);
    advance(50);
    assert_close(number, 42);
    assert_ok(spg_track_cancel(stage, tripling));
    assert_close(number, 14);
}

TEST(a_variable_is_let_go_once_its_track_is_removed) {
    float *numbers = calloc(2, sizeof *numbers);
    const spg_track finishing = animate(VARIABLES, CHANNELS({.to = N(3), .variable = numbers}));
    const spg_track cancelled =
        animate(VARIABLES, CHANNELS({.to = N(3), .variable = numbers + 1}), .duration = N(900));
    advance(300);
    assert_ok(spg_track_cancel(stage, cancelled));
    assert_stale(spg_track_cancel(stage, finishing));
    seek(100);
    assert_close(numbers[0], 3);
    assert_close(numbers[1], 1);
    free(numbers);
    advance(100);
}

TEST(a_variable_in_a_composition_plays_back) {
    float number = 2;
    const spg_composition group = compose(0);
    animate(VARIABLES, CHANNELS({.to = N(5), .variable = &number}), .composition = group);
    advance(1000);
    assert_close(number, 5);
    assert_ok(spg_composition_reverse(stage, group));
    advance(1000);
    assert_near(number, 2, 0);
}

TEST(bad_variables_are_refused_by_name) {
    float number = 0;
    assert_invalid(try_animate(VARIABLES, CHANNELS({.to = N(1), .name = "volume"})),
                   "to.volume: names no variable");
    assert_invalid(try_animate(VARIABLES, CHANNELS({.to = N(1), .variable = &number},
                                                   {.to = N(2), .variable = &number})),
                   "animated twice");
    advance(1000);
    assert_near(number, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(floats_and_doubles_are_written_as_clocks_move),
        STAGE_TEST(a_retarget_begins_from_the_number_as_it_is),
        STAGE_TEST(tracks_combine_on_a_variable),
        STAGE_TEST(a_variable_is_let_go_once_its_track_is_removed),
        STAGE_TEST(a_variable_in_a_composition_plays_back),
        STAGE_TEST(bad_variables_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
