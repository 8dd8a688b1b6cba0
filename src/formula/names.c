#include "formula/names.h"

#include "base/guess.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_NAME = 64
};

// clang-format off
static const spg_meaning FUNCTIONS[] = {
    {"sin", NULL, SPG_OP_SINE, 1, 1},
    {"cos", NULL, SPG_OP_COSINE, 1, 1},
    {"tan", "sin(a) / cos(a)", 0, 1, 1},
    {"asin", "atan2(a, sqrt((1 - a) * (1 + a)))", 0, 1, 1},
    {"acos", "atan2(sqrt((1 - a) * (1 + a)), a)", 0, 1, 1},
    {"atan", "atan2(a, 1)", 0, 1, 1},
    {"atan2", NULL, SPG_OP_ANGLE, 2, 2},
    {"sqrt", NULL, SPG_OP_ROOT, 1, 1},
    {"exp", "exp2(a * 1.44269504)", 0, 1, 1},
    {"exp2", NULL, SPG_OP_EXP2, 1, 1},
    {"log", "log2(a) * 0.693147181", 0, 1, 1},
    {"log2", NULL, SPG_OP_LOG2, 1, 1},
    {"pow", NULL, SPG_OP_POWER, 2, 2},
    {"abs", NULL, SPG_OP_ABS, 1, 1},
    {"sign", "(a > 0) - (a < 0)", 0, 1, 1},
    {"floor", NULL, SPG_OP_FLOOR, 1, 1},
    {"ceil", "-floor(-a)", 0, 1, 1},
    {"round", "floor(a) + (fract(a) >= 0.5)", 0, 1, 1},
    {"min", NULL, SPG_OP_MIN, 1, SPG_MANY},
    {"max", NULL, SPG_OP_MAX, 1, SPG_MANY},
    {"hypot", "sqrt(a * a + b * b)", 0, 1, SPG_MANY},
    {"fract", "a - floor(a)", 0, 1, 1},
    {"mod", NULL, SPG_OP_MODULO, 2, 2},
    {"clamp", "min(max(a, b), c)", 0, 3, 3},
    {"mix", NULL, SPG_OP_MIX, 3, 3},
    {"step", "a <= b", 0, 2, 2},
    {"smoothstep",
     "a == b ? a <= c : clamp((c - a) / (b - a), 0, 1) ** 2 * (3 - 2 * clamp((c - a) / (b - a), 0, 1))",
     0, 3, 3},
    {"degrees", "a * 57.2957795", 0, 1, 1},
    {"radians", "a * 0.0174532925", 0, 1, 1},
    {"random", NULL, SPG_OP_RANDOM, 1, 1},
    {"noise", NULL, SPG_OP_NOISE, 1, 3},
    {"loopNoise", NULL, SPG_OP_LOOP_NOISE, 3, 3},
    {"curlX", NULL, SPG_OP_CURL, 2, 3},
    {"curlY", NULL, SPG_OP_CURL, 2, 3},
    {"loopCurlX", NULL, SPG_OP_LOOP_CURL, 3, 3},
    {"loopCurlY", NULL, SPG_OP_LOOP_CURL, 3, 3},
};

// One that begins with another stands before it.
static const spg_meaning OPERATORS[] = {
    {"**", NULL, SPG_OP_POWER, 7},
    {"*", NULL, SPG_OP_MULTIPLY, 6},
    {"/", NULL, SPG_OP_DIVIDE, 6},
    {"%", "mod(a, a < 0 ? -abs(b) : abs(b))", 0, 6},
    {"+", NULL, SPG_OP_ADD, 5},
    {"-", NULL, SPG_OP_SUBTRACT, 5},
    {"<=", NULL, SPG_OP_AT_MOST, 4},
    {"<", NULL, SPG_OP_LESS, 4},
    {">=", "b <= a", 0, 4},
    {">", "b < a", 0, 4},
    {"===", NULL, SPG_OP_EQUAL, 3},
    {"==", NULL, SPG_OP_EQUAL, 3},
    {"!==", "!(a == b)", 0, 3},
    {"!=", "!(a == b)", 0, 3},
    {"&&", "a ? b : a", 0, 2},
    {"||", "a ? a : b", 0, 1},
};

// In the order of their inputs, from INPUT_TIME.
static const char *const INPUTS[] = {"t", "u", "cycle", "i", "n", "width", "height", "pointerX", "pointerY",
                                     "pointerStrength"};

static const struct {
    const char *name;
    double number;
} NUMBERS[] = {{"pi", 3.141592653589793}, {"tau", 6.283185307179586}, {"true", 1}, {"false", 0}};
// clang-format on

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

uint32_t spg_formula_name_length(const char *text) {
    uint32_t length = 0;
    for (; length < LONGEST_NAME; length++) {
        const int letter = spg_text_lower(text[length]);
        if ((letter < 'a' || letter > 'z') && letter != '_' &&
            !(length && is_digit(text[length]))) {
            break;
        }
    }
    return length;
}

// Compares a name with the one that is looked for. Names are offered for a message only in a second
// search, after the first has failed.
static bool is_named(const char *name, spg_guess *search, bool offering) {
    if (offering) {
        spg_guess_offer(search, name);
    }
    return !offering && strcmp(name, search->word) == 0;
}

static const spg_meaning *find_function(spg_guess *search, bool offering) {
    for (size_t i = 0; i < SPG_COUNT_OF(FUNCTIONS); i++) {
        if (is_named(FUNCTIONS[i].name, search, offering)) {
            return &FUNCTIONS[i];
        }
    }
    return NULL;
}

// SPG_NO_OUTPUT if there is none. The latest `let` of a name hides all others.
static uint32_t find_number(spg_formula_builder *b, spg_guess *search, bool offering,
                            const char *place) {
    const spg_vocabulary *vocabulary = b->vocabulary;
    for (uint32_t i = b->name_count; i-- > b->visible_names;) {
        if (is_named(b->names[i].name, search, offering)) {
            return b->names[i].operation;
        }
    }
    for (uint32_t i = 0; i < vocabulary->property_count; i++) {
        if (is_named(vocabulary->properties[i].name, search, offering)) {
            return spg_formula_emit_input(b, vocabulary->properties[i].input);
        }
    }
    for (uint32_t i = 0; i < SPG_COUNT_OF(INPUTS); i++) {
        const bool known = vocabulary->timed || INPUT_TIME + i > INPUT_CYCLE;
        if (is_named(INPUTS[i], search, offering && known)) {
            return known ? spg_formula_emit_input(b, INPUT_TIME + i)
                         : SPG_FORMULA_REFUSE(b, place,
                                              "a Value is worked out once, so it cannot use \"%s\"",
                                              INPUTS[i]);
        }
    }
    for (uint32_t i = 0; i < SPG_COUNT_OF(NUMBERS); i++) {
        if (is_named(NUMBERS[i].name, search, offering)) {
            return spg_formula_emit_number(b, NUMBERS[i].number);
        }
    }
    return SPG_NO_OUTPUT;
}

const spg_meaning *spg_formula_read_name(spg_formula_builder *b, uint32_t length,
                                         uint32_t *result) {
    const char *place = b->at;
    char name[LONGEST_NAME + 1] = {0};
    spg_guess search = {.word = memcpy(name, place, length)};
    b->at += length;
    const bool called = spg_text_skip(&b->at, "(");
    const spg_meaning *function = find_function(&search, false);
    if (called && function) {
        return function;
    }
    *result = find_number(b, &search, false, place);
    if (*result != SPG_NO_OUTPUT) {
        *result = called ? SPG_FORMULA_REFUSE(b, place, "\"%s\" is a number, not a function", name)
                         : *result;
    } else if (function) {
        *result =
            SPG_FORMULA_REFUSE(b, place, "%s is a function, and needs its arguments in ( )", name);
    } else if (strcmp(name, "Math") == 0) {
        *result =
            SPG_FORMULA_REFUSE(b, place, "unknown name \"Math\"; write sin and pi without it");
    } else {
        if (called) {
            find_function(&search, true);
        } else {
            find_number(b, &search, true, place);
        }
        spg_guess_describe(&search, "name", b->error);
        *result = spg_formula_locate(b, place);
    }
    return NULL;
}

const spg_meaning *spg_formula_read_operator(spg_formula_builder *b, uint32_t tightness) {
    for (size_t i = 0; b->status == SPG_OK && i < SPG_COUNT_OF(OPERATORS); i++) {
        if (OPERATORS[i].least >= tightness && spg_text_skip(&b->at, OPERATORS[i].name)) {
            return &OPERATORS[i];
        }
    }
    return NULL;
}
