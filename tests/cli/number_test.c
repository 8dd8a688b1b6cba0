// The fast number writer against the C library's printf and strtod.
#include "number.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static bool reads_back(const char *text, double number, bool single) {
    return (single ? strtof(text, NULL) : strtod(text, NULL)) == number;
}

static void check(double number, bool single) {
    char text[NUMBER_SIZE + 1];
    *(single ? number_write_float(text, (float)number) : number_write_double(text, number)) = '\0';
    assert_true(reads_back(text, number, single));
    const char *point = strchr(text, '.');
    if (point && !strchr(text, 'e')) {
        char shorter[2 * NUMBER_SIZE];
        (void)snprintf(shorter, sizeof shorter, "%.*f", (int)strlen(point) - 2, number);
        assert_false(reads_back(shorter, number, single));
    }
}

static void numbers_read_back_and_no_shorter_text_does(void **state) {
    (void)state;
    for (int exponent = -70; exponent <= 70; exponent++) {
        for (int i = 0; i < 300; i++) {
            const double number = ldexp(i == 0 ? 1 : sin(i + 300.0 * exponent), exponent);
            check(number, false);
            check((float)number, true);
        }
    }
}

static void known_numbers_are_as_people_write_them(void **state) {
    (void)state;
    static const char *const texts[] = {"0", "1", "-3", "0.1", "0.3", "-12.75", "0.001", "1e-30"};
    char text[NUMBER_SIZE + 1];
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        *number_write_float(text, strtof(texts[i], NULL)) = '\0';
        assert_string_equal(text, texts[i]);
        *number_write_double(text, strtod(texts[i], NULL)) = '\0';
        assert_string_equal(text, texts[i]);
    }
    *number_write_double(text, NAN) = '\0';
    assert_string_equal(text, "null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_back_and_no_shorter_text_does),
        cmocka_unit_test(known_numbers_are_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
