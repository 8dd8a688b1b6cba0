// CSS colours.
#include "base/memory.h"
#include "base/text.h"
#include "scene/color_names.h"

#include <spangle/scene.h>

static spg_color pack(const double channels[4]) {
    uint32_t tint = 0;
    for (int i = 0; i < 3; i++) {
        tint = tint << 8 | (uint32_t)(SPG_UNIT(channels[i]) * 255 + 0.5 + 1e-9);
    }
    return spg_color_pack(tint, channels[3]);
}

static int hex_digit(char letter) {
    if (letter >= '0' && letter <= '9') {
        return letter - '0';
    }
    const int lower = spg_text_lower(letter);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static bool read_hex(const char **cursor, double channels[4]) {
    const char *digits = *cursor;
    size_t count = 0;
    while (hex_digit(digits[count]) >= 0) {
        count++;
    }
    const size_t each = count > 4 ? 2 : 1;
    if (count != 3 * each && count != 4 * each) {
        return false;
    }
    for (size_t at = 0; at < count; at += each) {
        channels[at / each] =
            (hex_digit(digits[at]) * 16 + hex_digit(digits[at + each - 1])) / 255.0;
    }
    *cursor += count;
    return true;
}

// A number with its unit, as a fraction of `whole`. A whole of 360 marks a hue.
static bool read_channel(const char **cursor, double whole, double *fraction) {
    static const struct {
        char name[6];
        float whole;
    } angles[] = {{"deg", 360}, {"grad", 400}, {"rad", 6.2831853F}, {"turn", 1}};
    *fraction = 0;
    if (spg_text_skip(cursor, "none")) {
        return true;
    }
    if (!spg_text_number(cursor, fraction)) {
        return false;
    }
    if (whole != 360) {
        whole = spg_text_skip(cursor, "%") ? 100 : whole;
    }
    for (size_t i = 0; whole == 360 && i < SPG_COUNT_OF(angles); i++) {
        if (spg_text_skip(cursor, angles[i].name)) {
            whole = angles[i].whole;
            break;
        }
    }
    *fraction /= whole;
    return true;
}

// "a, b, c, alpha)" or "a b c / alpha)".
static bool read_arguments(const char **cursor, double first, double rest, double channels[4]) {
    bool valid = read_channel(cursor, first, &channels[0]);
    const bool commas = spg_text_skip(cursor, ",");
    valid = valid && read_channel(cursor, rest, &channels[1]) &&
            spg_text_skip(cursor, ",") == commas && read_channel(cursor, rest, &channels[2]);
    if (spg_text_skip(cursor, commas ? "," : "/")) {
        valid = valid && read_channel(cursor, 1, &channels[3]);
    }
    return valid && spg_text_skip(cursor, ")");
}

static void hsl_to_rgb(double channels[4]) {
    const double hue = channels[0];
    const double lightness = SPG_UNIT(channels[2]);
    const double reach = SPG_UNIT(channels[1]) * SPG_MIN(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        // Each channel is a trapezoid wave that peaks at its own third of the circle.
        const double turn = hue - i / 3.0;
        const double from_peak = 0.5 - fabs(turn - floor(turn) - 0.5);
        channels[i] = lightness + reach * (2 * SPG_UNIT(2 - 6 * from_peak) - 1);
    }
}

static bool find_name(const char *text, spg_color *color) {
    const char *name = spg_color_names;
    spg_text_skip(&text, "");
    for (size_t i = 0; *name; i++) {
        const char *at = text;
        for (; *name != ' ' && spg_text_lower(*at) == *name; name++) {
            at++;
        }
        if (*name == ' ' && spg_text_is_blank(at)) {
            *color = spg_color_pack(spg_color_tints[i], 1);
            return true;
        }
        while (*name++ != ' ') {
        }
    }
    return false;
}

bool spg_color_parse(const char *text, spg_color *color) {
    double channels[4] = {0, 0, 0, 1};
    bool valid = true;
    if (!text || !color) {
        return false;
    }
    if (spg_text_skip(&text, "#")) {
        valid = read_hex(&text, channels);
    } else if (spg_text_skip(&text, "rgb(") || spg_text_skip(&text, "rgba(")) {
        valid = read_arguments(&text, 255, 255, channels);
    } else if (spg_text_skip(&text, "hsl(") || spg_text_skip(&text, "hsla(")) {
        valid = read_arguments(&text, 360, 100, channels);
        hsl_to_rgb(channels);
    } else if (spg_text_skip(&text, "color(")) {
        valid = spg_text_skip(&text, "srgb ") && read_arguments(&text, 1, 1, channels);
    } else if (spg_text_skip(&text, "transparent")) {
        channels[3] = 0;
    } else {
        return find_name(text, color);
    }
    if (!valid || !spg_text_is_blank(text)) {
        return false;
    }
    *color = pack(channels);
    return true;
}
