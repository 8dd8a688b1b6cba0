// What both renderers draw of an atlas, against crops made without the loader.
#define _XOPEN_SOURCE 700
#include "headless/headless.h"
#include "io/reference.h"

#include <glob.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static spg_headless *context;

static spg_color *draw_with_gl(void) {
    const spg_stage_info info = spg_stage_describe(stage);
    const spg_gl_desc desc = spg_headless_gl_desc(context);
    spg_gl_target target = {0};
    spg_gl *gl = NULL;
    assert_true(spg_headless_resize(context, (uint32_t)info.width, (uint32_t)info.height, &target));
    spg_color *pixels = calloc((size_t)target.width * target.height, 4);
    assert_ok(spg_gl_create(stage, &desc, &gl));
    assert_ok(spg_gl_render(gl, &target));
    spg_headless_read(context, pixels);
    spg_gl_destroy(gl);
    return pixels;
}

static spg_color *(*const renderers[])(void) = {draw, draw_with_gl};

// `wanted` has straight alpha.
static void assert_drawn(const spg_color *wanted, int width, int height, const char *what) {
    for (size_t renderer = 0; renderer < COUNT_OF(renderers); renderer++) {
        spg_color *pixels = renderers[renderer]();
        for (int i = 0; i < width * height * 4; i++) {
            const int shift = i % 4 * 8;
            const double alpha = shift == 24 ? 1 : (wanted[i / 4] >> 24) / 255.0;
            const double channel = (wanted[i / 4] >> shift & 255) * alpha;
            if (fabs(((const uint8_t *)pixels)[i] - channel) > 2) {
                fail_msg("%s, renderer %zu: %08x, not %08x, at %d, %d", what, renderer,
                         pixels[i / 4], wanted[i / 4], i / 4 % width, i / 4 / width);
            }
        }
        free(pixels);
    }
}

// Draws one frame at the page's own scale and compares it with its crop, turned back and untrimmed.
static void check_frame(const char *atlas, const spg_page *page, const char *name, json_t *frame) {
    int x = 0;
    int y = 0;
    int w = 0;
    int h = 0;
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    int rotated = 0;
    assert_int_equal(json_unpack(frame, "{s{sisisisi} s{sisi} s{sisi} sb}", "frame", "x", &x, "y",
                                 &y, "w", &w, "h", &h, "spriteSourceSize", "x", &left, "y", &top,
                                 "sourceSize", "w", &width, "h", &height, "rotated", &rotated),
                     0);
    spg_color *wanted = calloc((size_t)width * height, 4);
    for (int i = 0; i < w * h; i++) {
        // A clockwise turn takes the top row to the right side.
        const size_t across = rotated ? x + h - 1 - i / w : x + i % w;
        const size_t down = rotated ? y + i % w : y + i / w;
        memcpy(&wanted[(top + i / w) * width + left + i % w],
               page->pixels + 4 * (down * page->width + across), 4);
    }
    assert_ok(spg_stage_resize(stage, width, height));
    spg_layer layer = {0};
    assert_ok(spg_io_add_layer(
        stage,
        format(
            "{\"image\": \"atlas\", \"frame\": \"%s\", \"anchor\": [0, 0], \"x\": 0, \"size\": %d}",
            name, width),
        NULL, &layer));
    assert_drawn(wanted, width, height, format("%s of %s", name, atlas));
    assert_ok(spg_layer_remove(stage, layer));
    free(wanted);
}

static int check_atlas(const char *path) {
    json_t *atlas = json_load_file(path, 0, NULL);
    json_t *texture = json_array_get(json_object_get(atlas, "textures"), 0);
    json_t *frames = json_object_get(texture ? texture : atlas, "frames");
    const spg_page page =
        read_reference_png(format("%.*s%s.png", (int)strlen(path) - 5, path, texture ? "-0" : ""));
    int count = 0;
    assert_ok(spg_io_load_atlas(stage, "atlas", path, NULL));
    for (; (size_t)count < json_array_size(frames); count++) {
        json_t *frame = json_array_get(frames, count);
        check_frame(path, &page, json_string_value(json_object_get(frame, "filename")), frame);
    }
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at), count++) {
        check_frame(path, &page, json_object_iter_key(at), json_object_iter_value(at));
    }
    assert_ok(spg_image_remove(stage, spg_image_find(stage, "atlas")));
    free((void *)page.pixels);
    json_decref(atlas);
    return count;
}

TEST(every_frame_of_every_shared_atlas) {
    glob_t found;
    need_shared_data();
    assert_int_equal(glob(SHARED_DATA "atlas-*/*.json", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 13);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_true(check_atlas(found.gl_pathv[i]) > 0);
    }
    globfree(&found);
}

// The upright frame is 3 by 2, trimmed at (1, 2) from 6 by 4, with its pivot at (2, 1).
TEST(trim_rotation_pivot_and_flip_combine) {
    spg_color upright[2][3];
    spg_color turned[3][2];
    for (int i = 0; i < 6; i++) {
        turned[i % 3][1 - i / 3] = upright[i / 3][i % 3] = rgba(40 * i, 255 - 40 * i, 9, 255);
    }
    for (int variant = 0; variant < 16; variant++) {
        const bool rotated = variant & 1;
        const int flip_x = variant & 2 ? -1 : 1;
        const int flip_y = variant & 4 ? -1 : 1;
        const bool quarter_turn = variant & 8;
        write_png("a.png", rotated ? *turned : *upright, rotated ? 2 : 3, rotated ? 3 : 2);
        write_text(
            "a.json",
            format(
                "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 2}, \"rotated\": "
                "%s,"
                "\"spriteSourceSize\": {\"x\": 1, \"y\": 2}, \"sourceSize\": {\"w\": 6, \"h\": 4},"
                "\"%s\": {\"x\": 0.33333333, \"y\": 0.25}}]}",
                rotated ? "true" : "false", rotated ? "pivot" : "anchor"));
        load(format("{\"width\": 12, \"height\": 12, \"layers\": [{\"image\": \"a.json\", \"x\": "
                    "6, \"y\": 6,"
                    "\"scaleX\": %d, \"scaleY\": %d, \"rotation\": %d}]}",
                    flip_x, flip_y, 90 * quarter_turn));
        spg_color wanted[12][12] = {0};
        for (int i = 0; i < 6; i++) {
            const double x = flip_x * (1 + i % 3 + 0.5 - 2);
            const double y = flip_y * (2 + (i >= 3) + 0.5 - 1);
            wanted[(int)(6 + (quarter_turn ? x : y))][(int)(6 + (quarter_turn ? -y : x))] =
                upright[i / 3][i % 3];
        }
        assert_drawn(*wanted, 12, 12, format("variant %d", variant));
    }
}

TEST(a_frame_never_shows_its_neighbours) {
    static spg_color sheet[48 * 48];
    for (int i = 0; i < 48 * 48; i++) {
        sheet[i] =
            i / 48 / 16 == 1 && i % 48 / 16 == 1 ? rgba(0, 255, 0, 255) : rgba(255, 0, 255, 255);
    }
    write_png("sheet.png", sheet, 48, 48);
    load("{\"width\": 200, \"height\": 200, \"images\": {\"s\": {\"image\": \"sheet.png\", "
         "\"grid\": {\"columns\": 3, \"rows\": 3}}},"
         "\"layers\": [{\"image\": \"s\", \"frame\": 4, \"size\": [1.3, 2, 5.5, 11, 117], \"x\": "
         "[5.3, 15, 25.7, 45, 120], \"y\": 100.4, \"rotation\": 20}]}");
    for (size_t renderer = 0; renderer < COUNT_OF(renderers); renderer++) {
        spg_color *pixels = renderers[renderer]();
        for (int i = 0; i < 200 * 200; i++) {
            assert_int_equal(pixels[i] & rgba(255, 0, 255, 0), 0);
        }
        assert_int_equal(pixels[100 * 200 + 120], rgba(0, 255, 0, 255));
        free(pixels);
    }
}

TEST(a_shrunken_sprite_does_not_shimmer) {
    static spg_color checks[128 * 128];
    for (int i = 0; i < 128 * 128; i++) {
        checks[i] = (i + i / 128) % 2 ? rgba(255, 255, 255, 255) : rgba(0, 0, 0, 255);
    }
    write_png("checks.png", checks, 128, 128);
    for (int step = 0; step < 10; step++) {
        load(format("{\"width\": 32, \"height\": 32, \"layers\": [{\"image\": \"checks.png\", "
                    "\"size\": 16, \"x\": 16.%d3, \"y\": 16.07}]}",
                    step));
        spg_color *pixels = renderers[step % 2]();
        assert_near(pixels[16 * 32 + 16] & 255, 127.5, 3);
        free(pixels);
    }
}

TEST(frames_of_several_pages_mix_in_order) {
    const spg_color colors[] = {rgba(255, 0, 0, 255), rgba(0, 0, 255, 255)};
    write_png("red.png", &colors[0], 1, 1);
    write_png("blue.png", &colors[1], 1, 1);
    write_text("both.json", "{\"textures\": ["
                            "{\"image\": \"red.png\", \"frames\": [{\"filename\": \"r\", "
                            "\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]},"
                            "{\"image\": \"blue.png\", \"frames\": [{\"filename\": \"b\", "
                            "\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}]}");
    load("{\"width\": 2, \"height\": 1, \"layers\": [{\"image\": \"both.json\", \"anchor\": [0, 0],"
         "\"frame\": [\"b\", \"r\", \"r\", \"b\"], \"x\": [0, 0, 1, 1]}]}");
    assert_drawn(colors, 2, 1, "two pages");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_frame_of_every_shared_atlas),
        STAGE_TEST(trim_rotation_pivot_and_flip_combine),
        STAGE_TEST(a_frame_never_shows_its_neighbours),
        STAGE_TEST(a_shrunken_sprite_does_not_shimmer),
        STAGE_TEST(frames_of_several_pages_mix_in_order),
    };
    const char *cause = NULL;
    context = spg_headless_open(NULL, &cause);
    if (!context) {
        print_error("%s\n", cause);
        return 1;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    spg_headless_close(context);
    return failures;
}
