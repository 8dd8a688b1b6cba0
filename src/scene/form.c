#include "scene/form.h"

#include "scene/date.h"
#include "scene/names.h"

#include <string.h>

// What a node is: the bit of its type, and for a number also these.
enum {
    IS_FINITE = 1 << 11,
    IS_POSITIVE = 1 << 12,
    IS_AMOUNT = 1 << 13,
    IS_WHOLE = 1 << 14,
};
#define IS(type) (1 << SPG_NODE_##type)
#define IS_LIST (IS(LIST) | IS(DOUBLES) | IS(FLOATS) | IS(UINT32S) | IS(BYTES))

// TREES takes no param, or a few lines of params could stand for billions of compositions.
#define ACCEPTS(X)                                                                                 \
    X(ANY, 0xffff, "")                                                                             \
    X(FLAG, IS(BOOLEAN), "true or false")                                                          \
    X(NUMBER, IS_FINITE, "a number")                                                               \
    X(POSITIVE, IS_POSITIVE, "a number above 0")                                                   \
    X(AMOUNT, IS_AMOUNT, "a number from 0")                                                        \
    X(WHOLE, IS_WHOLE, "a whole number from 0")                                                    \
    X(TEXT, IS(STRING), "a string")                                                                \
    X(LIST, IS_LIST, "a list")                                                                     \
    X(RANGE, IS_LIST | IS(STRING), "a list or a colour map's name")                                \
    X(TREES, IS(LIST), "a list")                                                                   \
    X(OBJECT, IS(OBJECT), "an object")                                                             \
    X(LOOP, IS(BOOLEAN) | IS_POSITIVE, "true or a number above 0")                                 \
    X(EASE, IS(STRING) | IS(FUNCTION), "an ease")                                                  \
    X(TIME, IS_FINITE | IS(STRING), "a time or a label")                                           \
    X(KEY, IS_WHOLE | IS(STRING), "a name or a whole number")                                      \
    X(PACKED, IS_WHOLE | IS_LIST, "packed colours")                                                \
    X(BYTES, IS(BYTES) | IS(LIST) | IS(DOUBLES), "bytes")                                          \
    X(FILE, IS(STRING) | IS(OBJECT), "a file's name or content")

#define ACCEPTS_CONSTANT(name, bits, text) ACCEPTS_##name,
#define ACCEPTS_BITS(name, bits, text) bits,
#define ACCEPTS_TEXT(name, bits, text) text,
enum {
    ACCEPTS(ACCEPTS_CONSTANT)
};
static const uint16_t accepted_bits[] = {ACCEPTS(ACCEPTS_BITS)};
static const char *const accepted_texts[] = {ACCEPTS(ACCEPTS_TEXT)};

// The fields of all forms, one form after another.
#define FIELD_NAME(member, name, ...) name,
#define FIELD_ACCEPTS(member, name, accepts, ...) ACCEPTS_##accepts,
#define FORM_NAMES(constant, name, fields) fields(FIELD_NAME)
#define FORM_ACCEPTS(constant, name, fields) fields(FIELD_ACCEPTS)
#define FORM_MEMBER(constant, name, fields) spg_##name##_fields name;
#define FORM_START(constant, name, fields) offsetof(struct forms, name) / sizeof(spg_node *),
struct forms {
    SPG_FORMS(FORM_MEMBER)
};
static const char *const field_names[] = {SPG_FORMS(FORM_NAMES)};
static const uint8_t field_accepts[] = {SPG_FORMS(FORM_ACCEPTS)};
static const uint16_t form_starts[] = {SPG_FORMS(FORM_START) SPG_COUNT_OF(field_names)};

_Static_assert(sizeof(spg_target_fields) <= 64 * sizeof(spg_node *), "a field needs a bit");

static uint32_t classify(const spg_node *node) {
    uint32_t bits = 1U << node->type;
    if (node->type == SPG_NODE_NUMBER) {
        const double number = node->number;
        bits |= number > 0 ? IS_POSITIVE : 0;
        bits |= isfinite(number) ? IS_FINITE : 0;
        if (isfinite(number) && number >= 0) {
            bits |= number == floor(number) ? IS_AMOUNT | IS_WHOLE : IS_AMOUNT;
        }
    }
    return bits;
}

static bool is_named(const spg_node *member, const char *name) {
    const char *given = member->name;
    while (*given == *name && *name) {
        given++;
        name++;
    }
    return *given == *name;
}

int spg_form_find(spg_reader *reader, const spg_node *member, spg_form form,
                  spg_field_set allowed) {
    const char *const *names = field_names + form_starts[form];
    const int count = form_starts[form + 1] - form_starts[form];
    const char initial = *member->name;
    for (int i = 0; i < count; i++) {
        if (*names[i] == initial && is_named(member, names[i]) && allowed >> i & 1) {
            return i;
        }
    }
    spg_guess guess = {.word = member->name};
    for (int i = 0; i < count; i++) {
        spg_guess_offer(&guess, allowed >> i & 1 ? names[i] : "");
    }
    spg_guess_refuse(reader, member, "field", &guess);
    return -1;
}

bool spg_form_read_part(spg_reader *reader, const spg_node *object, spg_form form,
                        spg_field_set allowed, const spg_node **found) {
    memset((void *)found, 0, (form_starts[form + 1] - form_starts[form]) * sizeof *found);
    if (object && object->type != SPG_NODE_OBJECT) {
        spg_reader_expected(reader, object, "an object");
    }
    for (uint32_t i = 0; object && reader->status == SPG_OK && i < object->count; i++) {
        const spg_node *member = &object->children[i];
        const int index = spg_form_find(reader, member, form, allowed);
        if (index < 0) {
            break;
        }
        const int accepts = field_accepts[form_starts[form] + index];
        member = accepts == ACCEPTS_TREES ? member : spg_reader_resolve(reader, member);
        if (member->type == SPG_NODE_NULL) {
            continue;
        }
        if (classify(member) & accepted_bits[accepts]) {
            found[index] = member;
        } else {
            spg_reader_expected(reader, member, accepted_texts[accepts]);
        }
    }
    return reader->status == SPG_OK;
}

bool spg_form_read(spg_reader *reader, const spg_node *object, spg_form form,
                   const spg_node **found) {
    return spg_form_read_part(reader, object, form, SPG_EVERY_FIELD, found);
}

spg_form spg_form_of_value(spg_reader *reader, const spg_node *object) {
    for (uint32_t i = 0; i < object->count; i++) {
        for (spg_form form = 0; form <= SPG_FORM_SAMPLE; form++) {
            if (is_named(&object->children[i], field_names[form_starts[form]])) {
                return form;
            }
        }
    }
    spg_guess guess = {.word = object->count ? object->children->name : ""};
    for (spg_form form = 0; form <= SPG_FORM_SAMPLE; form++) {
        spg_guess_offer(&guess, field_names[form_starts[form]]);
    }
    spg_guess_offer(&guess, strcmp(guess.word, "param") == 0 ? "" : "param");
    spg_guess_refuse(reader, object, "kind of value", &guess);
    return SPG_FORM_COUNT;
}

void spg_form_numbers(spg_reader *reader, const spg_node *list, uint32_t count, double *numbers) {
    if (spg_node_length(list) != count) {
        spg_reader_expected(reader, list, count == 2 ? "two numbers" : "four numbers");
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const spg_node *element = spg_reader_at(reader, list, i);
        numbers[i] = count == 4 ? spg_date_or_number(element) : spg_node_number(element, NAN);
        if (!isfinite(numbers[i])) {
            numbers[i] = 0;
            spg_reader_expected(reader, element, "a number");
        }
    }
}

void spg_form_either(spg_reader *reader, const spg_node *first, const spg_node *second,
                     const char *first_name) {
    if (first && second) {
        SPG_REFUSE(reader, second, "cannot be given together with %s", first_name);
    }
}
