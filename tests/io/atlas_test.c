// Atlases' animations, links and mistakes, and grids.
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>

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
    make_folder("art");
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

// clang-format off
#define LISTED(name) "{\"filename\": \"" name "\", " BOX "}"

TEST(tags_follow_the_names_where_empty_frames_were_dropped) {
    write_dot("a.png");
    write_text("a.json", "{\"frames\": [" LISTED("v2 0.ase") "," LISTED("v2 2.ase") "," LISTED("v2 3.ase") "," LISTED("v2 4.ase") "," LISTED("v2 5.ase") "],"
        JSON("meta": {"frameTags": [{"name": "t", "from": 3, "to": 4}, {"name": "end", "from": 4, "to": 6}, {"name": "start", "from": 0, "to": 2}]}) "}");
    assert_plays("\"a.json\"", "t", "23");
    assert_plays("\"a.json\"", "end", "34");
    assert_plays("\"a.json\"", "start", "01");
    assert_string_equal(warnings, "");
}

TEST(a_bad_tag_costs_only_itself) {
    static const char *const cases[][2] = {
        {JSON("meta": {"frameTags": [{"name": "bad", "to": 2}, {"name": "t", "from": 1, "to": 1}]}),
         "\"bad\" is left out: frames 0 to 2 are not among the 2 there are; if \"Ignore Empty\""},
        {JSON("meta": {"frameTags": [{"name": "bad", "direction": "up"}, {"name": "t", "from": 1, "to": 1}]}), "\"up\" is not one of"},
        {JSON("animations": {"bad": ["z"], "t": ["b"]}), "expected one of the image's frames, not \"z\""},
    };
    write_dot("a.png");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.json", format("{\"frames\": {" FRAME("a") "," FRAME("b") "}, %s}", cases[i][0]));
        assert_plays("\"a.json\"", "t", "1");
        assert_contains(warnings, cases[i][1]);
    }
}

// On a page of 8 by 8 whose pixel at x, y is red by 10 x and green by 10 y, draws the first frame with
// its pivot at 8, 8. Gives the page's pixel that lands at a point as 10 x + y, or -1 for none.
static int drawn_at(const char *atlas, int x, int y) {
    spg_color page[8][8];
    for (int i = 0; i < 64; i++) {
        page[i / 8][i % 8] = spg_color_pack((i % 8 * 10) << 16 | (i / 8 * 10) << 8, 1);
    }
    write_png("a.png", *page, 8, 8);
    write_text(*atlas == '<' ? "a.xml" : "a.json", atlas);
    load(format(JSON({"width": 16, "height": 16, "layers": [{"image": "%s", "x": 8, "y": 8}]}), *atlas == '<' ? "a.xml" : "a.json"));
    spg_color *pixels = draw();
    const spg_color pixel = pixels[y * 16 + x];
    free(pixels);
    return pixel >> 24 ? (int)((pixel & 255) + (pixel >> 8 & 255) / 10) : -1;
}

TEST(inner_padding_and_a_slices_pivot_keep_the_art_in_place) {
    const char *atlas = JSON({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "trimmed": true,
        "spriteSourceSize": {"x": 3, "y": 1, "w": 2, "h": 2}, "sourceSize": {"w": 6, "h": 6}}],
        "meta": {"slices": [{"keys": [{"frame": 0, "bounds": {"x": 0, "y": 0}}]}, {"keys": [{"frame": 0, "bounds": {"x": 2, "y": 0}, "pivot": {"x": 1, "y": 1}}]}]}});
    assert_int_equal(drawn_at(atlas, 8, 8), 11);
    assert_int_equal(drawn_at(atlas, 9, 9), 22);
    assert_int_equal(drawn_at(atlas, 7, 8), -1);
}

TEST(a_polygon_shows_only_its_own_pixels) {
    static const char *const atlases[] = {
        JSON({"frames": [{"frame": {"x": 2, "y": 2, "w": 4, "h": 4}, "vertices": [[0, 0], [4, 0], [0, 4]], "triangles": [[0, 1, 2]]}]}),
        JSON({"frames": [{"frame": {"x": 2, "y": 2, "w": 4, "h": 4}, "verticesUV": [[2, 2], [6, 2], [2, 6]], "triangles": [[2, 1, 0]]}]})};
    for (size_t i = 0; i < COUNT_OF(atlases); i++) {
        assert_int_equal(drawn_at(atlases[i], 6, 6), 22);
        assert_int_equal(drawn_at(atlases[i], 9, 6), 52);
        assert_int_equal(drawn_at(atlases[i], 8, 8), -1);
    }
}

TEST(starling_frames_are_turned_and_trimmed) {
    // Upright it is 2 wide and 4 high. Its top left lies at the stored rectangle's top right.
    const char *atlas = "<?xml version='1.0'?><!-- made by hand --><TextureAtlas imagePath='a.png'><SubTexture name='a &amp; b' x='1' y='2' "
        "width='4' height='2' rotated='true' frameX='-3' frameY='-1' frameWidth='6' frameHeight='6'/></TextureAtlas>";
    assert_int_equal(drawn_at(atlas, 8, 6), 42);
    assert_int_equal(drawn_at(atlas, 9, 9), 13);
    assert_int_equal(drawn_at(atlas, 7, 6), -1);
    assert_int_equal(spg_image_find_frame(stage, layer_at(0).image, "a & b"), 0);
    need_shared_data();
    load("{\"layers\": [{\"image\": \"" SHARED_DATA "atlas-xml-kenney/sheet.xml\", \"x\": 0, \"frame\": \"beam1.png\"}]}");
    assert_near(item_at(0, 0).size, 40, 0);
}

TEST(a_page_may_be_a_data_url_and_a_name_may_state_the_scale) {
    write_text("a@2x.json", "{\"frames\": {" FRAME("a") "}, \"meta\": {\"scale\": \"1\", \"image\": "
        "\"data:image/gif;base64,R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=\"}}");
    write_dot("b@4x.png");
    load(JSON({"layers": [{"image": "a@2x.json", "x": 0}, {"image": "b@4x.png", "x": 0}]}));
    spg_frame_view view = {0};
    assert_ok(spg_image_view_frame(stage, layer_at(0).image, 0, &view));
    assert_memory_equal(view.page.pixels, "\xff\0\0\xff", 4);
    assert_true(item_at(0, 0).size == 0.5 && item_at(1, 0).size == 0.25);
}
// clang-format on

TEST(bad_atlases_are_refused) {
    static const char *const cases[][2] = {
        {"{\"sprites\": []}",
         "images.a.atlas: \"a.json\": expected the frames of " SPG_ATLAS_FORMATS},
        {"<TextureAtlas/>", SPG_ATLAS_FORMATS},
        {"{\"frames\": {" FRAME("a") ", \"b\": {\"frame\": {\"x\": -1}}}}",
         "\"a.json\": frames.b.frame: needs x as a whole number"},
        {"{\"frames\": [{\"frame\": {\"x\": 1, \"y\": 0, \"w\": 4000000000, \"h\": 1}}]}",
         "images.a"},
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
        STAGE_TEST(tags_follow_the_names_where_empty_frames_were_dropped),
        STAGE_TEST(a_bad_tag_costs_only_itself),
        STAGE_TEST(inner_padding_and_a_slices_pivot_keep_the_art_in_place),
        STAGE_TEST(a_polygon_shows_only_its_own_pixels),
        STAGE_TEST(starling_frames_are_turned_and_trimmed),
        STAGE_TEST(a_page_may_be_a_data_url_and_a_name_may_state_the_scale),
        STAGE_TEST(bad_atlases_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
