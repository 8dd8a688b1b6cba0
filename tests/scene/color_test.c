// CSS colour strings.
#include "scene/support.h"

// Worked out from the formulas of CSS Color 4.
TEST(reads_every_syntax) {
    static const struct {
        const char *text;
        unsigned red, green, blue, alpha;
    } cases[] = {
        {"#1aF", 0x11, 0xaa, 0xff, 255},
        {"#1af8", 0x11, 0xaa, 0xff, 0x88},
        {" #DEEBFF ", 0xde, 0xeb, 0xff, 255},
        {"#00000080", 0, 0, 0, 128},
        {"rgb(1,2,3)", 1, 2, 3, 255},
        {"RGBA( 1, 2, 3, .5 )", 1, 2, 3, 128},
        {"rgb(1 2 3 / 20%)", 1, 2, 3, 51},
        {"rgb(100% 50% none)", 255, 128, 0, 255},
        {"rgb(300, -4, 1e2, 7)", 255, 0, 100, 255},
        {"hsl(0, 100%, 50%)", 255, 0, 0, 255},
        {"hsl(120deg 100% 25%)", 0, 128, 0, 255},
        {"hsl(30 100 50)", 255, 128, 0, 255},
        {"hsla(-120, 100%, 50%, 0.2)", 0, 0, 255, 51},
        {"HSL(0.5turn 50% 40% / 1)", 51, 153, 153, 255},
        {"hsl(3.14159265rad 50% 40%)", 51, 153, 153, 255},
        {"hsl(300grad 60% 50%)", 128, 51, 204, 255},
        {"color(srgb 0.87 0.92 1)", 222, 235, 255, 255},
        {"color(sRGB 100% 0 20% / 0.4)", 255, 0, 51, 102},
        {"transparent", 0, 0, 0, 0},
        {"aliceblue", 240, 248, 255, 255},
        {"Blue", 0, 0, 255, 255},
        {"blueviolet", 138, 43, 226, 255},
        {"RebeccaPurple", 102, 51, 153, 255},
        {" yellowgreen\n", 154, 205, 50, 255},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        spg_color color = 1;
        if (!spg_color_parse(cases[i].text, &color) ||
            color != rgba(cases[i].red, cases[i].green, cases[i].blue, cases[i].alpha)) {
            fail_msg("%s gave %08x", cases[i].text, color);
        }
    }
}

TEST(refuses_what_css_refuses) {
    static const char *const texts[] = {"",
                                        "#",
                                        "#12",
                                        "#12345",
                                        "#1234567",
                                        "#123456789",
                                        "#ggg",
                                        "fff",
                                        "blu",
                                        "bluee",
                                        "red blue",
                                        "rgb(1,2)",
                                        "rgb(1,2 3)",
                                        "rgb(1 2, 3)",
                                        "rgb(1 2 3",
                                        "rgb(1 2 3 4)",
                                        "rgb(1,2,3/4)",
                                        "rgb(1 2 3)x",
                                        "hsl(10% 1% 1%)",
                                        "color(display-p4 1 0 0)",
                                        "oklch(0.5, 0.1, 20)",
                                        "transparently",
                                        NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        spg_color color = 0;
        if (spg_color_parse(texts[i], &color)) {
            fail_msg("accepted %s", texts[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_every_syntax),
                                       cmocka_unit_test(refuses_what_css_refuses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
