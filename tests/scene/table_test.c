// Columns mapped to values, and points sampled from images.
#include "scene/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
TEST(numbers_map_linearly_and_clamp) {
    load(JSON({"layers": [{"data": {"v": [0, 5, 20, "10"], "same": [3, 3, 3, 3]},
        "x": {"column": " V "}, "y": {"column": "v", "range": [100, 200]},
        "size": {"column": "v", "domain": [10, 0], "range": [1, 3]},
        "rotation": {"column": "v", "domain": [0, 4, 20], "range": [0, 100, 260]},
        "scaleX": {"column": "same", "range": [1, 3]},
        "color": {"column": "v", "range": ["black", "#c80000", "white"]}}]}));
    const spg_item_state item = item_at(0, 1);
    assert_true(item.x == 5 && item.y == 125 && item.size == 2 && item.rotation == 110 && item.scale_x == 2);
    assert_int_equal(item.color, rgba(100, 0, 0, 255));
    assert_near(item_at(0, 2).size, 1, 0);
    assert_int_equal(item_at(0, 2).color, rgba(255, 255, 255, 255));
    assert_near(item_at(0, 3).x, 10, 0);
}

TEST(texts_take_the_range_in_turn) {
    load(JSON({"layers": [{"data": [{"k": "b", "c": "red"}, {"k": "a", "c": "#00f"}, {"k": "b", "c": "red"}, {"c": "red", "k": "z"}],
        "color": {"column": "k", "range": [1, 2]}, "size": {"column": "k", "domain": ["a", "b", "z"], "range": [7, 8, 9]}},
        {"data": {"c": ["red", "#00f"]}, "color": {"column": "c"}}]}));
    static const unsigned blues[] = {1, 2, 1, 1};
    static const double sizes[] = {8, 7, 8, 9};
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(item_at(0, i).color, rgba(0, 0, blues[i], 255));
        assert_near(item_at(0, i).size, sizes[i], 0);
    }
    assert_int_equal(item_at(1, 1).color, rgba(0, 0, 255, 255));
}

TEST(an_empty_cell_hides_its_item_and_is_counted) {
    load(JSON({"layers": [{"data": [{"r": 10, "t": 0}, {"r": null, "t": 0}, {"r": " ", "t": 0}, {"r": 30}, {"r": 20, "t": 0}],
        "x": {"random": [0, 9]}, "rotation": {"column": "r", "range": [0, 2]},
        "tracks": [{"to": {"x": 5, "y": 5}, "start": {"column": "t"}}]}]}));
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(item_when(0, i, 1000).visible, i == 0 || i == 4);
    }
    assert_near(item_at(0, 4).rotation, 1, 0);
    assert_contains(warnings, "column \"r\": 2 of 5 items are hidden");
    assert_contains(warnings, "column \"t\": 1 of 5 items are hidden");
}

TEST(a_compositions_track_sees_its_layers_table) {
    load(JSON({"layers": [{"name": "dots", "data": {"a": [1, 2], "b": [30, 40]}, "x": {"column": "a"}}],
        "compositions": [{"children": [{"target": "dots", "to": {"x": {"column": "b"}}}]}]}));
    assert_near(item_when(0, 1, 150).x, 21, 1e-3);
}

TEST(bad_tables_are_refused) {
    assert_refused(JSON({"layers": [{"data": {"lat": [1], "lon": [2]}, "x": {"column": "long"}}]}),
                   "layers[0].x.column: unknown column \"long\"; there are: lat, lon");
    assert_refused(JSON({"layers": [{"data": {"v": [1, "ten", 3]}, "color": {"column": "v", "range": [0, 9]}}]}),
                   "layers[0].color.column: data row 2 of \"v\": expected a number, not \"ten\"");
    assert_refused(JSON({"layers": [{"data": {"v": ["a", "b"]}, "x": {"column": "v", "domain": ["a"], "range": [0]}}]}),
                   "data row 2 of \"v\": expected one of domain, not \"b\"");
    assert_refused(JSON({"layers": [{"data": {"v": [1]}, "x": {"column": "v", "domain": [1, 1], "range": [0, 1]}}]}),
                   "layers[0].x.domain: expected two numbers");
    assert_refused(JSON({"layers": [{"data": {"v": [1]}, "x": {"column": "v", "domain": ["a", null], "range": [0, 1]}}]}),
                   "layers[0].x.domain[1]: expected a text, not null");
    assert_refused(JSON({"layers": [{"data": {"a": [1], "b": [1, 2]}}]}), "layers[0].data: expected a list of objects");
    assert_refused(JSON({"layers": [{"data": [[1, 2]]}]}), "layers[0].data: expected a list of objects");
}

TEST(samples_are_the_opaque_pixels_with_their_colours) {
    const spg_color pixels[] = {rgba(255, 0, 0, 255), 0, rgba(9, 9, 9, 127), 0, 0, rgba(0, 0, 255, 128)};
    write_png("dots.png", pixels, 3, 2);
    load(JSON({"images": {"dots": "dots.png"}, "layers": [
        {"x": {"sample": "dots"}, "y": {"sample": "dots", "range": [0, 20]}, "color": {"sample": "dots"}},
        {"count": 1000, "x": {"sample": "dots", "center": 101.5}, "y": {"sample": "dots"}}]}));
    assert_int_equal(layer_at(0).count, 2);
    assert_true(item_at(0, 0).x == 0.5 && item_at(0, 0).y == 5 && item_at(0, 0).color == pixels[0]);
    assert_true(item_at(0, 1).x == 2.5 && item_at(0, 1).y == 15 && item_at(0, 1).color == pixels[5]);
    for (uint32_t i = 0; i < 1000; i++) {
        assert_near(item_at(1, i).x, i < 500 ? 100.5 : 102.5, 0.5);
        assert_near(item_at(1, i).y, i < 500 ? 0.5 : 1.5, 0.5);
    }
}

// Every 8 by 8 block of the image gets its share, so few points show no stripes.
TEST(sets_of_unequal_size_morph_and_stay_even) {
    static spg_color white[64 * 24];
    int blocks[3][8] = {0};
    memset(white, 255, sizeof white);
    write_png("large.png", white, 64, 24);
    write_png("small.png", white, 2, 1);
    load(JSON({"layers": [{"count": 96, "x": {"sample": "small.png"}, "y": {"sample": "small.png"},
        "tracks": [{"to": {"x": {"sample": "large.png"}, "y": {"sample": "large.png"}}}]}]}));
    for (uint32_t i = 0; i < 96; i++) {
        assert_near(item_when(0, i, 0).x, 1, 1);
        const spg_item_state item = item_when(0, i, 300);
        blocks[(int)item.y / 8][(int)item.x / 8]++;
    }
    for (int i = 0; i < 24; i++) {
        assert_int_equal(blocks[i / 8][i % 8], 4);
    }
}

TEST(far_coordinates_do_not_jitter) {
    write_text("far.csv", "x,y\n10000001.01,-10000002.02\n10000001.02,-10000008.5\n");
    load(JSON({"width": 1000, "height": 1000, "layers": [{"data": "far.csv", "x": {"column": "x"}, "y": {"column": "y"},
        "view": [10000000, -10000000, 10000010, -10000010], "shape": "square", "size": 2}]}));
    spg_color *pixels = draw();
    for (int y = 199; y < 205; y++) {
        for (int x = 98; x < 104; x++) {
            const bool inside = (x == 100 || x == 101) && (y == 201 || y == 202);
            assert_near(pixels[y * 1000 + x] >> 24, inside ? 255 : 0, 3);
        }
    }
    assert_near(item_at(0, 1).x - item_at(0, 0).x, 0.01, 1e-5);
    free(pixels);
}

TEST(layers_share_one_copy_of_a_file) {
    enum { ROWS = 2000, BYTES = ROWS * 8 * sizeof(double) };
    static char text[ROWS * 32] = "a,b,c,d,e,f,g,h\n";
    for (int row = 0, end = (int)strlen(text); row < ROWS; row++) {
        end += snprintf(text + end, 32, "%d,%d,3,4,5,6,7,8\n", row, 2 * row);
    }
    write_text("wide.csv", text);
    load(JSON({"layers": [{"data": "wide.csv", "x": {"column": "a"}}]}));
    const size_t alone = spg_stage_describe(stage).bytes_held;
    load(JSON({"layers": [{"data": "wide.csv", "x": {"column": "a"}}, {"data": "wide.csv", "x": {"column": "a"}},
        {"data": "wide.csv", "x": {"column": "a"}}]}));
    assert_true(alone > BYTES && spg_stage_describe(stage).bytes_held < alone + BYTES);

    // The last layer still has the table once the others are gone.
    assert_ok(spg_layer_remove(stage, spg_layer_at(stage, 0)));
    assert_ok(spg_layer_remove(stage, spg_layer_at(stage, 0)));
    const spg_node column = {"column", SPG_NODE_STRING, .text = "b"};
    const spg_node y = {"y", SPG_NODE_OBJECT, 1, .children = &column};
    const spg_node values = {NULL, SPG_NODE_OBJECT, 1, .children = &y};
    assert_ok(spg_scene_set(stage, NULL, spg_target_layer(spg_layer_at(stage, 0)), &values));
    assert_near(item_at(0, 21).y, 42, 0);
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(numbers_map_linearly_and_clamp),
        STAGE_TEST(texts_take_the_range_in_turn),
        STAGE_TEST(an_empty_cell_hides_its_item_and_is_counted),
        STAGE_TEST(a_compositions_track_sees_its_layers_table),
        STAGE_TEST(layers_share_one_copy_of_a_file),
        STAGE_TEST(bad_tables_are_refused),
        STAGE_TEST(samples_are_the_opaque_pixels_with_their_colours),
        STAGE_TEST(sets_of_unequal_size_morph_and_stay_even),
        STAGE_TEST(far_coordinates_do_not_jitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
