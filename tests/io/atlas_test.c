// Atlases' animations, links and mistakes, and grids.
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define BOX "\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}"
#define FRAME(name) "\"" name "\": {" BOX "}"

static void write_dot(const char *path) {
    write_png(path, &(spg_color){UINT32_MAX}, 1, 1);
}

// `frames` has a digit for each 100 ms of one cycle.
static void assert_plays(const char *image, const char *animation, const char *frames) {
    load(format("{\"images\": {\"a\": %s}, \"layers\": [{\"image\": \"a\", \"x\": 0, \"tracks\": "
                "[{\"animation\": \"%s\"}]}]}",
                image, animation));
    char played[64] = "";
    for (size_t i = 0; 100.0 * (double)i + 1 < spg_stage_describe(stage).duration && i < 63; i++) {
        played[i] = (char)('0' + item_when(0, 0, 100.0 * (double)i + 50).frame);
    }
    assert_string_equal(played, frames);
}

TEST(aseprite_tags_play_in_every_direction) {
    static const char *const cases[][3] = {
        {"forward", "0", "1223"},     {"reverse", "0", "3221"},
        {"pingpong", "0", "122322"},  {"pingpong_reverse", "0", "322122"},
        {"forward", "2", "12231223"}, {"pingpong", "1", "1223"},
        {"pingpong", "2", "1223221"}, {"pingpong_reverse", "3", "3221223221"},
    };
    write_dot("a.png");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(
            "a.json",
            format("{\"frames\": [{" BOX "}, {" BOX "}, {" BOX ", \"duration\": 200}, {" BOX
                   "}], \"meta\": {\"frameTags\": ["
                   "{\"name\": \"t\", \"from\": 1, \"to\": 3, \"direction\": \"%s\", \"repeat\": "
                   "\"%s\"},"
                   "{\"name\": \"still\", \"from\": 3, \"to\": 3, \"direction\": \"pingpong\"}]}}",
                   cases[i][0], cases[i][1]));
        assert_plays("\"a.json\"", "t", cases[i][2]);
    }
    assert_plays("\"a.json\"", "still", "3");
    assert_plays("\"a.json\"", "all", "01223");
}

TEST(shared_atlases_animate) {
    need_shared_data();
    assert_plays("\"" SHARED_DATA "atlas-aseprite-excalibur/beetle.json\"", "Animation 2",
                 "2222211111");
    assert_plays("\"" SHARED_DATA "atlas-tp-hash-pixijs/multi-pack-1.json\"", "star", "1234");
}

TEST(a_description_adds_animations) {
    write_dot("a.png");
    write_text("a.json", "{\"frames\": {" FRAME("run-10") "," FRAME("idle") "," FRAME(
                             "run-9") "," FRAME("run-1") "}, \"animations\": {\"t\": [\"idle\"]}}");
    assert_plays("{\"atlas\": \"a.json\", \"animations\": {\"t\": {\"prefix\": \"run\"}}}", "t",
                 "320");
    assert_plays(
        "{\"atlas\": \"a.json\", \"animations\": {\"t\": {\"frames\": [\"idle\", 3], \"fps\": 5}}}",
        "t", "1133");
    assert_plays("{\"atlas\": \"a.json\", \"animations\": {\"t\": {\"from\": 2, \"direction\": "
                 "\"reverse\"}}}",
                 "t", "32");
}

TEST(pages_that_link_to_each_other_load_once) {
    assert_int_equal(mkdir("art", 0700), 0);
    write_dot("art/a.png");
    write_dot("art/b.png");
    write_text("art/a.json",
               "{\"frames\": {" FRAME("a") "}, \"animations\": {\"t\": [\"b\", \"a\"]},"
                                           "\"meta\": {\"image\": \"C:\\\\art\\\\b.png\", "
                                           "\"related_multi_packs\": [\"./b.json\", \"a.json\"]}}");
    write_text("art/b.json",
               "{\"frames\": {" FRAME("b") "}, \"meta\": {\"image\": \"gone.png\", "
                                           "\"related_multi_packs\": [\"../art/a.json\"]}}");
    assert_plays("\"art/a.json\"", "t", "10");
    assert_int_equal(spg_image_frame_count(stage, layer_at(0).image), 2);
}

TEST(a_grid_has_margin_spacing_and_scale) {
    spg_color sheet[7][10] = {0};
    sheet[4][4] = rgba(1, 2, 3, 255);
    write_png("sheet.png", *sheet, 10, 7);
    static const char *const grids[] = {"\"width\": 2, \"height\": 2",
                                        "\"columns\": 3, \"rows\": 2"};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        load(format("{\"images\": {\"a\": {\"image\": \"sheet.png\", \"scale\": 2, \"grid\": {%s, "
                    "\"margin\": 1, \"spacing\": 1, \"count\": 5}}}}",
                    grids[i]));
        spg_frame_view view = {0};
        assert_int_equal(spg_image_frame_count(stage, spg_image_find(stage, "a")), 5);
        assert_ok(spg_image_view_frame(stage, spg_image_find(stage, "a"), 4, &view));
        assert_memory_equal(view.page.pixels, &sheet[4][4], 4);
        assert_near(view.width, 1, 0);
    }
    assert_refused("{\"images\": {\"a\": {\"image\": \"sheet.png\", \"grid\": {\"width\": 11}}}}",
                   "images.a.grid: these frames do not fit an image of 10 by 7");
}

TEST(bad_atlases_are_refused) {
    static const char *const cases[][2] = {
        {"{\"sprites\": []}",
         "images.a.atlas: \"a.json\": expected the frames of " SPG_ATLAS_FORMATS},
        {"<TextureAtlas/>", SPG_ATLAS_FORMATS},
        {"{\"frames\": {" FRAME("a") ", \"b\": {\"frame\": {\"x\": -1}}}}",
         "\"a.json\": frames.b.frame: needs x as a whole number"},
        {"{\"frames\": [{\"frame\": {\"x\": 1, \"y\": 0, \"w\": 4000000000, \"h\": 1}}]}",
         "images.a"},
        {"{\"frames\": {" FRAME("a") "}, \"animations\": {\"t\": [\"z\"]}}",
         "animations.t[0]: expected one of the image's frames, not \"z\""},
        {"{\"frames\": {" FRAME("a") "}, \"meta\": {\"frameTags\": [{\"to\": 1}]}}",
         "meta.frameTags[0]: frames 0 to 1 are not among the 1"},
        {"{\"frames\": {" FRAME("a") "}, \"meta\": {\"frameTags\": [{\"repeat\": \"1e30\"}]}}",
         "past the limit"},
        {"{\"frames\": {" FRAME("a") "}, \"meta\": {\"scale\": \"big\"}}",
         "meta.scale: expected a number above 0"},
        {"{\"frames\": {" FRAME("a") "}, \"meta\": {\"related_multi_packs\": [\"z.json\"]}}",
         "meta.related_multi_packs[0]: \"z.json\": No such file"},
    };
    write_dot("a.png");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.json", cases[i][0]);
        assert_refused("{\"images\": {\"a\": {\"atlas\": \"a.json\"}}}", cases[i][1]);
    }
    write_text("a.json",
               "{\"frames\": {" FRAME("walk-01") "}, \"meta\": {\"image\": \"gone.png\"}}");
    assert_refused("{\"layers\": [{\"image\": \"a.json\", \"frame\": \"walk-1\"}]}",
                   "layers[0].frame: unknown frame \"walk-1\"; did you mean \"walk-01\"?");
    assert_int_equal(remove("a.png"), 0);
    assert_refused("{\"images\": {\"a\": \"a.json\"}}",
                   "images.a: \"a.json\": \"gone.png\": No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(aseprite_tags_play_in_every_direction),
        STAGE_TEST(shared_atlases_animate),
        STAGE_TEST(a_description_adds_animations),
        STAGE_TEST(pages_that_link_to_each_other_load_once),
        STAGE_TEST(a_grid_has_margin_spacing_and_scale),
        STAGE_TEST(bad_atlases_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
