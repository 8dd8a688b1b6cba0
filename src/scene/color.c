// CSS colours.
#include "base/memory.h"
#include "base/text.h"
#include "scene/color_names.h"
#include "scene/color_space.h"

#include <spangle/scene.h>

#include <string.h>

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

// "a b c / alpha)", or where `legacy` also "a, b, c, alpha)".
static bool read_arguments(const char **cursor, const float wholes[3], bool legacy,
                           double channels[4]) {
    bool valid = read_channel(cursor, wholes[0], &channels[0]);
    const bool commas = legacy && spg_text_skip(cursor, ",");
    valid = valid && read_channel(cursor, wholes[1], &channels[1]) &&
            spg_text_skip(cursor, ",") == commas && read_channel(cursor, wholes[2], &channels[2]);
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

static void hwb_to_rgb(double channels[4]) {
    const double white = SPG_MAX(channels[1], 0);
    const double black = SPG_MAX(channels[2], 0);
    const double total = SPG_MAX(white + black, 1);
    channels[1] = 1;
    channels[2] = 0.5;
    hsl_to_rgb(channels);
    for (int i = 0; i < 3; i++) {
        channels[i] = channels[i] * (1 - (white + black) / total) + white / total;
    }
}

// The channels are fractions of their `wholes`. A last whole of 360 makes them polar.
static void lab_to_rgb(const float wholes[3], double channels[4]) {
    channels[0] = SPG_UNIT(channels[0]) * wholes[0];
    channels[1] *= wholes[1];
    channels[2] *= wholes[2];
    if (wholes[2] == 360) {
        const double chroma = SPG_MAX(channels[1], 0);
        const double angle = channels[2] * (3.141592653589793 / 180);
        channels[1] = chroma * cos(angle);
        channels[2] = chroma * sin(angle);
    }
    spg_color_space_to_srgb(wholes[0] == 1 ? SPG_SPACE_OKLAB : SPG_SPACE_LAB, channels);
}

// What follows "color(".
static bool read_in_space(const char **cursor, double channels[4]) {
    static const char *const names[] = {"srgb-linear ", "srgb ",         "display-p3 ",
                                        "a98-rgb ",     "prophoto-rgb ", "rec2020 ",
                                        "xyz-d50 ",     "xyz-d65 ",      "xyz "};
    for (uint32_t i = 0; i < SPG_COUNT_OF(names); i++) {
        if (spg_text_skip(cursor, names[i])) {
            const bool valid =
                read_arguments(cursor, (const float[]){1, 1, 1}, i == SPG_SPACE_SRGB, channels);
            spg_color_space_to_srgb((spg_color_space)SPG_MIN(i, SPG_SPACE_XYZ_D65), channels);
            return valid;
        }
    }
    return false;
}

static bool read_function(const char **cursor, double channels[4]) {
    // A whole is the number that stands for 100%, or 360 for a hue.
    static const struct {
        char name[8];
        float wholes[3];
    } functions[] = {
        {"rgb(", {255, 255, 255}},  {"rgba(", {255, 255, 255}},  {"hsl(", {360, 100, 100}},
        {"hsla(", {360, 100, 100}}, {"hwb(", {360, 100, 100}},   {"lab(", {100, 125, 125}},
        {"lch(", {100, 150, 360}},  {"oklab(", {1, 0.4F, 0.4F}}, {"oklch(", {1, 0.4F, 360}}};
    for (size_t i = 0; i < SPG_COUNT_OF(functions); i++) {
        const char *name = functions[i].name;
        if (spg_text_skip(cursor, name)) {
            const bool valid = read_arguments(cursor, functions[i].wholes,
                                              *name == 'r' || name[1] == 's', channels);
            if (*name == 'h') {
                (name[1] == 's' ? hsl_to_rgb : hwb_to_rgb)(channels);
            } else if (*name != 'r') {
                lab_to_rgb(functions[i].wholes, channels);
            }
            return valid;
        }
    }
    return spg_text_skip(cursor, "color(") && read_in_space(cursor, channels);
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
    } else if (strchr(text, '(')) {
        valid = read_function(&text, channels);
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
