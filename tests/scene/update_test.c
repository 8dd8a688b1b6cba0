// Updates and selections from C, with the stage's invariants checked after each step.
#include "scene/support.h"
#include "support/heap.h"
#include "support/valid.h"

#include <string.h>

// clang-format off
static const char keyed[] = JSON({"data": [{"id": "a", "v": 10}, {"id": "b", "v": 20}, {"id": "c", "v": 30}], "key": "id",
    "x": {"column": "v"}, "color": {"column": "id", "range": "tableau"}, "view": "data"});

static spg_layer add_keyed(void) {
    spg_layer layer = {0};
    assert_ok(spg_io_add_layer(stage, keyed, NULL, &layer));
    return layer;
}

TEST(a_file_updates_a_layer) {
    const spg_layer layer = add_keyed();
    write_text("next.csv", "id;v\nd;1,5\nc;50\na;0\n");
    assert_ok(spg_io_update_layer(stage, layer, JSON({"data": "next.csv", "duration": 100}), NULL, NULL));
    assert_ok(spg_stage_advance(stage, 50));
    require_valid(stage);
    assert_true(item_at(0, 0).x == 5 && item_at(0, 1).x == 20 && item_at(0, 2).x == 40 && item_at(0, 3).x == 1.5);
    assert_near(item_at(0, 1).alpha, 0.5, 0.01);
    assert_ok(spg_stage_advance(stage, 50));
    require_valid(stage);
    assert_int_equal(layer_at(0).count, 3);
}

TEST(a_formula_of_a_column_sees_the_new_values_of_other_properties) {
    spg_layer layer = {0};
    assert_ok(spg_io_add_layer(stage, JSON({"data": {"v": [10], "k": [2]}, "x": {"column": "v"}, "scale": {"column": "k"},
        "y": {"formula": "x * k", "let": {"k": {"column": "k"}}},
        "size": {"formula": "part + k * scaleY", "let": {"k": {"column": "k"}, "part": "y / 10"}},
        "rotation": {"formula": "scale * k", "let": {"k": {"column": "k"}}},
        "color": {"formula": "size > k * 10", "let": {"k": {"column": "k"}}, "range": ["black", "white"]}}), NULL, &layer));
    assert_true(item_at(0, 0).y == 20 && item_at(0, 0).size == 6);
    assert_ok(spg_io_update_layer(stage, layer, JSON({"data": {"v": [100, 100], "k": [3, 3]}}), NULL, NULL));
    assert_ok(spg_stage_advance(stage, 300));
    require_valid(stage);
    for (uint32_t i = 0; i < 2; i++) { // the one that stays, and the one that enters
        const spg_item_state item = item_at(0, i);
        assert_true(item.y == 100 * 3 && item.size == 30 + 3 * 3 && item.color == 0xffffffff);
        assert_true(item.rotation == 3 * 3);
    }
    assert_ok(spg_io_update_layer(stage, layer, JSON({"data": {"v": [null, 50], "k": [1, 1]}}), NULL, NULL));
    assert_ok(spg_stage_advance(stage, 300));
    assert_true(!item_at(0, 0).visible && item_at(0, 1).y == 50);
}

TEST(an_item_tells_its_row_after_an_update) {
    const spg_layer layer = add_keyed();
    spg_node cell;
    assert_ok(spg_io_update_layer(stage, layer, JSON({"data": {"id": ["d", "c"], "v": [1, 2]}}), NULL, NULL));
    assert_ok(spg_scene_read_cell(stage, (spg_items){layer, 2, 1}, NULL, &cell));
    assert_true(cell.type == SPG_NODE_NUMBER && cell.number == 1);
    assert_ok(spg_scene_read_cell(stage, (spg_items){layer, 3, 1}, "id", &cell));
    assert_string_equal(cell.text, "d");
    assert_ok(spg_scene_read_cell(stage, (spg_items){layer, 0, 1}, "id", &cell));
    assert_int_equal(cell.type, SPG_NODE_NULL);
}

// The lowest and the highest item stay at the edges of the padding, which is 5% of their distance.
TEST(a_view_keeps_pace_with_a_tween_of_its_layer) {
    const spg_layer layer = add_keyed();
    const double goals[] = {5000, 5001, 5004};
    const spg_track_desc tween = {&(spg_channel){SPG_X, .to = spg_value_doubles(goals, 3)}, 1, .ease.name = "ease-in-out"};
    for (int step = 0; step < 12; step++) {
        assert_ok(step % 4 ? SPG_OK : spg_track_create(stage, spg_target_layer(layer), &tween, NULL));
        assert_ok(spg_stage_advance(stage, 70));
        require_valid(stage);
        spg_point lowest = {item_at(0, 0).x};
        assert_ok(spg_layer_to_stage(stage, layer, &lowest));
        assert_near(lowest.x, spg_stage_describe(stage).width * 0.05 / 1.1, 0.2);
    }
    assert_ok(spg_composition_cancel(stage, (spg_composition){0}));
    require_valid(stage);
}

TEST(an_update_that_runs_out_of_memory_loses_no_item) {
    spg_stage *const kept = stage;
    heap_record heap = {0};
    long failures = 0;
    for (long fatal = 1; heap.countdown <= 0; fatal++) {
        heap.countdown = 0;
        assert_ok(spg_stage_create(&(spg_stage_desc){.allocator = {heap_resize, &heap}}, &stage));
        const spg_layer layer = add_keyed();
        assert_ok(spg_io_update_layer(stage, layer, JSON({"data": {"id": ["a", "c"], "v": [10, 30]}}), NULL, NULL));
        heap.countdown = fatal;
        const spg_status status = spg_io_update_layer(stage, layer, JSON({"data": {"id": ["b", "d", "a"], "v": [1, 2, 3]}}), NULL, NULL);
        const long left = heap.countdown;
        heap.countdown = 0;
        require_valid(stage);
        if (status != SPG_OK) {
            failures++;
            assert_status(status, SPG_ERROR_MEMORY, "out of memory");
            assert_true(layer_at(0).count == 3 && item_at(0, 0).x == 10 && item_at(0, 2).x == 30);
        }
        spg_stage_destroy(stage);
        assert_int_equal(heap.bytes, 0);
        heap.countdown = left;
    }
    stage = kept;
    assert_true(failures > 5);
}

// The model is an x for each number, or NaN once it is removed.
TEST(random_selections_touch_only_their_items) {
    enum { COUNT = 600 };
    static double model[COUNT];
    static double given[COUNT];
    static uint64_t numbers[COUNT];
    static uint32_t indices[COUNT];
    uint32_t seed = 5;
    load(JSON({"layers": [{"count": 600, "x": 0, "view": "data"}]}));
    const spg_layer layer = spg_layer_at(stage, 0);
    for (int round = 0; round < 300; round++) {
        spg_query query = {.indices = indices};
        for (uint32_t i = 0; i < layer_at(0).count; i++) {
            seed = seed * 1664525 + 1013904223;
            indices[query.index_count] = i;
            query.index_count += seed >> 24 < (round % 5 == 4 ? 6 : 90);
        }
        spg_selected selected = {numbers};
        assert_ok(spg_layer_select(stage, layer, &query, &selected));
        const spg_target target = spg_target_selection(layer, numbers, selected.count);
        for (uint32_t i = 0; i < selected.count; i++) {
            model[numbers[i]] = given[i] = round % 5 == 4 ? NAN : round + i / 4.0;
        }
        const spg_value value = spg_value_doubles(given, selected.count);
        const spg_track_desc tween = {&(spg_channel){SPG_X, .to = value}, 1, .delay = spg_value_spread(0, 50)};
        assert_ok(round % 5 == 4 ? spg_items_remove(stage, target)
                  : round % 2    ? spg_target_set(stage, target, &(spg_values){.x = value})
                                 : spg_track_create(stage, target, &tween, NULL));
        assert_ok(round % 7 ? SPG_OK : spg_target_bring_to_front(stage, spg_target_items((spg_items){layer, 0, COUNT})));
        assert_ok(spg_stage_advance(stage, 400));
        require_valid(stage);
        for (uint32_t number = 0, index = 0; number < COUNT; number++) {
            if (!isnan(model[number])) {
                assert_near(item_at(0, index++).x, model[number], 0);
            }
        }
    }
    assert_in_range(layer_at(0).count, 50, 300);
    assert_invalid(spg_items_remove(stage, spg_target_selection(layer, (uint64_t[]){9, 8}, 2)), "numbers[1] is not above");
}

TEST(items_with_times_of_their_own_are_one_track) {
    static char table[400 * 3 * 16];
    char *end = table + sprintf(table, "id,t\n");
    for (int row = 0; row < 400 * 3; row++) {
        end += sprintf(end, "%d,%d\n", row % 400, row);
    }
    write_text("t.csv", table);
    load(JSON({"layers": [{"data": "t.csv", "key": "id"}]}));
    spg_track track = {0};
    assert_ok(spg_io_add_track(stage, spg_target_layer(spg_layer_at(stage, 0)),
        JSON({"time": {"column": "t"}, "keys": {"x": {"column": "t"}}, "transient": true, "speed": 2}), NULL, &track));
    assert_ok(spg_stage_advance(stage, 100));
    require_valid(stage);
    assert_near(item_at(0, 7).x, 200, 0.01);
    assert_false(item_at(0, 201).visible);
    assert_ok(spg_stage_advance(stage, 500));
    require_valid(stage);
    assert_int_equal(layer_at(0).count, 0);
    assert_stale(spg_track_cancel(stage, track));
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_file_updates_a_layer),
        STAGE_TEST(a_formula_of_a_column_sees_the_new_values_of_other_properties),
        STAGE_TEST(an_item_tells_its_row_after_an_update),
        STAGE_TEST(a_view_keeps_pace_with_a_tween_of_its_layer),
        STAGE_TEST(an_update_that_runs_out_of_memory_loses_no_item),
        STAGE_TEST(random_selections_touch_only_their_items),
        STAGE_TEST(items_with_times_of_their_own_are_one_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
