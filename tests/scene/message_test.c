// Bad scenes: each message names the place and the cause, and the stage stays as it was.
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>

#define LAYER(...) "{\"layers\": [{" #__VA_ARGS__ "}]}"
#define TRACK(...) "{\"layers\": [{\"count\": 2, \"tracks\": [{" #__VA_ARGS__ "}]}]}"

// clang-format off
static const char *const cases[][2] = {
    {"{\n  \"width\": 10,\n}", "line 3, column 1: not valid JSON"},
    {JSON({"seed": 1, "seed": 2}), "duplicate object key"},
    {"[]", "expected an object, not a list of 0"},
    {JSON({"holograms": 1, "version": 2}), "version: this scene is of version 2, newer than"},
    {JSON({"version": "1"}), "version: expected 1, not \"1\""},
    {JSON({"widht": 1}), "widht: unknown field \"widht\"; did you mean \"width\"?"},
    {JSON({"zzz": 1}), "; there are: $schema, version, width"},
    {JSON({"width": 0}), "width: expected a number above 0, not 0"},
    {JSON({"layers": {}}), "layers: expected a list, not an object"},
    {JSON({"layers": [{}, 3]}), "layers[1]: expected an object, not 3"},
    {JSON({"background": "blu"}), "background: expected a CSS colour"},
    {JSON({"background": {"fit": "fill"}}), "background.fit: expected cover, contain"},
    {JSON({"background": {"position": "left right"}}), "background.position: expected a position"},
    {JSON({"camera": {"size": 1}}), "camera.size: unknown field"},
    {LAYER("colour": "red"), "layers[0].colour: unknown field \"colour\"; did you mean \"color\"?"},
    {LAYER("count": 2, "links": {"from": [0, 1], "to": [1, 2]}), "layers[0].links.to[1]: there is no item 2 in a layer of 2"},
    {LAYER("count": 2, "links": {"data": [{"a": 0}, {"a": 5}], "from": {"column": "a"}, "to": 0}), "layers[0].links.from[1]: there is no item 5"},
    {LAYER("count": 2, "links": {"from": 0}), "layers[0].links: needs both from and to"},
    {LAYER("links": {"from": 0, "to": 0, "distance": 9}), "layers[0].links.distance: cannot be given together with from and to"},
    {LAYER("links": {"width": [1, 2]}), "layers[0].links.width: expected a number"},
    {LAYER("links": {"count": 2}), "layers[0].links.count: needs from and to"},
    {LAYER("trail": {"length": 2}), "layers[0].trail.length: unknown field"},
    {LAYER("trail": {"duration": 1e6}), "layers[0].trail.duration: must be from 0 to 100000 ms"},
    {LAYER("stroke": 2), "layers[0].stroke: expected an object"},
    {LAYER("scalex": 1), "did you mean \"scaleX\"?"},
    {LAYER("shape": "cicle"), "layers[0].shape: \"cicle\" is not one of circle, glow, square, star"},
    {LAYER("color": 0.5), "layers[0].color: expected a CSS colour or a whole number 0xRRGGBB, not 0.5"},
    {LAYER("color": 4278190080), "layers[0].color: expected a CSS colour"},
    {LAYER("color": ["red", "grene"]), "layers[0].color[1]: expected a CSS colour"},
    {LAYER("size": "4"), "layers[0].size: expected a number, not \"4\""},
    {LAYER("size": [1, null]), "layers[0].size[1]: expected a number, not null"},
    {LAYER("x": [1, 2], "y": [1, 2, 3]), "layers[0].y: has 3 values for 2 items"},
    {LAYER("x": {"randm": [1, 2]}), "layers[0].x: unknown kind of value \"randm\"; did you mean \"random\"?"},
    {LAYER("x": {"random": [1]}), "layers[0].x.random: expected a list of two, not a list of 1"},
    {LAYER("x": {"random": [1, 2], "pick": [1]}), "layers[0].x.pick: unknown field"},
    {LAYER("x": {"pick": []}), "layers[0].x: has nothing to pick from"},
    {LAYER("x": {"packed": [1]}), "layers[0].x: only color can be packed"},
    {LAYER("x": {"array": [1], "stride": 0}), "layers[0].x.stride: expected a number above 0"},
    {LAYER("x": {"column": "a"}), "layers[0].x.column: needs data, in this call or on the layer"},
    {LAYER("count": 1.5), "layers[0].count: expected a whole number from 0, not 1.5"},
    {LAYER("count": 1e12), "layers[0].count: 1e+12 items are past the limit of 67108864"},
    {LAYER("count": 1, "density": 1), "layers[0].density: cannot be given together with count"},
    {LAYER("view": [0, 0, 1]), "layers[0].view: expected four numbers"},
    {LAYER("view": [0, 0, 0, 0]), "layers[0].view: [left, top, right, bottom] has no area"},
    {LAYER("image": "spark"), "layers[0].image: unknown image \"spark\""},
    {LAYER("image": "spark.png"), "layers[0].image: \"spark.png\": No such file"},
    {JSON({"params": {"count": 1}, "layers": [{"count": {"param": "cuont"}}]}),
     "layers[0].count: unknown param \"cuont\"; did you mean \"count\"?"},
    {JSON({"params": {"n": "many"}, "layers": [{"count": {"param": "n"}}]}), "params.n: expected a whole number"},
    {JSON({"params": {"n": {"param": "n"}}, "layers": [{"x": {"param": "n"}}]}), "params.n: unknown kind of value \"param\""},
    {TRACK("keys": {"alpha": [[0, 1], [1000, 0], [400, 1]]}), "layers[0].tracks[0].keys.alpha[2]: time 400 is before 1000"},
    {TRACK("keys": {"alpah": [[0, 1]]}), "layers[0].tracks[0].keys.alpah: unknown field \"alpah\"; did you mean \"alpha\"?"},
    {TRACK("keys": {"x": []}), "layers[0].tracks[0].keys.x: expected a list of one or more keys"},
    {TRACK("keys": {"x": [0, 1]}), "layers[0].tracks[0].keys.x[0]: expected [time, value]"},
    {TRACK("keys": {"x": [[0, 1, "wobbly"], [1, 2]]}), "layers[0].tracks[0].keys.x[0]: unknown ease \"wobbly\""},
    {TRACK("keys": {"x": [[0, 1]]}, "to": {"y": 1}), "layers[0].tracks[0].to: cannot be given together with keys"},
    {TRACK("to": {"x": 1}, "loop": 0), "layers[0].tracks[0].loop: expected true or a number above 0, not 0"},
    {TRACK("to": {"x": 1}, "speed": 0), "layers[0].tracks[0].speed: 0 is not above 0"},
    {TRACK("to": {"x": 1}, "start": "intro"), "layers[0].tracks[0].start: no label is named \"intro\""},
    {TRACK("to": {"x": 1}, "delay": {"distance": [0, 0]}), "layers[0].tracks[0].delay: needs a range"},
    {TRACK("to": {"x": 1}, "target": "camera"), "layers[0].tracks[0].target: unknown field"},
    {JSON({"compositions": [{"children": [{"to": {"x": 1}}]}]}), "compositions[0].children[0]: needs a target"},
    {JSON({"compositions": [{"children": [{"formula": {"x": "t"}}]}]}), "compositions[0].children[0]: needs a target"},
    {JSON({"layers": [{"effect": {"images": {"a": null}, "layers": [{"sise": 1}]}}]}), "layers[0].effect.layers[0].sise"},
    {JSON({"layers": [{"name": "stars"}], "compositions": [{"children": [{"target": "star"}]}]}),
     "compositions[0].children[0].target: unknown target \"star\"; did you mean \"stars\"?"},
};
// clang-format on

TEST(bad_scenes_are_refused_and_change_nothing) {
    load(JSON({"width" : 50, "layers" : [ {"x" : 7} ]}));
    const size_t held = spg_stage_describe(stage).bytes_held;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], cases[i][1]);
    }
    assert_near(spg_stage_describe(stage).width, 50, 0);
    assert_int_equal(spg_stage_describe(stage).bytes_held, held);
    assert_near(item_at(0, 0).x, 7, 0);
}

TEST(deep_nesting_names_its_limit) {
    enum {
        DEPTH = 500
    };
    static char json[DEPTH * 16 + 64];
    size_t length = (size_t)snprintf(json, sizeof json, "{\"compositions\":[");
    for (int i = 0; i < 2 * DEPTH + 1; i++) {
        length += snprintf(json + length, sizeof json - length, "%s",
                           i < DEPTH ? "{\"children\":[" : "]}");
    }
    assert_int_equal(try_load(json), SPG_ERROR_LIMIT);
    assert_contains(spg_stage_error(stage), "compositions[0].children[0]");
    assert_contains(spg_stage_error(stage), "limit of 32");
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(bad_scenes_are_refused_and_change_nothing),
                                       STAGE_TEST(deep_nesting_names_its_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
