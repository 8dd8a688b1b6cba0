// Listeners: what they hear, and what they may do.
#include "core/support.h"

#include <string.h>

// A letter for each event: start, loop, finish, remove.
static char heard[64];

static void note(spg_event event, __attribute__((unused)) void *user) {
    heard[strlen(heard)] = "SLFR"[event];
}

#define assert_heard(letters)                                                                      \
    do {                                                                                           \
        assert_string_equal(heard, letters);                                                       \
        memset(heard, 0, sizeof heard);                                                            \
    } while (0)

static spg_track listened(spg_track track) {
    memset(heard, 0, sizeof heard);
    assert_ok(spg_track_listen(stage, track, (spg_listener){note}));
    return track;
}

static spg_composition listened_composition(spg_composition composition) {
    memset(heard, 0, sizeof heard);
    assert_ok(spg_composition_listen(stage, composition, (spg_listener){note}));
    return composition;
}

TEST(playing_reports_each_event_once) {
    listened(animate(add_dot(), RAMP(SPG_X, 0, 1, 100), .delay = N(50), .loop = 3));
    const char *const wanted[] = {"", "S", "", "", "", "L", "", "", "", "L", "", "", "", "F", ""};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        advance(25);
        assert_heard(wanted[i]);
    }
}

TEST(a_long_advance_reports_one_loop) {
    listened(animate(add_dot(), RAMP(SPG_X, 0, 1, 100), .loop = 50));
    advance(600000);
    assert_heard("SLF");
}

TEST(a_seek_reports_only_the_finish) {
    listened(animate(add_dot(), RAMP(SPG_X, 0, 1, 100), .delay = N(50), .loop = 3));
    seek(200);
    advance(1);
    assert_heard("");
    seek(350);
    assert_heard("F");
    seek(400);
    seek(0);
    assert_heard("");
    advance(1000);
    assert_heard("SLF");
}

TEST(a_restart_by_seeking_to_the_start_reports_the_start_when_it_plays) {
    listened(animate(add_dot(), RAMP(SPG_X, 0, 1, 100)));
    advance(200);
    assert_heard("SF");
    seek(0);
    assert_heard("");
    advance(10);
    assert_heard("S");
}

TEST(a_late_listener_hears_the_finish) {
    const spg_track track = animate(add_dot(), TO(SPG_X, 1));
    advance(1000);
    listened(track);
    assert_close(spg_stage_idle_time(stage), 0);
    advance(0);
    assert_non_null(strchr(heard, 'F'));
    assert_close(spg_stage_idle_time(stage), INFINITY);
}

TEST(a_late_listener_does_not_hear_a_start_that_has_passed) {
    const spg_track track = animate(add_dot(), TO(SPG_X, 1));
    advance(100);
    listened(track);
    advance(100);
    assert_heard("");
    advance(100);
    assert_heard("F");
}

TEST(removal_is_reported_whatever_its_cause) {
    const spg_target dot = add_dot();
    assert_ok(spg_track_cancel(stage, listened(animate(dot, RAMP(SPG_X, 0, 1, 100)))));
    assert_heard("R");

    listened(animate(dot, RAMP(SPG_X, 0, 1, 100)));
    animate(dot, TO(SPG_X, 5));
    advance(0);
    assert_heard("R");

    listened(animate(dot, RAMP(SPG_Y, 0, 1, 100)));
    assert_ok(spg_items_remove(stage, dot));
    advance(0);
    assert_heard("R");

    listened(animate(add_dot(), RAMP(SPG_Y, 0, 1, 100), .transient = true));
    advance(100);
    assert_heard("SFR");

    listened(animate(spg_target_camera(), RAMP(SPG_Y, 0, 1, 100)));
    spg_stage *draft = NULL;
    assert_ok(spg_stage_draft(stage, NULL, &draft));
    assert_ok(spg_stage_commit(stage, draft));
    advance(0);
    assert_heard("R");
}

TEST(a_composition_finishes_at_either_end) {
    const spg_composition group = listened_composition(compose(.duration = 100, .loop = 2));
    advance(150);
    assert_heard("SL");
    advance(100);
    assert_heard("F");
    assert_ok(spg_composition_reverse(stage, group));
    advance(150);
    assert_heard("L");
    advance(100);
    assert_heard("F");
    assert_ok(spg_composition_reverse(stage, group));
    advance(10);
    assert_heard("S");
    assert_ok(spg_composition_cancel(stage, group));
    assert_heard("R");
}

TEST(seeking_a_composition_settles_all_below_it_and_nothing_else) {
    const spg_composition outer = compose(0);
    const spg_composition other = compose(0);
    const spg_composition inner = compose(.parent = compose(.parent = outer));
    float numbers[2] = {0};
    for (size_t i = 0; i < 2; i++) {
        animate(spg_target_variables(), CHANNELS({.variable = &numbers[i], .to = N(8)}),
                .duration = N(80), .composition = i ? other : inner);
    }
    const spg_target dot = add_dot();
    const spg_track older = animate(dot, HOLD(SPG_X, 1));
    animate(dot, TO(SPG_X, 2), .delay = N(30), .composition = inner);
    listened(animate(dot, RAMP(SPG_Y, 0, 1, 60), .composition = inner));
    advance(0);
    assert_heard("S");
    assert_ok(spg_composition_seek(stage, outer, 20));
    assert_close(numbers[0], 2);
    assert_ok(spg_composition_seek(stage, outer, 40));
    assert_stale(spg_track_cancel(stage, older));
    assert_heard("");
    assert_ok(spg_composition_seek(stage, outer, 70));
    assert_heard("F");
    assert_close(numbers[0], 7);
    assert_close(numbers[1], 0);
}

TEST(a_paused_composition_starts_when_it_plays) {
    const spg_composition group = listened_composition(compose(.duration = 100, .paused = true));
    advance(500);
    assert_heard("");
    assert_ok(spg_composition_play(stage, group));
    advance(1);
    assert_heard("S");
}

TEST(a_track_runs_anew_in_each_cycle_of_its_composition) {
    listened(animate(add_dot(), RAMP(SPG_X, 0, 1, 100), .composition = compose(.loop = 3)));
    const char *const wanted[] = {"S", "FS", "", "FS", "F", ""};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        advance(60);
        assert_heard(wanted[i]);
    }
}

TEST(a_stopped_loop_finishes_with_its_cycle) {
    const spg_track track =
        listened(animate(add_dot(), RAMP(SPG_X, 0, 1, 100), .loop = SPG_FOREVER));
    advance(130);
    assert_ok(spg_track_stop(stage, track));
    advance(69);
    assert_heard("SL");
    advance(1);
    assert_heard("F");
}

typedef enum deed {
    REMOVE_LAYER,
    CANCEL_ALL,
    ADD_LISTENERS,
    ADVANCE,
    COMMIT,
    DESTROY,
} deed;

static void act(spg_event event, void *user) {
    spg_stage *draft = NULL;
    if (event != SPG_EVENT_START) {
        return;
    }
    switch (*(deed *)user) {
    case REMOVE_LAYER:
        assert_ok(spg_layer_remove(stage, spg_layer_at(stage, 0)));
        break;
    case CANCEL_ALL:
        assert_ok(spg_composition_cancel(stage, STAGE));
        break;
    case ADD_LISTENERS:
        for (int i = 0; i < 100; i++) {
            assert_ok(spg_composition_listen(stage, compose(0), (spg_listener){0}));
        }
        break;
    case ADVANCE:
        advance(1000);
        break;
    case COMMIT:
        assert_ok(spg_stage_draft(stage, NULL, &draft));
        assert_ok(spg_stage_commit(stage, draft));
        break;
    case DESTROY:
        spg_stage_destroy(stage);
        stage = NULL;
        break;
    }
}

TEST(a_listener_may_do_anything) {
    const char *const wanted[] = {"SR", "SR", "S", "SF", "SR", ""};
    for (int i = REMOVE_LAYER; i <= DESTROY; i++) {
        reopen_stage();
        deed what = (deed)i;
        const spg_target dot = add_dot();
        assert_ok(spg_track_listen(stage, animate(dot, TO(SPG_X, 1)), (spg_listener){act, &what}));
        listened(animate(dot, TO(SPG_Y, 1)));
        advance(10);
        if (stage) {
            advance(0);
        }
        assert_heard(wanted[i]);
    }
}

static void commit_draft(__attribute__((unused)) spg_event event, void *draft) {
    assert_ok(spg_stage_commit(stage, draft));
}

TEST(a_drafts_listener_may_commit_it) {
    spg_stage *draft = NULL;
    assert_ok(spg_stage_draft(stage, NULL, &draft));
    for (int i = 0; i < 2; i++) {
        spg_composition group = {0};
        assert_ok(spg_composition_create(draft, &(spg_composition_desc){.duration = 99}, &group));
        assert_ok(
            spg_composition_listen(draft, group, (spg_listener){i ? note : commit_draft, draft}));
    }
    memset(heard, 0, sizeof heard);
    assert_ok(spg_stage_advance(draft, 1));
    advance(0);
    assert_heard("S");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(playing_reports_each_event_once),
        STAGE_TEST(a_long_advance_reports_one_loop),
        STAGE_TEST(a_seek_reports_only_the_finish),
        STAGE_TEST(a_restart_by_seeking_to_the_start_reports_the_start_when_it_plays),
        STAGE_TEST(a_late_listener_hears_the_finish),
        STAGE_TEST(a_late_listener_does_not_hear_a_start_that_has_passed),
        STAGE_TEST(removal_is_reported_whatever_its_cause),
        STAGE_TEST(a_composition_finishes_at_either_end),
        STAGE_TEST(seeking_a_composition_settles_all_below_it_and_nothing_else),
        STAGE_TEST(a_paused_composition_starts_when_it_plays),
        STAGE_TEST(a_track_runs_anew_in_each_cycle_of_its_composition),
        STAGE_TEST(a_stopped_loop_finishes_with_its_cycle),
        STAGE_TEST(a_listener_may_do_anything),
        STAGE_TEST(a_drafts_listener_may_commit_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
