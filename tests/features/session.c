#include "features/session.h"

#include "support/valid.h"

#include <spangle/io.h>

#include <string.h>

#define JSON(...) #__VA_ARGS__

enum {
    MOST_ITEMS = 4096,
};

// All that a session has been shown.
typedef struct outcome {
    spg_color pictures[2][AREA];
    spg_item_state items[8];
    spg_item_state picked;
    uint32_t selected;
    uint64_t first_added; // the item's number
} outcome;

static const renderer *drawer;
static outcome seen;
static uint32_t spent_numbers; // that are to be used up first, as an update that fails may do
static long fatal; // the allocation that is to fail, counted over the calls that may fail

// Whether the call is done with. One that ran out of memory must have said so, and is made again.
static bool after_call(spg_status status, bool may_fail) {
    const bool starved = may_fail && fatal > 0 && heap.countdown <= 0;
    fatal = may_fail ? heap.countdown : fatal;
    heap.countdown = 0;
    require_valid(stage);
    if (status != SPG_OK) {
        assert_status(status, starved ? SPG_ERROR_MEMORY : SPG_OK, starved ? "out of memory" : "");
    }
    return status == SPG_OK;
}

#define ATTEMPT(call, may_fail)                                                                    \
    do {                                                                                           \
        heap.countdown = (may_fail) ? fatal : 0;                                                   \
    } while (!after_call(call, may_fail))
// A GL session compiles its shaders anew, and edits are the same on each renderer.
#define EDIT(call) ATTEMPT(call, !drawer->on_gpu)
#define DRAW(call) ATTEMPT(call, true)

static void begin(const char *name) {
    char path[512];
    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/features/scenes/%s.json", name);
    memset(&seen, 0, sizeof seen);
    EDIT(spg_io_load_scene(stage, path, NULL));
    DRAW(drawer->open());
    EDIT(spg_stage_advance(stage, 250));
    DRAW(drawer->draw(seen.pictures[0]));
}

static void update(spg_layer layer, int round) {
    // clang-format off
    static const char *const tables[] = {
        JSON({"data": {"id": ["c", "d", "a"], "day": ["2024-03-01", "2024-05-01", "2023-12-01"], "v": [5, 50, 500]},
              "duration": 150, "enter": {"scale": 0}}),
        JSON({"data": {"id": ["e", "a", "b"], "day": ["2024-02-01", "2024-06-01", "2024-01-01"], "v": [900, 9, 90]},
              "duration": 150, "exit": {"size": 0}})};
    // clang-format on
    if (spent_numbers) {
        spg_items spent;
        EDIT(spg_layer_add(stage, layer, spent_numbers, NULL, &spent));
        EDIT(spg_items_remove(stage, spg_target_items(spent)));
    }
    EDIT(spg_io_update_layer(stage, layer, tables[round % 2], NULL, NULL));
}

// It takes away again all that it adds.
static void play_round(int round) {
    static uint64_t numbers[MOST_ITEMS];
    static const spg_point lasso[] = {{0, 0}, {WIDTH, 10}, {WIDTH, HEIGHT}, {10, HEIGHT}};
    // clang-format off
    static const char *const texts[] = {
        JSON({"let": {"r": 2}, "formula": {"size": "size + r * abs(sin(i + t / 99))"}}),
        JSON({"path": "M0 0 q9 9 20 0", "mode": "add", "duration": {"spread": [200, 400]}}),
        JSON({"source": "pointer", "launch": {"speed": 9}, "duration": 80, "loop": true})};
    // clang-format on
    const spg_layer layer = spg_layer_at(stage, 0);
    if (spg_layer_find(stage, "keyed").id.generation) {
        update(layer, round);
    }
    spg_items added;
    EDIT(spg_layer_add(stage, layer, 2, &(spg_values){N(60), SPREAD(20, 80)}, &added));
    seen.first_added = added.first;
    EDIT(spg_io_add_track(stage, spg_target_items(spg_items_at(added, 0)),
                          JSON({"to" : {"x" : 90, "y" : 40}, "arc" : 0.3}), NULL, NULL));
    spg_track tracks[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const spg_target target = i < 2 ? spg_target_layer(layer) : spg_target_items(added);
        EDIT(spg_io_add_track(stage, target, texts[i], NULL, &tracks[i]));
    }
    EDIT(spg_track_set(stage, tracks[0], &(spg_let){"r", N(3)}, 1));
    for (int step = 0; step < 2; step++) {
        const spg_values place = {N(40 + 30 * step), N(30 + round % 2 * 20)};
        EDIT(spg_target_set(stage, spg_target_pointer(), &place));
        EDIT(spg_stage_advance(stage, 50));
    }
    spg_selected selected = {numbers};
    EDIT(spg_layer_select(stage, layer, &(spg_query){lasso, COUNT_OF(lasso)}, &selected));
    const spg_target selection = spg_target_selection(layer, numbers, selected.count / 2 + 1);
    assert_true(selected.count > 0);
    EDIT(spg_target_set(stage, selection, &(spg_values){.alpha = N(0.7)}));
    EDIT(spg_io_add_track(stage, selection, JSON({"to" : {"rotation" : 30}}), NULL, NULL));
    spg_items picked;
    EDIT(spg_stage_pick_near(stage, (spg_point){1, 1}, 300, &picked));
    EDIT(spg_items_get(stage, spg_target_items(picked), 0, &seen.picked, 1, NULL));
    EDIT(spg_items_get(stage, spg_target_layer(layer), 0, seen.items, COUNT_OF(seen.items), NULL));
    DRAW(drawer->draw(seen.pictures[1]));
    seen.selected = selected.count;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        EDIT(spg_track_cancel(stage, tracks[i]));
    }
    EDIT(spg_items_remove(stage, spg_target_items(added)));
}

static void play_session(const char *name) {
    begin(name);
    play_round(0);
    drawer->close();
    reopen_stage(); // which finds any leak
}

static void assert_same_outcome(const outcome *wanted, long allocation) {
    bool same = seen.picked.x == wanted->picked.x && seen.selected == wanted->selected &&
                memcmp(seen.pictures, wanted->pictures, sizeof seen.pictures) == 0;
    for (size_t i = 0; i < COUNT_OF(seen.items); i++) {
        const spg_item_state *item = &wanted->items[i];
        same &= seen.items[i].alpha == item->alpha && seen.items[i].size == item->size;
    }
    if (!same) {
        fail_msg("the session went differently after allocation %ld failed", allocation);
    }
}

static void play_undisturbed(const char *name, uint32_t spent, outcome *result) {
    static outcome last;
    const long next = fatal;
    last = seen;
    fatal = 0;
    spent_numbers = spent;
    play_session(name);
    *result = seen;
    seen = last;
    fatal = next;
    spent_numbers = 0;
}

// An item's number decides how its pixels round. So a session in which a failure used up numbers is
// compared with one that used up as many.
static void each_allocation_may_fail(void **state) {
    static const spg_color blank[AREA];
    static outcome wanted;
    fatal = 0;
    play_undisturbed(*state, 0, &wanted);
    assert_true(count_differing(wanted.pictures[0], blank, AREA, 0) > 100);
    const uint64_t first_added = wanted.first_added;
    long allocation = 0;
    while (fatal <= 0) {
        fatal = ++allocation;
        play_session(*state);
        if (seen.first_added != wanted.first_added) {
            play_undisturbed(*state, (uint32_t)(seen.first_added - first_added), &wanted);
        }
        assert_same_outcome(&wanted, allocation);
    }
    assert_true(allocation > 5);
}

// Memory may settle during the first third of the rounds. An array may later still have to grow for
// a fuller frame.
static void memory_stays_flat(void **state) {
    const int rounds = drawer->on_gpu ? 90 : 450;
    size_t settled[2] = {0};
    fatal = 0;
    begin(*state);
    for (int round = 0; round < rounds; round++) {
        play_round(round);
        const size_t drawing = drawer->stats().bytes_held;
        const size_t held[] = {drawing, drawer->on_gpu ? 0 : heap.bytes - drawing};
        for (int i = 0; round < rounds / 3 && i < 2; i++) {
            settled[i] = held[i] > settled[i] ? held[i] : settled[i];
        }
        assert_in_range(held[0], 0, settled[0] + settled[0] / 3);
        assert_in_range(held[1], 0, settled[1] + settled[1] / 5);
    }
    drawer->close();
}

// clang-format off
#define SCENE_TESTS(name)                                                                          \
    {"each allocation may fail: " name, each_allocation_may_fail, open_stage, close_stage, name},  \
    {"memory stays flat: " name, memory_stays_flat, open_stage, close_stage, name}
// clang-format on

int run_session_tests(const renderer *tested, CMFixtureFunction before, CMFixtureFunction after) {
    const struct CMUnitTest tests[] = {
        SCENE_TESTS("formulas"), SCENE_TESTS("headings"), SCENE_TESTS("sources"),
        SCENE_TESTS("lines"),    SCENE_TESTS("effects"),  SCENE_TESTS("series"),
        SCENE_TESTS("updates"),  SCENE_TESTS("density"),  SCENE_TESTS("images"),
    };
    drawer = tested;
    return cmocka_run_group_tests(tests, before, after);
}
