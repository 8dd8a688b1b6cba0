#include "anim/source.h"

#include "anim/formula_value.h"
#include "anim/remainder.h"
#include "anim/scalar.h"
#include "kernel/layout.h"

#include <math.h>

static bool has_elements(const spg_value *value) {
    return value->kind == SPG_VALUE_ARRAY || value->kind == SPG_VALUE_PICK;
}

uint32_t spg_value_part_count(const spg_value *value) {
    return has_elements(value) ? value->count : SPG_MIN((uint32_t)value->kind, 2U);
}

double spg_value_part(const spg_value *value, uint32_t index) {
    if (!has_elements(value)) {
        return index ? value->b : value->a;
    }
    const size_t size = value->element == SPG_ELEMENT_DOUBLE ? sizeof(double) : sizeof(float);
    const char *at = (const char *)value->data + index * (value->stride ? value->stride : size);
    if (value->element == SPG_ELEMENT_DOUBLE) {
        double number = 0;
        memcpy(&number, at, sizeof number);
        return number;
    }
    uint32_t bits = 0;
    memcpy(&bits, at, sizeof bits);
    return value->element == SPG_ELEMENT_FLOAT ? (double)spg_bits_float(bits) : (double)bits;
}

void spg_value_bounds(const spg_value *value, double *least, double *greatest) {
    const spg_formula *formula = value->kind == SPG_VALUE_FORMULA ? value->data : NULL;
    spg_value ends;
    if (formula) {
        ends = formula->colors ? spg_value_colors(formula->colors, formula->range_count)
                               : spg_value_doubles(formula->range, formula->range_count);
        ends = ends.data ? ends : spg_value_spread(-1e30, 1e30);
        value = &ends;
    }
    const uint32_t count = spg_value_part_count(value);
    *least = INFINITY;
    *greatest = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const double part = spg_value_part(value, i);
        *least = SPG_MIN(part, *least);
        *greatest = SPG_MAX(part, *greatest);
    }
}

bool spg_value_lacks_numbers(const spg_value *value) {
    bool lacks = value->kind == SPG_VALUE_FORMULA && value->has_gaps;
    for (uint32_t i = 0; value->kind == SPG_VALUE_ARRAY && i < value->count; i++) {
        lacks |= !isfinite((float)spg_value_part(value, i));
    }
    return lacks;
}

// What is wrong with a number, or NULL.
static const char *fault_of(const spg_source *source, double number) {
    if (!(fabs(number) < 1e30)) {
        return isfinite(number) ? "is past the limit of 1e30" : "is not a finite number";
    }
    switch (source->rule) {
    case SPG_RULE_NOT_NEGATIVE:
        return number < 0 ? "is negative" : NULL;
    case SPG_RULE_COLOR:
        return number < 0 || number > (source->value.packed ? 0xffffffffU : 0xffffffU) ||
                       number != floor(number)
                   ? "is not a colour: expected a whole number from 0x000000 to 0xffffff"
                   : NULL;
    case SPG_RULE_TIME:
    case SPG_RULE_DURATION:
        if (number < 0 && source->rule == SPG_RULE_DURATION) {
            return "is negative";
        }
        return fabs(number) > SPG_MAX_TIME ? "is past the limit of 1e13 ms" : NULL;
    case SPG_RULE_SPEED:
        return number < 1e-9 ? "is not above 0" : NULL;
    default:
        return NULL;
    }
}

static spg_status check_form(const spg_source *source, uint32_t total, spg_error *error) {
    const spg_value *value = &source->value;
    if ((unsigned)value->kind > SPG_VALUE_FORMULA ||
        (unsigned)value->element > SPG_ELEMENT_UINT32 ||
        (has_elements(value) && value->count && !value->data) ||
        !isfinite(value->point.x + value->point.y)) {
        return SPG_INVALID(error, ": is not a valid value");
    }
    if (value->kind == SPG_VALUE_ARRAY && value->count != total) {
        return SPG_INVALID(error, ": has %u values for %u items", value->count, total);
    }
    if (value->kind == SPG_VALUE_PICK && value->count == 0) {
        return SPG_INVALID(error, ": has nothing to pick from");
    }
    if (value->kind == SPG_VALUE_DISTANCE && source->rule != SPG_RULE_TIME &&
        source->rule != SPG_RULE_SPEED && source->rule != SPG_RULE_DURATION) {
        return SPG_INVALID(error, ": distance is only for start, delay, speed and duration");
    }
    return SPG_OK;
}

spg_status spg_source_check(const spg_source *source, uint32_t total, spg_error *error) {
    const spg_value *value = &source->value;
    if (value->kind == SPG_VALUE_CONSTANT && !fault_of(source, value->a)) {
        return SPG_OK;
    }
    SPG_TRY(check_form(source, total, error));
    if (value->kind == SPG_VALUE_FORMULA) {
        return spg_formula_value_check(source, total, error);
    }
    if (value->kind <= SPG_VALUE_ARRAY && (source->rule == SPG_RULE_POSITION ||
                                           (source->rule == SPG_RULE_COLOR && value->packed &&
                                            value->element == SPG_ELEMENT_UINT32 && value->data))) {
        return SPG_OK;
    }
    const uint32_t count = spg_value_part_count(value);
    for (uint32_t i = 0; i < count; i++) {
        const double part = spg_value_part(value, i);
        const char *fault = fault_of(source, part);
        if (fault && !(isnan(part) && value->has_gaps && value->kind == SPG_VALUE_ARRAY)) {
            spg_error_set(error, ": %.10g %s", part, fault);
            if (has_elements(value)) {
                spg_error_prefix(error, "[%u]", i);
            }
            return SPG_ERROR_INVALID;
        }
    }
    return SPG_OK;
}

// Gives the number of a value that has one for the row, or else how far from `a` to `b` it lies.
static bool read_row(const spg_source *source, const spg_row *row, double *result) {
    const spg_value *value = &source->value;
    switch (value->kind) {
    case SPG_VALUE_ARRAY:
        *result = spg_value_part(value, row->index);
        return true;
    case SPG_VALUE_PICK:
        *result = spg_value_part(
            value,
            (uint32_t)((uint64_t)random_bits(source->salt, row->number, 0) * value->count >> 24));
        return true;
    case SPG_VALUE_RANDOM:
        *result = random_bits(source->salt, row->number, 0) / 16777216.0;
        return false;
    case SPG_VALUE_SPREAD:
        *result = row->total > 1 ? row->index / (row->total - 1.0) : 0;
        return false;
    case SPG_VALUE_DISTANCE:
        *result = row->measured;
        return false;
    case SPG_VALUE_FORMULA:
        *result = row->measured;
        return true;
    default:
        *result = 0;
        return true;
    }
}

double spg_source_number(const spg_source *source, const spg_row *row) {
    if (source->value.kind == SPG_VALUE_CONSTANT) {
        return source->value.a;
    }
    double result = 0;
    return read_row(source, row, &result)
               ? result
               : source->value.a + (source->value.b - source->value.a) * result;
}

static uint32_t encode_color(const spg_source *source, double number) {
    if (isnan(number)) {
        return MISSING_COLOR;
    }
    return source->value.packed ? (uint32_t)number : spg_color_pack((uint32_t)number, 1);
}

uint32_t spg_source_encode(const spg_source *source, double number) {
    switch (source->rule) {
    case SPG_RULE_COLOR:
        return encode_color(source, number);
    case SPG_RULE_UNIT:
        return spg_float_bits((float)(isnan(number) ? number : SPG_UNIT(number)));
    case SPG_RULE_REMAINDER:
        return spg_remainder_of(number);
    default:
        return spg_float_bits((float)number);
    }
}

uint32_t spg_source_word(const spg_source *source, const spg_row *row) {
    if (source->value.kind == SPG_VALUE_CONSTANT) {
        return spg_source_encode(source, source->value.a);
    }
    double fraction = 0;
    if (source->rule == SPG_RULE_COLOR && !read_row(source, row, &fraction)) {
        return spg_color_mix(spg_source_encode(source, source->value.a),
                             spg_source_encode(source, source->value.b), fraction);
    }
    return spg_source_encode(source, spg_source_number(source, row));
}

spg_status spg_value_keep(spg_value *value, spg_memory *memory) {
    if (value->kind == SPG_VALUE_FORMULA) {
        value->data = spg_formula_copy(value->data, memory);
        return value->data ? SPG_OK : SPG_ERROR_MEMORY;
    }
    if (value->kind != SPG_VALUE_PICK) {
        return SPG_OK;
    }
    double *choices = spg_memory_take(memory, value->count, sizeof *choices);
    for (uint32_t i = 0; choices && i < value->count; i++) {
        choices[i] = spg_value_part(value, i);
    }
    value->data = choices;
    value->element = SPG_ELEMENT_DOUBLE;
    value->stride = 0;
    return choices ? SPG_OK : SPG_ERROR_MEMORY;
}

void spg_value_drop(spg_value *value, spg_memory *memory) {
    if (value->kind == SPG_VALUE_PICK || value->kind == SPG_VALUE_FORMULA) {
        spg_memory_free(memory, (void *)value->data);
    }
    value->kind = SPG_VALUE_UNSET;
}
