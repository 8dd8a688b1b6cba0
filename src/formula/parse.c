#include "formula/parse.h"

#include "base/text.h"
#include "base/words.h"
#include "formula/names.h"

#include <math.h>

typedef spg_formula_builder builder;

enum {
    MOST_MULTIPLIED = 16, // the highest power that is worked out by multiplying
};

static bool accept(builder *b, const char *sign) {
    return spg_text_skip(&b->at, sign);
}

static uint32_t refuse_next(builder *b, const char *expected) {
    accept(b, "");
    const char *at = b->at;
    if (!*at) {
        return SPG_FORMULA_REFUSE(b, at, "expected %s, but the formula ends", expected);
    }
    int length = SPG_MAX((int)spg_formula_name_length(at), 1);
    while ((at[length] & 0xc0) == 0x80 && length < 4) { // the rest of a UTF-8 character
        length++;
    }
    return SPG_FORMULA_REFUSE(b, at, "expected %s, not \"%.*s\"%s", expected, length, at,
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

static uint32_t apply(builder *b, const spg_meaning *meant, uint32_t *arguments, uint32_t count) {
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

static uint32_t parse_call(builder *b, const spg_meaning *function, const char *place) {
    uint32_t arguments[4] = {0};
    uint32_t count = 0;
    if (!accept(b, ")")) {
        do {
            if (function->most == SPG_MANY && count == 2) {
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
        return SPG_FORMULA_REFUSE(b, place, "%s takes %s%u argument%s, not %u", function->name,
                                  function->least == function->most ? "" : bound, wanted,
                                  wanted > 1 ? "s" : "", count);
    }
    return apply(b, function, arguments, count);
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
                         : SPG_FORMULA_REFUSE(b, place, "the number is past the limit of 1e30");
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
    const spg_meaning *function = length ? spg_formula_read_name(b, length, &result) : NULL;
    if (function) {
        return parse_call(b, function, place);
    }
    return length ? result : parse_number(b);
}

static bool descend(builder *b) {
    if (++b->depth > SPG_MAX_FORMULA_DEPTH && b->status == SPG_OK) {
        SPG_FORMULA_REFUSE(b, b->at, "is nested past the limit of %u", SPG_MAX_FORMULA_DEPTH);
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
        return SPG_FORMULA_REFUSE(
            b, place, "write (%ca) ** b or %c(a ** b), to say which comes first", *place, *place);
    }
    if (*place == '+') {
        return operand;
    }
    const uint32_t zero = spg_formula_emit_number(b, 0);
    return spg_formula_emit(b, *place == '-' ? SPG_OP_SUBTRACT : SPG_OP_EQUAL, zero, operand, zero);
}

static uint32_t parse_operators(builder *b, uint32_t tightness) {
    uint32_t arguments[3] = {parse_signed(b)};
    for (const spg_meaning *found = NULL; (found = spg_formula_read_operator(b, tightness));) {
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
