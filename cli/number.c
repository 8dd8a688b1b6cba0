#include "number.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *number_write_whole(char *text, uint64_t number) {
    char *end = text + 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) {
        end++;
    }
    for (char *digit = end; digit > text; number /= 10) {
        *--digit = (char)('0' + number % 10);
    }
    return end;
}

// For the rare number that is too large or too small for 64-bit fixed point.
static char *write_by_trial(char *text, double number, int bits) {
    int length = 0;
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        length = snprintf(text, NUMBER_SIZE, "%.*g", digits, number);
        if ((bits == FLT_MANT_DIG ? strtof(text, NULL) : strtod(text, NULL)) == number) {
            break;
        }
    }
    return text + length;
}

// Steele and White's method: give digits until what is left is within half a step of the binary
// format, whose numbers have `bits` bits. All is counted in quarters of a step.
static char *write_shortest(char *text, double number, int bits) {
    if (!isfinite(number)) {
        return stpcpy(text, "null");
    }
    if (number < 0) {
        *text++ = '-';
    }
    number = fabs(number);
    if (number < 0x1p53 && number == (double)(uint64_t)number) {
        return number_write_whole(text, (uint64_t)number);
    }
    int exponent = 0;
    const double mantissa = frexp(number, &exponent);
    const int shift = bits + 2 - exponent;
    if (shift <= 2 || shift > 60) {
        return write_by_trial(text, number, bits);
    }
    const uint64_t one = UINT64_C(1) << shift;
    const uint64_t quarters = (uint64_t)(number * (double)one);
    text = number_write_whole(text, quarters >> shift);
    *text++ = '.';
    uint64_t rest = quarters & (one - 1);
    uint64_t below = mantissa == 0.5 ? 1 : 2; // steps halve below a power of two
    for (uint64_t above = 2;;) {
        rest *= 10;
        below *= 10;
        above *= 10;
        const uint64_t digit = rest >> shift;
        rest &= one - 1;
        const bool down = rest < below;
        const bool up = one - rest < above;
        const bool nearer_up = 2 * rest > one || (2 * rest == one && digit % 2 == 1);
        *text++ = (char)('0' + digit + (up && (!down || nearer_up)));
        if (down || up) {
            return text;
        }
    }
}

char *number_write_float(char *text, float number) {
    return write_shortest(text, number, FLT_MANT_DIG);
}

char *number_write_double(char *text, double number) {
    return write_shortest(text, number, DBL_MANT_DIG);
}
