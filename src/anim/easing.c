#include "anim/easing.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define PI 3.14159265358979323846

#define FAMILIES(X)                                                                                \
    X(SINE, "sine")                                                                                \
    X(QUAD, "quad")                                                                                \
    X(CUBIC, "cubic")                                                                              \
    X(QUART, "quart")                                                                              \
    X(QUINT, "quint")                                                                              \
    X(EXPO, "expo")                                                                                \
    X(CIRC, "circ")                                                                                \
    X(BACK, "back")                                                                                \
    X(ELASTIC, "elastic")                                                                          \
    X(BOUNCE, "bounce")

#define CONSTANT(constant, name) constant,
enum {
    FAMILIES(CONSTANT)
};
#undef CONSTANT

enum {
    IN_OUT,
    IN,
    OUT
};

// Four parabolas, each half as wide as the one before.
static double bounce_out(double t) {
    const double x = t * 2.75;
    const double width = 1.0 / (1 << ((x >= 1) + (x >= 2) + (x >= 2.5)));
    const double middle = 3 - 3 * width;
    return (x - middle) * (x - middle) + 1 - width * width;
}

// Back and elastic swing wider when they go both in and out.
static double ease_in(uint32_t family, bool both_ways, double t) {
    switch (family) {
    case SINE:
        return 1 - sin((1 - t) * PI / 2);
    case EXPO:
        return t > 0 ? pow(2, 10 * t - 10) : 0;
    case CIRC:
        return 1 - sqrt(1 - t * t);
    case BACK:
        return t * t * (t + (both_ways ? 1.70158 * 1.525 : 1.70158) * (t - 1));
    case ELASTIC:
        return t > 0 ? pow(2, 10 * t - 10) * cos((t - 1) * 2 * PI / (both_ways ? 0.45 : 0.3)) : 0;
    case BOUNCE:
        return 1 - bounce_out(1 - t);
    default:
        return pow(t, family - QUAD + 2);
    }
}

static double classic_at(const spg_easing *easing, double t) {
    const bool both_ways = easing->direction == IN_OUT;
    const bool out = both_ways ? t >= 0.5 : easing->direction == OUT;
    const double share = both_ways ? 0.5 : 1;
    const double eased = ease_in(easing->family, both_ways, (out ? 1 - t : t) / share) * share;
    return out ? 1 - eased : eased;
}

static double bezier(double first, double second, double t) {
    return t * (3 * (1 - t) * ((1 - t) * first + t * second) + t * t);
}

// By halving, which a flat stretch of x cannot mislead as it does Newton's method.
static double bezier_at(const spg_easing *easing, double x) {
    double t = 0.5;
    double step = 0.25;
    for (int i = 0; i < 32; i++) {
        const double reached = bezier(easing->numbers[0], easing->numbers[2], t);
        t += step * ((reached < x) - (reached > x));
        step /= 2;
    }
    return x > 0 ? bezier(easing->numbers[1], easing->numbers[3], t) : 0;
}

// A mass on a damped spring, let go at rest, whose swing shrinks by e^9 over the segment.
static double spring_left(double damping, double t) {
    const double turn = 9 * sqrt(1 - damping * damping) / damping + 1e-6;
    return exp(-9 * t) * (cos(turn * t) + 9 * sin(turn * t) / turn);
}

static double spring_at(const spg_easing *easing, double t) {
    const double damping = 1 - easing->numbers[0];
    return 1 - spring_left(damping, t) + t * spring_left(damping, 1);
}

// Beyond the outer stops it carries on along their lines, as CSS says.
static double stops_at(const spg_easing *easing, double x) {
    const spg_point *from = easing->stops;
    while (from + 2 < easing->stops + easing->stop_count && from[1].x <= x) {
        from++;
    }
    return from[1].x > from->x
               ? from->y + (from[1].y - from->y) * (x - from->x) / (from[1].x - from->x)
               : from[1].y;
}

static double custom_at(const spg_easing *easing, double t) {
    return easing->custom->function(t, easing->custom->user);
}

// The index of the first word that is there, or `count`.
static uint32_t skip_one_of(const char **text, const char *const *words, uint32_t count) {
    uint32_t i = 0;
    while (i < count && !spg_text_skip(text, words[i])) {
        i++;
    }
    return i;
}

static bool read_bezier(const char **text, spg_easing *easing) {
    for (int i = 0; i < 4; i++) {
        double *number = &easing->numbers[i];
        if (!spg_text_number(text, number) || !spg_text_skip(text, i < 3 ? "," : ")") ||
            (i % 2 == 0 && (*number < 0 || *number > 1))) {
            return false;
        }
    }
    easing->at = bezier_at;
    return true;
}

static bool read_steps(const char **text, spg_easing *easing) {
    static const char *const places[] = {"jump-none", "jump-start", "jump-end",
                                         "jump-both", "start",      "end"};
    double count = 0;
    if (!spg_text_number(text, &count) || count < 1 || count > 100000 || count != floor(count)) {
        return false;
    }
    uint32_t jumps = spg_text_skip(text, ",") ? skip_one_of(text, places, 6) : 2;
    if (jumps == 6) {
        return false;
    }
    jumps -= jumps > 3 ? 3 : 0; // now bit 0 is a jump at the start, and bit 1 one at the end
    easing->steps = (uint32_t)count;
    easing->jumps_at_start = jumps & 1;
    easing->jumps = easing->steps - 1 + (jumps & 1) + (jumps >> 1);
    return easing->jumps > 0 && spg_text_skip(text, ")");
}

// An output, with up to two input percentages before or after it.
static bool read_stop(const char **text, spg_easing *easing) {
    double inputs[3] = {NAN};
    double output = NAN;
    uint32_t count = 0;
    for (double number = 0; count < 3 && spg_text_number(text, &number);) {
        if (spg_text_skip(text, "%")) {
            inputs[count++] = number / 100;
        } else if (isnan(output)) {
            output = number;
        } else {
            return false;
        }
    }
    count = SPG_MAX(count, 1);
    if (isnan(output) || count > 2 || easing->stop_count + count > SPG_MAX_STOPS) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        easing->stops[easing->stop_count++] = (spg_point){inputs[i], output};
    }
    return true;
}

// Inputs never go back, and missing ones are spread evenly between their neighbours.
static bool read_stops(const char **text, spg_easing *easing) {
    uint32_t entries = 0;
    do {
        if (!read_stop(text, easing)) {
            return false;
        }
        entries++;
    } while (spg_text_skip(text, ","));
    spg_point *stops = easing->stops;
    stops[0].x = isnan(stops[0].x) ? 0 : stops[0].x;
    for (uint32_t i = 1, known = 0; i < easing->stop_count; i++) {
        const double x = isnan(stops[i].x) && i + 1 == easing->stop_count ? 1 : stops[i].x;
        if (!isnan(x)) {
            stops[i].x = SPG_MAX(x, stops[known].x);
            for (known++; known < i; known++) {
                stops[known].x =
                    stops[known - 1].x + (stops[i].x - stops[known - 1].x) / (i - known + 1);
            }
        }
    }
    easing->at = stops_at;
    return entries > 1 && spg_text_skip(text, ")");
}

static bool read_spring(const char **text, spg_easing *easing) {
    double *bounce = &easing->numbers[0];
    *bounce = 0.5;
    easing->at = spring_at;
    return !spg_text_skip(text, "(") || (spg_text_number(text, bounce) && *bounce >= 0 &&
                                         *bounce <= 0.9 && spg_text_skip(text, ")"));
}

static bool read_classic(const char **text, spg_easing *easing) {
#define NAME(constant, name) name,
    static const char *const families[] = {FAMILIES(NAME)};
#undef NAME
    static const char *const directions[] = {"-in-out", "-in", "-out"};
    easing->at = classic_at;
    easing->family = skip_one_of(text, families, SPG_COUNT_OF(families));
    easing->direction = skip_one_of(text, directions, SPG_COUNT_OF(directions));
    return easing->family <= BOUNCE && easing->direction <= OUT;
}

// Gives NULL, or what the form that it began to read should have been.
static const char *read_name(const char **text, spg_easing *easing) {
    static const char *const keywords[] = {"ease-in-out", "ease-in",    "ease-out",
                                           "ease",        "step-start", "step-end"};
    static const char *const meanings[] = {".42,0,.58,1)",  ".42,0,1,1)", "0,0,.58,1)",
                                           ".25,.1,.25,1)", "1,start)",   "1)"};
    const uint32_t keyword = skip_one_of(text, keywords, SPG_COUNT_OF(keywords));
    if (keyword < SPG_COUNT_OF(keywords)) {
        const char *meaning = meanings[keyword];
        (keyword < 4 ? read_bezier : read_steps)(&meaning, easing);
        return NULL;
    }
    if (spg_text_skip(text, "cubic-bezier(")) {
        return read_bezier(text, easing) ? NULL : "cubic-bezier(x1, y1, x2, y2) with x from 0 to 1";
    }
    if (spg_text_skip(text, "steps(")) {
        return read_steps(text, easing) ? NULL
                                        : "steps(count, jump-start|jump-end|jump-none|jump-both)";
    }
    if (spg_text_skip(text, "linear")) {
        return !spg_text_skip(text, "(") || read_stops(text, easing)
                   ? NULL
                   : "linear() with 2 to 512 stops";
    }
    if (spg_text_skip(text, "spring")) {
        return read_spring(text, easing) ? NULL : "spring(bounce) with a bounce from 0 to 0.9";
    }
    return read_classic(text, easing) ? NULL : "";
}

spg_status spg_easing_read(const spg_ease *ease, spg_easing *easing, spg_error *error) {
    memset(easing, 0, offsetof(spg_easing, stops));
    if (ease->function) {
        easing->at = custom_at;
        easing->custom = ease;
        return SPG_OK;
    }
    const char *text = ease->name;
    const char *expected = read_name(&text, easing);
    if (!expected && spg_text_is_blank(text)) {
        return SPG_OK;
    }
    if (!expected || !*expected) {
        expected = "a CSS easing, spring, or one of sine, quad, cubic, quart, quint, expo, circ, "
                   "back, elastic and bounce with -in, -out or -in-out";
    }
    return SPG_INVALID(error, ": unknown ease \"%.*s\": expected %s", 60, ease->name, expected);
}
