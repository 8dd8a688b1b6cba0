// Dates, scales and colour maps in columns.
#include "scene/support.h"

#include <string.h>

#define DAY 864e5
#define HOUR 36e5

// clang-format off
static void assert_date(const char *text, double wanted) {
    load(format(JSON({"layers": [{"data": {"d": ["%s"]}, "x": {"column": "d", "domain": [%.0f, %.0f], "range": [-1, 1]}}]}),
                text, wanted - 1, wanted + 1));
    if (item_at(0, 0).x != 0) {
        fail_msg("misread %s", text);
    }
}

// `date -u -d 2024-02-29 +%s` is 1709164800.
TEST(dates_are_read_in_their_common_spellings) {
    const double leap = 1709164800e3;
    static const char *const midnights[] = {"2024-02-29", "2024/2/29", "2024.02.29", " 2024-02-29T00:00:00Z ",
        "2024-02-29 00:00", "2/29/2024", "29/02/2024", "29.2.2024", "29-02-24", "Feb 29 2024", "February 29th, 2024",
        "29 feb. 2024", "29-FEB-24", "29FEB2024", "Thu, 29 Feb 2024 00:00:00 GMT", "Thu Feb 29 00:00:00 UTC 2024",
        "Thu Feb 29 2024 01:00:00 GMT+0100 (Central European Standard Time)", "2024-02-28T18:30-05:30",
        "2/29/24 12:00 AM", "2024-02-28T24:00:00", "2024\u5e742\u670829\u65e5", "2024-Feb-29",
        "24\u5e742\u670829\u65e5"};
    for (size_t i = 0; i < COUNT_OF(midnights); i++) {
        assert_date(midnights[i], leap);
    }
    static const char *const months[] = {"2024-04", "Apr 2024", "Apr-24", "04/2024", "2024-Q2", "Q2 2024", "01.04.2024"};
    for (size_t i = 0; i < COUNT_OF(months); i++) {
        assert_date(months[i], leap + 32 * DAY);
    }
    assert_date("2024-02-29T13:30:15.25", leap + 13.5 * HOUR + 15250);
    assert_date("Feb 29, 2024 1:30 pm", leap + 13.5 * HOUR);
    assert_date("1969-12-31", -DAY);
    assert_date("1900-03-01", -2203891200e3);
    assert_date("06:30", 6.5 * HOUR);
}

// `date -u -d 1999-01-01 +%s` is 915148800.
TEST(a_year_among_dates_is_a_date) {
    write_text("t.csv", "x,y\n1999,1999\n1970-01-01T00:00:02,2000\nNaT,\\N\n13/01/1970,.\n");
    load(JSON({"layers": [{"data": "t.csv", "x": {"column": "x"}, "y": {"column": "y"}}]}));
    assert_true(item_at(0, 0).x == 915148800e3 && item_at(0, 1).x == 2000 && item_at(0, 3).x == 12 * DAY);
    assert_true(item_at(0, 0).y == 1999 && isnan(item_at(0, 2).x) && isnan(item_at(0, 2).y) && isnan(item_at(0, 3).y));
}

TEST(what_is_no_date_is_refused) {
    static const char *const texts[] = {"2023-02-29", "1900-02-29", "2024-13-01", "2024-04-31", "31/31/2024", "May", "May 5",
        "2024-01-01T25:00", "2024-01-01 12:00 EST", "2024-01-01 13:00 pm", "1-2-3", "Marble 1 2024", "2024-Q5", "1.2.3.4",
        "15-Jan"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_refused(format(JSON({"layers": [{"data": {"d": ["2024-01-01", "%s"]}, "x": {"column": "d"}}]}), texts[i]),
                       "data row 2 of \"d\": expected a date, not");
    }
}

TEST(the_column_or_an_option_tells_the_day_from_the_month) {
    load(JSON({"layers": [{"data": {"a": ["02/01/1970", "13/01/1970"], "b": ["02/01/1970", "01/13/1970"], "c": ["02/01/1970", "NA"]},
        "size": {"column": "a"}, "y": {"column": "b"}, "x": {"column": "c", "dayFirst": true}}]}));
    const spg_item_state item = item_at(0, 0);
    assert_true(item.size == DAY && item.x == DAY);
    assert_near(item.y, 31 * DAY, 100);
    assert_refused(JSON({"layers": [{"data": {"d": ["01/01/2024", "01/02/2024"]}, "x": {"column": "d"}}]}),
                   "data row 2 of \"d\": \"01/02/2024\" can be read in two ways; give the column dayFirst");
    assert_refused(JSON({"layers": [{"data": {"d": ["01/13/2024", "13/01/2024"]}, "x": {"column": "d"}}]}), "data row 2");
}

// `date -u -d 2024-01-15 +%s` is 1705276800.
TEST(a_short_year_that_may_come_first_is_not_taken_for_the_day) {
    static const char layer[] = JSON({"layers": [{"data": {"d": [%s]}, "x": {"column": "d"%s}}]});
    static const char *const doubtful[] = {JSON("24-01-15", "24-01-16"), JSON("23/12/31", null, "24/01/01"),
        JSON("10.01.05", "10.01.06"), JSON("24-03-15 10:00", "24-01-02 11:00", "24-02-27 12:00")};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++) {
        assert_refused(format(layer, doubtful[i], ""), "if it begins with the year, write four digits");
    }
    static const char *const clear[][2] = {{JSON("15-01-24", "16-01-24"), ""}, {JSON("15.01.24", "15.02.24", "15.03.24"), ""},
        {JSON("01/15/24", "01/15/25"), ""}, {JSON("15/01/24", "15/01/25"), ", \"dayFirst\": true"}};
    for (size_t i = 0; i < COUNT_OF(clear); i++) {
        load(format(layer, clear[i][0], clear[i][1]));
        assert_true(item_at(0, 0).x == 1705276800e3);
    }
}

TEST(domains_and_views_take_dates) {
    load(JSON({"layers": [{"data": {"d": ["2024-01-03", "2024-01-30"]}, "view": ["1970-01-02", 1, "1970-01-04", 0],
        "x": {"column": "d", "domain": ["2024-01-01", "2024-01-11"], "range": [0, 100]},
        "color": {"column": "d", "range": ["black", "white"]}}]}));
    assert_true(item_at(0, 0).x == 20 && item_at(0, 1).x == 100);
    assert_int_equal(item_at(0, 1).color, rgba(255, 255, 255, 255));
    assert_true(layer_at(0).style.view.left == DAY && layer_at(0).style.view.right == 3 * DAY);
}

TEST(scales_space_the_cells) {
    load(JSON({"layers": [{"data": {"v": [1, 100, 10000], "k": [7, 3, 7]},
        "x": {"column": "v", "scale": "log"}, "y": {"column": "v", "scale": "log", "range": [0, 8]},
        "size": {"column": "v", "scale": "sqrt", "domain": [0, 10000], "range": [0, 50]},
        "rotation": {"column": "k", "scale": "category"}, "alpha": {"column": "k", "scale": "category", "range": [1, 0.5]}}]}));
    const spg_item_state item = item_at(0, 1);
    assert_true(item.x == 2 && item.y == 4 && item.size == 5 && item.rotation == 1 && item.alpha == 0.5);
    assert_near(item_at(0, 2).rotation, 0, 0);
    load(JSON({"layers": [{"data": {"v": [10, 0, -1, 1000]}, "x": {"column": "v", "scale": "log", "range": [0, 2]}}]}));
    assert_true(item_at(0, 0).x == 0 && item_at(0, 3).x == 2 && !item_at(0, 1).visible && !item_at(0, 2).visible);
    assert_contains(warnings, "column \"v\": 2 cells of 0 or less");
    assert_refused(JSON({"layers": [{"data": {"v": [1]}, "x": {"column": "v", "scale": "log", "domain": [0, 9], "range": [0, 1]}}]}),
                   "x.domain: expected two numbers above 0");
}

TEST(categories_that_look_alike_are_named) {
    static const char *const pairs[][2] = {{"north", "North "}, {"U.S.", "US"}, {"ab", "\uff21\uff42"}, {"caf\u00e9", "cafe\u0301"}, {"A+", "A-"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        load(format(JSON({"layers": [{"data": {"k": ["%s", "%s"]}, "x": {"column": "k", "scale": "category"}}]}), pairs[i][0], pairs[i][1]));
        assert_near(item_at(0, 1).x, 1, 0);
        assert_int_equal(strstr(warnings, pairs[i][1]) != NULL, i < 4);
    }
}

// Matplotlib's colours at 0, 0.2, 0.4, 0.6, 0.8 and 1.
TEST(named_maps_give_the_published_colours) {
    static const struct { const char *name; uint32_t tints[6]; } maps[] = {
        {"viridis", {0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725}},
        {"magma", {0x000004, 0x3b0f70, 0x8c2981, 0xde4968, 0xfe9f6d, 0xfcfdbf}},
        {"inferno", {0x000004, 0x420a68, 0x932667, 0xdd513a, 0xfca50a, 0xfcffa4}},
        {"plasma", {0x0d0887, 0x6a00a8, 0xb12a90, 0xe16462, 0xfca636, 0xf0f921}},
        {"cividis", {0x00224e, 0x35456c, 0x666970, 0x948e77, 0xc8b866, 0xfee838}},
        {"turbo", {0x30123b, 0x3e9bfe, 0x46f884, 0xe1dd37, 0xf05b12, 0x7a0403}},
        {"tableau", {0x4e79a7, 0xf28e2b, 0xe15759, 0x76b7b2, 0x59a14f, 0xedc948}},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        load(format(JSON({"layers": [{"data": {"v": [0, 1, 2, 3, 4, 5]}, "color": {"column": "v", "range": "%s"}}]}), maps[i].name));
        for (uint32_t j = 0; j < 6; j++) {
            assert_color(item_at(0, j).color, spg_color_pack(maps[i].tints[j], 1), 2);
        }
    }
    assert_refused(JSON({"layers": [{"data": {"v": [1]}, "color": {"column": "v", "range": "jet"}}]}), "is not one of viridis");
    assert_refused(JSON({"layers": [{"data": {"v": [1]}, "x": {"column": "v", "range": "viridis"}}]}), "x.range: expected a list");
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(dates_are_read_in_their_common_spellings),
        STAGE_TEST(a_year_among_dates_is_a_date),
        STAGE_TEST(what_is_no_date_is_refused),
        STAGE_TEST(the_column_or_an_option_tells_the_day_from_the_month),
        STAGE_TEST(a_short_year_that_may_come_first_is_not_taken_for_the_day),
        STAGE_TEST(domains_and_views_take_dates),
        STAGE_TEST(scales_space_the_cells),
        STAGE_TEST(categories_that_look_alike_are_named),
        STAGE_TEST(named_maps_give_the_published_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
