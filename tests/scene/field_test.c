// Each field of a scene reaches the stage.
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
TEST(an_empty_scene_has_the_defaults) {
    load(JSON({"$schema": "scene.schema.json", "layers": [{}]}));
    assert_near(spg_stage_describe(stage).width, 1280, 0);
    assert_near(spg_stage_describe(stage).height, 720, 0);
    assert_int_equal(layer_at(0).count, 0);
}

TEST(count_follows_arrays_tables_and_positions) {
    load(JSON({"layers": [
        {"size": [1, 2, 3]}, {"y": 4}, {"color": "red"}, {"x": 1, "count": 0},
        {"data": [{"a": 1}, {"a": 2}]}, {"x": {"pick": [1, 2, 3]}},
        {"tracks": [{"to": {"x": 5}}]}, {"tracks": [{"to": {"size": [1, 2, 3, 4]}}]},
        {"name": "late"}, {"density": 1000}, {"x": []},
        {"tracks": [{"path": "M0 0 L9 9"}]}, {"tracks": [{"formula": {"y": "t"}}]},
        {"tracks": [{"formula": {"size": "t"}}]}],
        "width": 500, "height": 200,
        "compositions": [{"children": [{"target": "late", "to": {"x": [1, 2]}}]}]}));
    static const uint32_t counts[] = {3, 1, 0, 0, 2, 1, 1, 4, 2, 100, 0, 1, 1, 0};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(layer_at(i).count, counts[i]);
    }
}

TEST(every_property_has_its_own_name) {
    static const char *const names[] = {[SPG_OPACITY] = "opacity", [SPG_OFFSET_X] = "offsetX", [SPG_OFFSET_Y] = "offsetY",
                                        [SPG_ZOOM] = "zoom", [SPG_ANGLE] = "angle"};
    for (spg_property property = SPG_OPACITY; property <= SPG_ANGLE; property++) {
        double value = 0;
        load(format(JSON({"layers": [{"%s": 0.25}]}), names[property]));
        assert_ok(spg_target_get(stage, spg_target_layer(spg_layer_at(stage, 0)), property, &value));
        assert_near(value, 0.25, 0);
    }
    load(JSON({"layers": [{"x": 1, "y": 2, "size": 3, "scale": 4, "scaleY": 5, "rotation": 6, "alpha": 0.5, "color": 1122867}]}));
    const spg_item_state item = item_at(0, 0);
    assert_true(item.x == 1 && item.y == 2 && item.size == 3 && item.scale_x == 4 && item.scale_y == 5 && item.rotation == 6);
    assert_near(item.alpha, 0.5, 0.002);
    assert_int_equal(item.color, rgba(0x11, 0x22, 0x33, 255));
}

TEST(style_fields_reach_the_layer) {
    load(JSON({"layers": [
        {"shape": "star", "blend": "screen", "filter": "nearest", "hidden": true, "anchor": [0, 1],
         "view": [4, 3, 2, 1], "fit": "cover", "parallax": 0, "wrap": [0, 0, 8, 9], "push": {"distance": -5}},
        {"wrap": true}]}));
    const spg_layer_style style = layer_at(0).style;
    assert_true(style.shape == SPG_SHAPE_STAR && style.blend == SPG_BLEND_SCREEN && style.filter == SPG_FILTER_NEAREST);
    assert_true(style.hidden && style.has_anchor && style.anchor.x == 0 && style.anchor.y == 1);
    assert_true(style.view.left == 4 && style.view.bottom == 1 && style.fit == SPG_FIT_COVER);
    assert_true(style.has_parallax && style.parallax == 0);
    assert_true(style.wrap == SPG_WRAP_RECT && style.wrap_rect.right == 8 && style.wrap_rect.bottom == 9);
    assert_true(style.push.radius == 100 && style.push.distance == -5);
    assert_int_equal(layer_at(1).style.wrap, SPG_WRAP_EDGES);
}

TEST(a_view_fits_items_and_their_keys) {
    load(JSON({"layers": [
        {"x": [10, 30, null], "y": [1, 5, 99], "view": {"padding": 0.25, "flipY": true}},
        {"x": [0, 10], "y": 3, "view": "data", "tracks": [{"to": {"x": [5, 100]}}, {"keys": {"x": [[0, [0, 900]]]}, "mode": "add", "start": 9}]}]}));
    spg_rect view = layer_at(0).style.view;
    assert_true(view.left == 5 && view.right == 35 && view.top == 6 && view.bottom == 0);
    view = layer_at(1).style.view;
    assert_true(view.left == -5 && view.right == 105 && view.top == 2.5 && view.bottom == 3.5);
}

TEST(random_values_share_a_draw_by_id) {
    load(JSON({"layers": [{"count": 50, "x": {"random": [0, 1], "id": "depth"}, "y": {"random": [10, 30], "id": "depth"},
        "size": {"random": [0, 1]}, "color": {"pick": ["red", 255]}}]}));
    int alike = 0;
    int red = 0;
    for (uint32_t i = 0; i < 50; i++) {
        const spg_item_state item = item_at(0, i);
        assert_near(item.y, 10 + 20 * item.x, 1e-4);
        assert_true(item.color == rgba(255, 0, 0, 255) || item.color == rgba(0, 0, 255, 255));
        alike += fabs(item.size - item.x) < 1e-3;
        red += item.color == rgba(255, 0, 0, 255);
    }
    assert_in_range(alike, 0, 2);
    assert_in_range(red, 10, 40);
}

TEST(arrays_may_be_interleaved_or_resampled) {
    load(JSON({"params": {"xy": [1, 2, 3, 4, 5, 6]}, "layers": [{
        "x": {"array": {"param": "xy"}, "stride": 2}, "y": {"array": {"param": "xy"}, "stride": 2, "offset": 1},
        "size": {"array": [1, 2, 3, 4, 5, 6, 7, 8, 9], "resample": true}, "color": {"packed": [1, 2, 2147483648]}}]}));
    assert_int_equal(layer_at(0).count, 3);
    const spg_item_state last = item_at(0, 2);
    assert_true(last.x == 5 && last.y == 6 && last.size == 8);
    assert_int_equal(last.color, rgba(0, 0, 0, 128));
}

TEST(params_are_overridden_and_the_output_shapes_the_stage) {
    const char *scene = JSON({"width": 400, "height": 100, "params": {"crowd": 10, "tint": "red", "top": 1, "none": null},
        "layers": [{"density": {"param": "crowd"}, "count": {"param": "none"}, "color": {"pick": [{"param": "tint"}]},
                    "size": {"random": [{"param": "top"}, {"param": "top"}]}}]});
    const char *params[] = {"crowd=1000", "tint=#00f", "top=9", "tnit=1"};
    spg_load_desc desc = {.params = params, .param_count = 3, .output_width = 1000, .output_height = 500};
    assert_ok(spg_io_load_scene_text(stage, scene, strlen(scene), &desc));
    assert_near(spg_stage_describe(stage).width, 200, 0);
    assert_int_equal(layer_at(0).count, 20);
    assert_int_equal(item_at(0, 0).color, rgba(0, 0, 255, 255));
    assert_near(item_at(0, 0).size, 9, 0);

    assert_ok(spg_io_load_scene_text(stage, scene, strlen(scene), &(spg_load_desc){.keep_size = true}));
    assert_near(spg_stage_describe(stage).width, 200, 0);

    desc.param_count = 4;
    assert_int_equal(spg_io_load_scene_text(stage, scene, strlen(scene), &desc), SPG_ERROR_INVALID);
    assert_contains(spg_stage_error(stage), "params: unknown param \"tnit\"; did you mean \"tint\"?");
    params[0] = "crowd=lots";
    desc.param_count = 1;
    assert_int_equal(spg_io_load_scene_text(stage, scene, strlen(scene), &desc), SPG_ERROR_INVALID);
    assert_contains(spg_stage_error(stage), "params.crowd: expected a number from 0, not \"lots\"");
}

TEST(an_emitter_runs_until_it_is_stopped) {
    load(JSON({"labels": {"end": 2500}, "layers": [{"count": 2, "tracks": [{
        "keys": {"size": [[0, {"random": [1, 100]}]]}, "duration": 1000, "delay": [0, 400],
        "loop": true, "transient": true, "fresh": true, "prewarm": true, "stop": "end"}]}]}));
    assert_true(item_when(0, 1, 0).visible);
    assert_true(item_when(0, 0, 100).size != item_when(0, 0, 1100).size);
    assert_true(item_when(0, 0, 2400).visible);
    assert_false(item_when(0, 0, 3600).visible);
}

TEST(the_camera_and_the_pointer_take_values_and_tracks) {
    double value = 0;
    load(JSON({"camera": {"zoom": 2, "tracks": [{"to": {"zoom": 4}, "duration": 100}]}, "pointer": {"strength": 0.5},
        "compositions": [{"name": "held", "paused": true, "children": [{"target": "camera", "keys": {"x": [[0, 7], [10, 9]]}}]}]}));
    assert_ok(spg_stage_advance(stage, 50));
    assert_ok(spg_target_get(stage, spg_target_camera(), SPG_ZOOM, &value));
    assert_near(value, 3, 1e-4);
    assert_ok(spg_target_get(stage, spg_target_camera(), SPG_X, &value));
    assert_near(value, 7, 1e-4);
    assert_ok(spg_target_get(stage, spg_target_pointer(), SPG_STRENGTH, &value));
    assert_near(value, 0.5, 0);
    assert_int_not_equal(spg_composition_find(stage, "held").id.generation, 0);
}

// A 20 by 10 image on a stage of 100 by 80, placed by the rules of CSS.
TEST(backgrounds_are_sized_and_placed) {
    static const struct {
        const char *fit, *position;
        uint32_t left, top, right, bottom;
    } cases[] = {
        {"auto", "0 0", 0, 0, 20, 10},
        {"auto", "center", 40, 35, 60, 45},
        {"auto", "top", 40, 0, 60, 10},
        {"auto", "Bottom Right", 80, 70, 100, 80},
        {"auto", "center left", 0, 35, 20, 45},
        {"auto", "25% 4px", 20, 4, 40, 14},
        {"auto", "right 10px bottom 10%", 70, 63, 90, 73},
        {"auto", "bottom 5px left", 0, 65, 20, 75},
        {"contain", "center", 0, 15, 100, 65},
        {"cover", "right bottom", 0, 0, 100, 80},
        {"40%", "left top", 0, 0, 40, 20},
        {"auto 30px", "100% 0%", 40, 0, 100, 30},
        {"10px 50%", "left bottom", 0, 40, 10, 80},
    };
    spg_color white[200];
    memset(white, 255, sizeof white);
    write_png("white.png", white, 20, 10);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(format(JSON({"width": 100, "height": 80, "background": {"color": "black", "image": "white.png", "fit": "%s", "position": "%s"}}),
                    cases[i].fit, cases[i].position));
        spg_color *pixels = draw();
        for (uint32_t at = 0; at < 100 * 80; at++) {
            const bool inside = at % 100 >= cases[i].left && at % 100 < cases[i].right && at / 100 >= cases[i].top && at / 100 < cases[i].bottom;
            if (((pixels[at] & 255) > 127) != inside || pixels[at] >> 24 != 255) {
                fail_msg("%s, %s: %08x at %u, %u", cases[i].fit, cases[i].position, pixels[at], at % 100, at / 100);
            }
        }
        free(pixels);
    }
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(an_empty_scene_has_the_defaults),
        STAGE_TEST(count_follows_arrays_tables_and_positions),
        STAGE_TEST(every_property_has_its_own_name),
        STAGE_TEST(style_fields_reach_the_layer),
        STAGE_TEST(a_view_fits_items_and_their_keys),
        STAGE_TEST(random_values_share_a_draw_by_id),
        STAGE_TEST(arrays_may_be_interleaved_or_resampled),
        STAGE_TEST(params_are_overridden_and_the_output_shapes_the_stage),
        STAGE_TEST(an_emitter_runs_until_it_is_stopped),
        STAGE_TEST(the_camera_and_the_pointer_take_values_and_tracks),
        STAGE_TEST(backgrounds_are_sized_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
