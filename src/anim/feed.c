#include "anim/feed.h"

#include "anim/formula_value.h"
#include "anim/remainder.h"
#include "anim/scalar.h"
#include "kernel/layout.h"

#include <math.h>

// What is wrong with a number, or NULL.
static const char *fault_of(spg_rule rule, double number) {
    if (!(fabs(number) < 1e30)) {
        return isfinite(number) ? "is past the limit of 1e30" : "is not a finite number";
    }
    switch (rule) {
    case SPG_RULE_NOT_NEGATIVE:
        return number < 0 ? "is negative" : NULL;
    case SPG_RULE_COLOR:
    case SPG_RULE_PACKED:
        return number < 0 || number > (rule == SPG_RULE_PACKED ? 0xffffffffU : 0xffffffU) ||
                       number != floor(number)
                   ? "is not a colour: expected a whole number from 0x000000 to 0xffffff"
                   : NULL;
    case SPG_RULE_TIME:
    case SPG_RULE_DURATION:
        if (number < 0 && rule == SPG_RULE_DURATION) {
            return "is negative";
        }
        return fabs(number) > SPG_MAX_TIME ? "is past the limit of 1e13 ms" : NULL;
    case SPG_RULE_SPEED:
        return number < 1e-9 ? "is not above 0" : NULL;
    default:
        return NULL;
    }
}

static spg_status check_form(const spg_value *value, spg_rule rule, uint32_t total,
                             spg_error *error) {
    if ((unsigned)value->kind > SPG_VALUE_FORMULA ||
        (unsigned)value->element > SPG_ELEMENT_UINT32 ||
        (spg_value_is_list(value) && value->count && !value->data) ||
        !isfinite(value->point.x + value->point.y)) {
        return SPG_INVALID(error, ": is not a valid value");
    }
    if (value->kind == SPG_VALUE_ARRAY && value->count != total) {
        return SPG_INVALID(error, ": has %u values for %u items", value->count, total);
    }
    if (value->kind == SPG_VALUE_PICK && value->count == 0) {
        return SPG_INVALID(error, ": has nothing to pick from");
    }
    if (value->kind == SPG_VALUE_DISTANCE && rule < SPG_RULE_TIME) {
        return SPG_INVALID(error, ": distance is only for start, delay, speed and duration");
    }
    return SPG_OK;
}

static spg_status check_feed(const spg_feed *feed, uint32_t total, spg_error *error) {
    const spg_value *value = feed->value;
    SPG_TRY(check_form(value, feed->rule, total, error));
    if (value->kind == SPG_VALUE_FORMULA) {
        return spg_formula_value_check(feed, total, error);
    }
    if (value->kind <= SPG_VALUE_ARRAY &&
        (feed->rule == SPG_RULE_POSITION ||
         (feed->rule == SPG_RULE_PACKED && value->element == SPG_ELEMENT_UINT32 && value->data))) {
        return SPG_OK;
    }
    const uint32_t count = spg_value_part_count(value);
    for (uint32_t i = 0; i < count; i++) {
        const double part = spg_value_part(value, i);
        const char *fault = fault_of(feed->rule, part);
        if (fault && !(isnan(part) && value->has_gaps && value->kind == SPG_VALUE_ARRAY)) {
            spg_error_set(error, ": %.10g %s", part, fault);
            if (spg_value_is_list(value)) {
                spg_error_prefix(error, "[%u]", i);
            }
            return SPG_ERROR_INVALID;
        }
    }
    return SPG_OK;
}

uint32_t spg_rule_encode(spg_rule rule, double number) {
    switch (rule) {
    case SPG_RULE_COLOR:
        return isnan(number) ? MISSING_COLOR : spg_color_pack((uint32_t)number, 1);
    case SPG_RULE_PACKED:
        return isnan(number) ? MISSING_COLOR : (uint32_t)number;
    case SPG_RULE_UNIT:
        return spg_float_bits((float)(isnan(number) ? number : SPG_UNIT(number)));
    case SPG_RULE_REMAINDER:
        return spg_remainder_of(number);
    default:
        return spg_float_bits((float)number);
    }
}

static __attribute__((noinline)) spg_status open_any(spg_feed *feed, const spg_value *value,
                                                     spg_rule rule, uint32_t total,
                                                     spg_error *error) {
    rule = rule == SPG_RULE_COLOR && value->packed ? SPG_RULE_PACKED : rule;
    *feed = (spg_feed){value, rule, .number = value->kind ? value->a : 0};
    if (value->kind != SPG_VALUE_CONSTANT || fault_of(rule, value->a)) {
        SPG_TRY(check_feed(feed, total, error));
    }
    if (!spg_value_varies(value)) {
        feed->value = NULL;
        feed->word = spg_rule_encode(rule, feed->number);
    }
    return SPG_OK;
}

// The commonest value by far is a plain number that is not negative, which needs no more than this.
spg_status spg_feed_open(spg_feed *feed, const spg_value *value, spg_rule rule, uint32_t total,
                         spg_error *error) {
    if (value->kind == SPG_VALUE_CONSTANT && rule <= SPG_RULE_NOT_NEGATIVE && value->a >= 0 &&
        value->a < 1e30) {
        *feed = (spg_feed){NULL, rule, {spg_float_bits((float)value->a)}, value->a};
        return SPG_OK;
    }
    return open_any(feed, value, rule, total, error);
}

spg_feed spg_feed_remainder(const spg_feed *feed) {
    return (spg_feed){feed->value,
                      SPG_RULE_REMAINDER,
                      {feed->value ? feed->salt : spg_remainder_of(feed->number)}};
}

void spg_feed_bounds(const spg_feed *feed, double *least, double *greatest) {
    if (feed->value) {
        spg_value_bounds(feed->value, least, greatest);
    } else {
        *least = *greatest = feed->number;
    }
}

// Gives the number of a value that has one for the row, or else how far from `a` to `b` it lies.
static bool read_row(const spg_feed *feed, const spg_row *row, double *result) {
    const spg_value *value = feed->value;
    switch (value->kind) {
    case SPG_VALUE_ARRAY:
        *result = spg_value_part(value, row->index);
        return true;
    case SPG_VALUE_PICK:
        *result = spg_value_part(
            value,
            (uint32_t)((uint64_t)random_bits(feed->salt, row->number, 0) * value->count >> 24));
        return true;
    case SPG_VALUE_RANDOM:
        *result = random_bits(feed->salt, row->number, 0) / 16777216.0;
        return false;
    case SPG_VALUE_SPREAD:
        *result = row->total > 1 ? row->index / (row->total - 1.0) : 0;
        return false;
    default:
        *result = row->measured;
        return value->kind == SPG_VALUE_FORMULA;
    }
}

double spg_feed_number(const spg_feed *feed, const spg_row *row) {
    const spg_value *value = feed->value;
    double result = feed->number;
    return !value || read_row(feed, row, &result) ? result
                                                  : value->a + (value->b - value->a) * result;
}

uint32_t spg_feed_word(const spg_feed *feed, const spg_row *row) {
    if (!feed->value) {
        return feed->word;
    }
    double fraction = 0;
    if (spg_feed_is_color(feed) && !read_row(feed, row, &fraction)) {
        return spg_color_mix(spg_rule_encode(feed->rule, feed->value->a),
                             spg_rule_encode(feed->rule, feed->value->b), fraction);
    }
    return spg_rule_encode(feed->rule, spg_feed_number(feed, row));
}
