// Formulas as scenes give them: their forms, and the places in their messages.
#include "scene/support.h"

// clang-format off
TEST(a_let_takes_every_kind_of_value) {
    write_text("rows.csv", "v,w\n10,1\n,2\n30,3\n");
    load(JSON({"params": {"k": 100, "half": {"formula": "a / 2", "let": {"a": [2, 4, 6]}}},
               "layers": [{"data": "rows.csv", "size": {"formula": "w * 2", "let": {"w": {"column": "w"}}}, "tracks": [{
                   "let": {"v": {"column": "v"}, "k": {"param": "k"}, "on": true, "h": {"param": "half"},
                           "sum": "v + k * on + h", "s": {"spread": [0, 1]}},
                   "formula": {"x": "sum", "y": 7, "rotation": {"formula": "s", "range": [0, 10, 90]},
                               "color": {"formula": "s", "range": "viridis"}}}]}]}));
    const spg_item_state last = item_at(0, 2);
    assert_near(last.x, 133, 0);
    assert_near(last.y, 7, 0);
    assert_near(last.size, 6, 0);
    assert_near(last.rotation, 90, 0);
    assert_color(last.color, rgba(0xfd, 0xe7, 0x25, 255), 2);
    assert_true(last.visible && !item_at(0, 1).visible);
}

TEST(prewarm_and_density_work_with_formulas) {
    load(JSON({"width": 100, "height": 100, "layers": [{"density": 400, "x": {"formula": "width"}, "tracks": [
        {"keys": {"y": [[0, 0], [1000, 1000]]}, "delay": {"formula": "50 + 100 * i"}, "loop": true, "prewarm": true}]}]}));
    assert_near(item_when(0, 0, 50).y, 0, 0.01);
    assert_near(item_when(0, 3, 50).y, 700, 0.01);
    assert_ok(spg_stage_resize(stage, 200, 100));
    assert_near(item_at(0, 7).x, 200, 0);
}

TEST(a_message_has_the_place_and_the_column) {
    assert_refused(JSON({"layers": [{"tracks": [{"formula": {"x": "2 + 3 * sinn(t)"}}]}]}),
                   "layers[0].tracks[0].formula.x, column 9: unknown name \"sinn\"; did you mean \"sin\"?");
    assert_refused(JSON({"camera": {"tracks": [{"let": {"a": "1 +"}, "formula": {"zoom": "a"}}]}}),
                   "camera.tracks[0].let.a, column 4: expected a number");
    assert_refused(JSON({"layers": [{"size": {"formula": "b", "let": {"b": "u"}}}]}), "layers[0].size.let.b, column 1: a Value");
    assert_refused(JSON({"layers": [{"tracks": [{"keys": {"x": [[0, {"formula": "?"}]]}}]}]}), "tracks[0].keys.x[0], column 1: ");
    assert_refused(JSON({"layers": [{"tracks": [{"path": "M1"}]}]}), "layers[0].tracks[0].path, column 3: expected a number");
    assert_refused(JSON({"layers": [{"tracks": [{"to": {"x": 1}, "formula": {"y": "1"}}]}]}), "formula: cannot be given together with to");
    assert_refused(JSON({"layers": [{"tracks": [{"to": {"x": 1}, "let": {"a": 1}}]}]}), "let: is only for a track with a formula");
    assert_refused(JSON({"layers": [{"orient": true}]}), "layers[0].orient: expected a string");
    assert_status(try_load(JSON({"params": {"f": {"formula": "a", "let": {"a": {"param": "f"}, "b": {"param": "f"}}}},
                                 "layers": [{"x": {"param": "f"}}]})), SPG_ERROR_LIMIT, "limit of 200");
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(a_let_takes_every_kind_of_value),
                                       STAGE_TEST(prewarm_and_density_work_with_formulas),
                                       STAGE_TEST(a_message_has_the_place_and_the_column)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
