// Tables as spreadsheets save them, and two real ones.
#include "scene/support.h"

#include <stdlib.h>
#include <string.h>

#define PLOT                                                                                       \
    "{\"layers\": [{\"data\": \"t.csv\", \"x\": {\"column\": \"x\"}, \"y\": {\"column\": "         \
    "\"y\"}}]}"

TEST(every_spelling_gives_the_same_two_points) {
    static const char *const texts[] = {
        "x,y\n1.5,-2\n1234.25,4\n",
        "\ufeffx,y\r\n1.5,-2\r\n1234.25,4",
        "x,y\r1.5,-2\r1234.25,4\r",
        "x;y\n1,5;-2\n1.234,25;4\n",
        "sep=;\nx;y\n1,5;\u22122\n1\u00a0234,25;4\n",
        "x\tname\ty\n1.5\t\t-2\n1,234.25\ta, b\t4\n",
        "x|y\n15e-1|-2\n1'234.25|+4\n",
        "\"x\",\"note\",\"y\"\n\"1.5\",\"a;\n\"\"b\"\";c\",\"-2\"\n\"1,234.25\",5\" disc,4\n",
        "x,y\n\"1,5\",-2\n\"1234,25\",4\n",
        " X\u00a0, \"Y\" \n 1.5 , -2 \n1234.25,4\n",
        "\n\nx,y,\n,,\n1.5,-2,\n\n1234.25,4,\n , ,\n",
        "Points, by hand\nfrom A, B\n\nx;y\n1,5;-2\n1234,25;4\n",
        "Report,,\nMade,2024,\n,,\nx,y,z\n1.5,-2,0\n1234.25,4,0\n",
        "Sales\nx,y,2023,2024\n1.5,-2,7,8\n1234.25,4,7,8\n",
        ",x,y\n0,1.5,-2\n1,1234.25,4\n",
        "x,y,tags\n1.5,-2,a;b;c\n1234.25,4,d;e;f\n",
        "# units: m, s\n# more\nx,y\n1.5,-2\n1234.25,4\n",
        "# saved by NumPy\n# x,y\n1.5,-2\n1234.25,4\n",
        "#,x,y\n1,1.5,-2\n2,1234.25,4\n",
        "x,y,note,note\n1.5,-2,a,b\n1234.25,4,c,d\n",
        "{\"x\": 1.5, \"y\": -2}\r\n\r\n{\"y\": 4, \"x\": 1234.25}\r\n",
        "[{\"x\": 1.5, \"y\": -2},\n{\"y\": 4, \"x\": \"1,234.25\"}]",
        "x,y,note\n1.5,-2\n1234.25,4,long\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_text("t.csv", texts[i]);
        if (try_load(PLOT) != SPG_OK || layer_at(0).count != 2 || item_at(0, 0).x != 1.5 ||
            item_at(0, 0).y != -2 || item_at(0, 1).x != 1234.25 || item_at(0, 1).y != 4) {
            fail_msg("misread (%s):\n%s", spg_stage_error(stage), texts[i]);
        }
    }
}

TEST(the_rest_of_the_table_settles_an_uncertain_mark) {
    static const struct {
        const char *text;
        double x;
    } cases[] = {
        {"x;y\n1.234;0,5\n", 1234},     {"x;y\n1,234;5\n", 1.234},
        {"x,y\n1.234,5\n", 1.234},      {"x,y,tags\n1.234,5,\"1,2\"\n2.500,6,\"3,4\"\n", 1.234},
        {"x,y\n\"1,234\",0.5\n", 1234},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("t.csv", cases[i].text);
        load(PLOT);
        assert_near(item_at(0, 0).x, cases[i].x, 1e-6);
    }
}

TEST(empty_cells_are_never_zero) {
    write_text("t.csv", "x,y\n1,\nNA,2\n3,#N/A\n4,5\n6\n");
    load(PLOT);
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(item_at(0, i).visible, i == 3);
    }
    assert_contains(warnings, "column \"y\": 3 of 5");
}

TEST(what_is_ambiguous_or_broken_is_refused) {
    static const char *const cases[][2] = {
        {"", "layers[0].data: \"t.csv\": expected a row of column names"},
        {"1,2\n3,4\n", "expected a row of column names"},
        {"x,y\r\n1,2\r\n\r\n1,5,2\r\n", "row 4 has 3 cells, but the header in row 1 has 2"},
        {"x,y\n1,2\n3,\"4\n5,6\n", "row 3 has a quote that is never closed"},
        {"x,y\n\"1,234\",5\n", "data row 1 of \"x\": \"1,234\" may be a fraction or thousands"},
        {"x;y\n1.5;1\n1,5;1\n", "data row 2 of \"x\": expected a number, not \"1,5\""},
        {"x,y\n1,2\n3 km,4\n", "data row 2 of \"x\": expected a number, not \"3 km\""},
        {"x,y,x\n1,2,3\n", "two columns are named \"x\""},
        {"n,x,y\n\"Ada\" the first,1,1\n\"Di, junior\",4,4\n", "row 2 has text after a closing"},
        {"{\"x\": 1}\n{\"x\": 2}\n{\"x\" 3}\n", "line 3: not valid JSON"},
        {"# only a note\n", "unknown column \"x\"; there are: only a note"},
        {"lon,lat\n1,2\n", "unknown column \"x\"; there are: lon, lat"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("t.csv", cases[i][0]);
        assert_refused(PLOT, cases[i][1]);
    }
    write_bytes("t.csv", "x\0,\0y\0", 6);
    assert_refused(PLOT, "save it as UTF-8");
}

TEST(a_doubt_is_named_and_an_option_settles_it) {
    write_text("t.csv", "n;x;y\na;1.234;5\nb;12.500;6\nc;987;7\n");
    assert_refused(PLOT, "data row 1 of \"x\": \"1.234\" may be a fraction or thousands");
    load(JSON({"layers" : [ {"data" : "t.csv", "y" : {"column" : "y"}} ]}));
    assert_near(item_at(0, 2).y, 7, 0);
    load(JSON({"layers" : [ {"data" : "t.csv", "x" : {"column" : "x", "decimal" : "comma"}} ]}));
    assert_near(item_at(0, 1).x, 12500, 0);
    load(JSON({"layers" : [ {"data" : "t.csv", "x" : {"column" : "x", "decimal" : "point"}} ]}));
    assert_near(item_at(0, 1).x, 12.5, 0);
}

TEST(percentages_and_money_are_numbers) {
    static const struct {
        const char *text;
        double x, y;
    } cases[] = {
        {"x,y\n12%,\"$1,200.00\"\n", 0.12, 1200},
        {"x,y\n-50 %,(30)\n", -0.5, -30},
        {"x,y\n\"-$1,200\",\"($2,500.50)\"\n", -1200, -2500.5},
        {"x;y\n12,5\u00a0%;1.200,50 \u20ac\n", 0.125, 1200.5},
        {"x,y\n\u00a37,CHF 1'200\n", 7, 1200},
        {"x,y\n5EUR,$-3\n", 5, -3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("t.csv", cases[i].text);
        load(PLOT);
        assert_near(item_at(0, 0).x, cases[i].x, 1e-6);
        assert_near(item_at(0, 0).y, cases[i].y, 1e-6);
    }
}

TEST(a_row_of_totals_is_named) {
    write_text("t.csv", "name,x,y\na,1,2\nb,3,4\n\nTotal,4,6\n");
    load(PLOT);
    assert_int_equal(layer_at(0).count, 2);
    assert_contains(warnings, "\"t.csv\": row 5 is the total of the others, and is left out");
    write_text("t.csv", "name,x,y\nShell,1,2\nBP,3,4\nTotal,9,1\n");
    load(PLOT);
    assert_int_equal(layer_at(0).count, 3);
    assert_contains(warnings, "row 4 is named like a total, but is no sum");
}

TEST(codes_stay_apart_and_bare_hex_is_a_colour) {
    const char *scene = JSON({"layers" : [ {"data" : "t.csv", "color" : {"column" : "c"}} ]});
    write_text("t.csv", "c,x\n000080,1\n008000,3\n800000,5\n1e5000,7\n");
    load(scene);
    assert_int_equal(item_at(0, 1).color, rgba(0, 0x80, 0, 255));
    assert_int_equal(item_at(0, 2).color, rgba(0x80, 0, 0, 255));
    assert_int_equal(item_at(0, 3).color, rgba(0x1e, 0x50, 0, 255));
    write_text("t.csv", "c,x\n16711680,1\n658188,3\n");
    load(scene);
    assert_int_equal(item_at(0, 1).color, rgba(10, 11, 12, 255));

    static const char *const pairs[] = {"007\n7", "1234567890123456789\n1234567890123456788",
                                        "\xc4\n\xd6"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        write_text("t.csv", format("c\n%s\n", pairs[i]));
        load(JSON(
            {"layers" : [ {"data" : "t.csv", "x" : {"column" : "c", "scale" : "category"}} ]}));
        assert_near(item_at(0, 1).x, 1, 0);
    }
}

TEST(the_weather_is_plotted_by_date) {
    need_shared_data();
    load(format(JSON({"layers" : [ {"data" : "%s", "x" : {"column" : "date"}} ]}),
                SHARED_DATA "table-seattle-weather/seattle-weather.csv"));
    // 2012 began 15,340 days after 1970 did, and there is a row a day for four years.
    assert_int_equal(layer_at(0).count, 1461);
    assert_near(item_at(0, 0).x / 864e5, 15340, 1e-3);
    assert_near(item_at(0, 1460).x / 864e5, 15340 + 1460, 1e-3);
}

static void load_real(const char *scene, const char *param) {
    const char *path = format(SOURCE_DIR "/tests/io/scenes/%s.json", scene);
    const char *assets = SHARED_DATA;
    need_shared_data();
    assert_ok(spg_io_load_scene(
        stage, path,
        &(spg_load_desc){.params = &param, .param_count = 1, .assets = &assets, .asset_count = 1}));
    char *text = read_whole(path, NULL);
    int lines = 0;
    for (const char *at = text; *at; at++) {
        lines += *at == '\n';
    }
    assert_in_range(lines, 1, 24);
    free(text);
}

static unsigned green_at(double x, double y) {
    spg_color *pixels = draw();
    const spg_color pixel = pixels[(size_t)y * (size_t)spg_stage_describe(stage).width + (size_t)x];
    free(pixels);
    return pixel >> 8 & 255;
}

TEST(the_star_catalogue_is_a_twinkling_chart) {
    load_real("sky-chart", "table=" SHARED_DATA "stars-yale-bsc5/bsc5.csv");
    assert_int_equal(layer_at(0).count, 9096);
    unsigned dimmest = 255;
    unsigned brightest = 0;
    for (int time = 0; time < 1800; time += 150) {
        assert_ok(spg_stage_seek(stage, time));
        // Sirius is at right ascension 101.287 and declination -16.716 degrees.
        const unsigned green = green_at((360 - 101.287) * 4, (90 + 16.716) * 4);
        dimmest = green < dimmest ? green : dimmest;
        brightest = green > brightest ? green : brightest;
    }
    assert_true(brightest > 200);
    assert_near((dimmest - 8.0) / (brightest - 8.0), 0.35, 0.03);
}

TEST(the_zip_codes_are_a_map) {
    load_real("zip-codes", "table=" SHARED_DATA "points-zipcodes/zipcodes.csv");
    assert_int_equal(layer_at(0).count, 42049);
    assert_near(item_at(0, 0).x, -72.637078, 1e-5);
    // Chicago, and the middle of the Gulf of Mexico.
    assert_true(green_at((126 - 87.68) * 1280 / 61, (52 - 41.85) * 24) > 30);
    assert_int_equal(green_at((126 - 90.0) * 1280 / 61, (52 - 26) * 24), 0x10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(every_spelling_gives_the_same_two_points),
        STAGE_TEST(the_rest_of_the_table_settles_an_uncertain_mark),
        STAGE_TEST(empty_cells_are_never_zero),
        STAGE_TEST(what_is_ambiguous_or_broken_is_refused),
        STAGE_TEST(a_doubt_is_named_and_an_option_settles_it),
        STAGE_TEST(percentages_and_money_are_numbers),
        STAGE_TEST(a_row_of_totals_is_named),
        STAGE_TEST(codes_stay_apart_and_bare_hex_is_a_colour),
        STAGE_TEST(the_weather_is_plotted_by_date),
        STAGE_TEST(the_star_catalogue_is_a_twinkling_chart),
        STAGE_TEST(the_zip_codes_are_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
