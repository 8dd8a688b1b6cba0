#include "formula/parse.h"

#include "base/guess.h"
#include "base/text.h"
#include "base/words.h"

#include <math.h>

typedef spg_formula_builder builder;

// What a function or an operator does: one operation, or else a formula of `a`, `b` and `c`.
typedef struct meaning {
    const char *name;
    const char *formula;
    uint8_t code;
    uint8_t least, most; // arguments; for an operator, `least` is how tightly it binds
} meaning;

enum {
    MANY = UINT8_MAX, // arguments, which are taken two at a time
    LONGEST_NAME = 64,
    MOST_MULTIPLIED = 16, // the highest power that is worked out by multiplying
};

// clang-format off
static const meaning FUNCTIONS[] = {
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
    {"min", NULL, SPG_OP_MIN, 1, MANY},
    {"max", NULL, SPG_OP_MAX, 1, MANY},
    {"hypot", "sqrt(a * a + b * b)", 0, 1, MANY},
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
static const meaning OPERATORS[] = {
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
static const char *const INPUTS[] = {"t", "u", "cycle", "i", "n", "width", "height", "pointerX", "pointerY"};

static const struct {
    const char *name;
    double number;
} NUMBERS[] = {{"pi", 3.141592653589793}, {"tau", 6.283185307179586}, {"true", 1}, {"false", 0}};
// clang-format on

#define REFUSE(b, place, ...)                                                                      \
    ((b)->status == SPG_OK ? (spg_error_set((b)->error, __VA_ARGS__), locate(b, place)) : 0)

// Fails with the message that has been set, and puts a column before it.
static uint32_t locate(builder *b, const char *place) {
    b->status = SPG_ERROR_INVALID;
    spg_error_prefix(b->error, ", column %u: ", (uint32_t)(place - b->text) + 1);
    return 0;
}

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

static bool accept(builder *b, const char *sign) {
    return spg_text_skip(&b->at, sign);
}

static uint32_t refuse_next(builder *b, const char *expected) {
    accept(b, "");
    const char *at = b->at;
    if (!*at) {
        return REFUSE(b, at, "expected %s, but the formula ends", expected);
    }
    int length = SPG_MAX((int)spg_formula_name_length(at), 1);
    while ((at[length] & 0xc0) == 0x80 && length < 4) { // the rest of a UTF-8 character
        length++;
    }
    return REFUSE(b, at, "expected %s, not \"%.*s\"%s", expected, length, at,
                  *at == '^' ? "; a power is written **" : "");
}

static void expect(builder *b, const char *sign, const char *expected) {
    if (!accept(b, sign)) {
        refuse_next(b, expected);
    }
}

// The number that an operation stands for if it is written out in a formula, else NAN.
static double literal_of(const builder *b, uint32_t index) {
    const spg_operation *operation = &b->program.operations[index];
    return b->status == SPG_OK && operation->code == SPG_OP_CONSTANT &&
                   b->literal[operation->operands[0]]
               ? spg_bits_float(b->constants[operation->operands[0]])
               : NAN;
}

// NOLINTBEGIN(misc-no-recursion): bounded by SPG_MAX_FORMULA_DEPTH
static uint32_t parse_choice(builder *b);

static uint32_t emit_power(builder *b, uint32_t base, uint32_t exponent) {
    if (exponent == 1) {
        return base;
    }
    const uint32_t half = emit_power(b, base, exponent / 2);
    const uint32_t square = spg_formula_emit(b, SPG_OP_MULTIPLY, half, half, half);
    return exponent % 2 ? spg_formula_emit(b, SPG_OP_MULTIPLY, square, base, square) : square;
}

// A built-in formula sees only its arguments, and its depth is not the user's.
static uint32_t expand(builder *b, const char *formula, const uint32_t *arguments) {
    static const char names[][2] = {"a", "b", "c"};
    const char *at = b->at;
    const uint32_t visible = b->visible_names;
    const uint32_t depth = b->depth;
    b->visible_names = b->name_count;
    for (uint32_t i = 0; i < 3; i++) {
        b->names[b->name_count++] = (spg_formula_name){names[i], (uint16_t)arguments[i]};
    }
    b->at = formula;
    b->depth = 0;
    const uint32_t result = parse_choice(b);
    b->name_count = b->visible_names;
    b->visible_names = visible;
    b->depth = depth;
    b->at = at;
    return result;
}

static uint32_t apply(builder *b, const meaning *meant, uint32_t *arguments, uint32_t count) {
    if (b->status != SPG_OK) {
        return 0;
    }
    const bool is_noise = meant->code >= SPG_OP_NOISE;
    for (uint32_t i = count; i < 3; i++) {
        arguments[i] = is_noise || meant->formula ? spg_formula_emit_number(b, 0) : arguments[0];
    }
    if (meant->formula) {
        return expand(b, meant->formula, arguments);
    }
    if (meant->code == SPG_OP_RANDOM) {
        arguments[1] = spg_formula_emit_input(b, INPUT_IDENTITY);
    }
    const double exponent = literal_of(b, arguments[1]);
    if (meant->code == SPG_OP_POWER && exponent >= 1 && exponent <= MOST_MULTIPLIED &&
        exponent == floor(exponent)) {
        return emit_power(b, arguments[0], (uint32_t)exponent);
    }
    const uint32_t x = spg_formula_emit(b, meant->code, arguments[0], arguments[1], arguments[2]);
    if (meant->code < SPG_OP_CURL) {
        return x;
    }
    const uint32_t y = spg_formula_emit(b, SPG_OP_CURL_Y, x, x, x);
    return strchr(meant->name, 'Y') ? y : x;
}

static uint32_t parse_call(builder *b, const meaning *function, const char *place) {
    uint32_t arguments[4] = {0};
    uint32_t count = 0;
    if (!accept(b, ")")) {
        do {
            if (function->most == MANY && count == 2) {
                arguments[0] = apply(b, function, arguments, count--);
            }
            arguments[SPG_MIN(count, 3)] = parse_choice(b);
            count++;
        } while (b->status == SPG_OK && accept(b, ","));
        expect(b, ")", "\",\" or \")\"");
    }
    const bool few = count < function->least;
    if (few || count > function->most) {
        const uint32_t wanted = few ? function->least : function->most;
        const char *bound = few ? "at least " : "at most ";
        return REFUSE(b, place, "%s takes %s%u argument%s, not %u", function->name,
                      function->least == function->most ? "" : bound, wanted, wanted > 1 ? "s" : "",
                      count);
    }
    return apply(b, function, arguments, count);
}

// Compares a name with the one that is looked for. Names are offered for a message only in a second
// search, after the first has failed.
static bool is_named(const char *name, spg_guess *search, bool offering) {
    if (offering) {
        spg_guess_offer(search, name);
    }
    return !offering && strcmp(name, search->word) == 0;
}

static const meaning *find_function(spg_guess *search, bool offering) {
    for (size_t i = 0; i < SPG_COUNT_OF(FUNCTIONS); i++) {
        if (is_named(FUNCTIONS[i].name, search, offering)) {
            return &FUNCTIONS[i];
        }
    }
    return NULL;
}

// SPG_NO_OUTPUT if there is none. The latest `let` of a name hides all others.
static uint32_t find_number(builder *b, spg_guess *search, bool offering, const char *place) {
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
                         : REFUSE(b, place, "a Value is worked out once, so it cannot use \"%s\"",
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

// Gives the function that a call names; or else NULL, and the operation for a number in `result`.
static const meaning *read_name(builder *b, uint32_t length, uint32_t *result) {
    const char *place = b->at;
    char name[LONGEST_NAME + 1] = {0};
    spg_guess search = {.word = memcpy(name, place, length)};
    b->at += length;
    const bool called = accept(b, "(");
    const meaning *function = find_function(&search, false);
    if (called && function) {
        return function;
    }
    *result = find_number(b, &search, false, place);
    if (*result != SPG_NO_OUTPUT) {
        *result = called ? REFUSE(b, place, "\"%s\" is a number, not a function", name) : *result;
    } else if (function) {
        *result = REFUSE(b, place, "%s is a function, and needs its arguments in ( )", name);
    } else if (strcmp(name, "Math") == 0) {
        *result = REFUSE(b, place, "unknown name \"Math\"; write sin and pi without it");
    } else {
        if (called) {
            find_function(&search, true);
        } else {
            find_number(b, &search, true, place);
        }
        spg_guess_describe(&search, "name", b->error);
        *result = locate(b, place);
    }
    return NULL;
}

static uint32_t parse_number(builder *b) {
    const char *place = b->at;
    double number = 0;
    if (accept(b, "0x")) {
        static const char digits[] = "0123456789abcdef";
        for (const char *digit = NULL; *b->at && (digit = strchr(digits, spg_text_lower(*b->at)));
             b->at++) {
            number = number * 16 + (double)(digit - digits);
        }
        if (b->at == place + 2) {
            return refuse_next(b, "hexadecimal digits");
        }
    } else if (!spg_text_number(&b->at, &number)) {
        return refuse_next(b, "a number, a name or \"(\"");
    }
    return number < 1e30 ? spg_formula_emit_number(b, number)
                         : REFUSE(b, place, "the number is past the limit of 1e30");
}

static uint32_t parse_operand(builder *b) {
    if (accept(b, "(")) {
        const uint32_t result = parse_choice(b);
        expect(b, ")", "\")\"");
        return result;
    }
    const char *place = b->at;
    const uint32_t length = spg_formula_name_length(place);
    uint32_t result = 0;
    const meaning *function = length ? read_name(b, length, &result) : NULL;
    if (function) {
        return parse_call(b, function, place);
    }
    return length ? result : parse_number(b);
}

static bool descend(builder *b) {
    if (++b->depth > SPG_MAX_FORMULA_DEPTH && b->status == SPG_OK) {
        REFUSE(b, b->at, "is nested past the limit of %u", SPG_MAX_FORMULA_DEPTH);
        b->status = SPG_ERROR_LIMIT;
    }
    return b->status == SPG_OK;
}

static uint32_t parse_signed(builder *b) {
    accept(b, "");
    const char *place = b->at;
    if (b->status != SPG_OK || (*place != '-' && *place != '+' && *place != '!')) {
        return b->status == SPG_OK ? parse_operand(b) : 0;
    }
    b->at++;
    const uint32_t operand = descend(b) ? parse_signed(b) : 0;
    b->depth--;
    if (accept(b, "**")) { // as in JavaScript, since people read it both ways
        return REFUSE(b, place, "write (%ca) ** b or %c(a ** b), to say which comes first", *place,
                      *place);
    }
    if (*place == '+') {
        return operand;
    }
    const uint32_t zero = spg_formula_emit_number(b, 0);
    return spg_formula_emit(b, *place == '-' ? SPG_OP_SUBTRACT : SPG_OP_EQUAL, zero, operand, zero);
}

// Reads the next operator if it binds at least this tightly.
static const meaning *accept_operator(builder *b, uint32_t tightness) {
    for (size_t i = 0; b->status == SPG_OK && i < SPG_COUNT_OF(OPERATORS); i++) {
        if (OPERATORS[i].least >= tightness && accept(b, OPERATORS[i].name)) {
            return &OPERATORS[i];
        }
    }
    return NULL;
}

static uint32_t parse_operators(builder *b, uint32_t tightness) {
    uint32_t arguments[3] = {parse_signed(b)};
    for (const meaning *found = NULL; (found = accept_operator(b, tightness));) {
        if (found->code == SPG_OP_POWER) { // which alone groups from the right
            arguments[1] = descend(b) ? parse_operators(b, found->least) : 0;
            b->depth--;
        } else {
            arguments[1] = parse_operators(b, found->least + 1U);
        }
        arguments[0] = apply(b, found, arguments, 2);
    }
    return arguments[0];
}

static uint32_t parse_choice(builder *b) {
    uint32_t result = descend(b) ? parse_operators(b, 0) : 0;
    if (b->status == SPG_OK && accept(b, "?")) {
        const uint32_t yes = parse_choice(b);
        expect(b, ":", "\":\"");
        result = spg_formula_emit(b, SPG_OP_SELECT, result, yes, parse_choice(b));
    }
    b->depth--;
    return result;
}
// NOLINTEND(misc-no-recursion)

uint32_t spg_formula_parse(builder *b, const char *text) {
    for (uint32_t length = 0; text[length]; length++) {
        if (length == SPG_MAX_FORMULA_LENGTH) {
            SPG_FORMULA_FAIL(b, SPG_ERROR_LIMIT, ": is past the limit of %u characters",
                             SPG_MAX_FORMULA_LENGTH);
            return 0;
        }
    }
    b->text = b->at = text;
    const uint32_t result = parse_choice(b);
    return spg_text_is_blank(b->at) ? result : refuse_next(b, "an operator");
}
