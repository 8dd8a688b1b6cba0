// Layers and tracks that a C program gives as JSON text.
#include "scene/support.h"

#include <string.h>

#define PARAMS(...)                                                                                \
    (&(spg_load_desc){.params = (const char *[]){__VA_ARGS__},                                     \
                      .param_count = COUNT_OF(((const char *[]){__VA_ARGS__}))})

static char places[256];

static void note_place(void *user, const char *place, const spg_made_track *made) {
    (void)user;
    const size_t length = strlen(places);
    (void)snprintf(places + length, sizeof places - length, "%s%s;", place,
                   made->transient ? "!" : "");
    assert_ok(spg_track_cancel(stage, made->track));
}

TEST(a_layer_and_a_track_take_params) {
    spg_layer layer;
    assert_ok(spg_io_add_layer(stage,
                               JSON({"x" : [ 1, {"param" : "x"} ], "color" : {"param" : "tint"}}),
                               PARAMS("x=30", "tint=dark red", "tint=darkred"), &layer));
    assert_close(item_at(0, 1).x, 30);
    assert_int_equal(item_at(0, 1).color, rgba(139, 0, 0, 255));

    spg_track track;
    assert_ok(spg_stage_seek(stage, 1000));
    assert_ok(spg_io_add_track(stage, spg_target_layer(layer),
                               JSON({"to" : {"x" : {"param" : "goal"}}, "duration" : 400}),
                               PARAMS("goal=[101, 130]"), &track));
    assert_close(item_when(0, 1, 1100).x, 55);
    assert_ok(spg_track_cancel(stage, track));
}

TEST(a_wrong_param_is_named_and_changes_nothing) {
    const char *json = JSON({"x" : 1, "size" : {"param" : "size"}});
    assert_invalid(spg_io_add_layer(stage, json, NULL, NULL), "size: unknown param \"size\"");
    assert_invalid(spg_io_add_layer(stage, json, PARAMS("sise=3"), NULL), "did you mean \"sise\"");
    assert_invalid(spg_io_add_layer(stage, json, PARAMS("size=big"), NULL),
                   "params.size: expected");
    assert_invalid(spg_io_add_layer(stage, json, PARAMS("size"), NULL), "NAME=VALUE");
    assert_invalid(spg_io_add_track(stage, spg_target_camera(), "{", NULL, NULL), "not valid JSON");
    assert_int_equal(spg_stage_describe(stage).layer_count, 0);
}

TEST(a_load_tells_where_each_track_stands) {
    const char *json = JSON({
        "compositions" : [ {"children" : [ {"target" : "camera", "to" : {"x" : 1}} ]} ],
        "layers" : [
            {}, {"x" : 1, "tracks" : [ {"to" : {"x" : 2}}, {"to" : {"y" : 2}, "transient" : true} ]}
        ]
    });
    const spg_load_desc desc = {.made_track = note_place};
    assert_ok(spg_io_load_scene_text(stage, json, strlen(json), &desc));
    assert_string_equal(places,
                        "compositions[0].children[0];layers[1].tracks[0];layers[1].tracks[1]!;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_layer_and_a_track_take_params),
        STAGE_TEST(a_wrong_param_is_named_and_changes_nothing),
        STAGE_TEST(a_load_tells_where_each_track_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
