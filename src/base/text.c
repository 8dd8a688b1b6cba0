#include "base/text.h"

static const char *skip_space(const char *text) {
    while (*text == ' ' || (*text >= '\t' && *text <= '\r')) {
        text++;
    }
    return text;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool spg_text_skip(const char **cursor, const char *word) {
    const char *at = skip_space(*cursor);
    for (; *word; word++, at++) {
        if (spg_text_lower(*at) != *word) {
            return false;
        }
    }
    *cursor = at;
    return true;
}

static const char *read_exponent(const char *at, int *exponent) {
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!is_digit(*digit)) {
        return at;
    }
    int power = 0;
    for (; is_digit(*digit); digit++) {
        power = power < 10000 ? power * 10 + (*digit - '0') : power;
    }
    *exponent += at[1] == '-' ? -power : power;
    return digit;
}

// strtod follows the locale and is large in the browser. This is correctly rounded up to 15 digits
// and exponents of 22, and within a few units of the last place beyond.
bool spg_text_number(const char **cursor, double *number) {
    const char *at = skip_space(*cursor);
    const bool negative = *at == '-';
    at += negative || *at == '+';
    if (!is_digit(at[*at == '.'])) {
        return false;
    }
    double digits = 0;
    int exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (digits < 1e18) {
            digits = digits * 10 + (*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    *cursor = read_exponent(at, &exponent);
    double power = 1;
    for (int i = 0; (i < exponent || i < -exponent) && i < 400 && digits > 0; i++) {
        power *= 10;
    }
    digits = exponent < 0 ? digits / power : digits * power;
    *number = negative ? -digits : digits;
    return true;
}

bool spg_text_is_blank(const char *text) {
    return *skip_space(text) == '\0';
}

uint32_t spg_text_hash(const char *text) {
    uint32_t hash = 2166136261U;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    }
    return hash;
}
