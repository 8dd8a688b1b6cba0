// A feed is a value where it is used: checked against the rule of that use, and ready to give each
// item a number, or the word that the kernel reads.
#pragma once

#include "anim/salt.h"
#include "anim/value.h"
#include "base/memory.h"

typedef enum spg_rule {
    SPG_RULE_NUMBER,
    SPG_RULE_POSITION, // may be missing
    SPG_RULE_NOT_NEGATIVE,
    SPG_RULE_UNIT, // clamped to 0..1
    SPG_RULE_COLOR,
    SPG_RULE_PACKED, // what a colour's rule becomes for a value of spg_color
    SPG_RULE_TIME,
    SPG_RULE_SPEED,
    SPG_RULE_DURATION,
    SPG_RULE_REMAINDER, // only what a float of it leaves out is stored: see anim/remainder.h
} spg_rule;

// Most values are constants. One of those is worked out at once, and the feed then stands alone.
// All zero is the constant 0.
typedef struct spg_feed {
    const spg_value *value; // the caller's; NULL for a constant
    spg_rule rule;
    union {
        uint32_t salt; // with a `value`
        uint32_t word; // without
    };
    double number; // without
} spg_feed;

// An item, as a value sees it.
typedef struct spg_row {
    uint32_t index, total; // among the items that the value is given for
    uint32_t number;       // stable, and cut to 32 bits
    float measured; // a formula's result, or the distance from a point as a share of the farthest
} spg_row;

// Checks a value for `total` items, where one that is unset is 0. If it varies, the caller then
// sets the salt. The message begins with ": " or an index, for the caller to put a name before.
spg_status spg_feed_open(spg_feed *feed, const spg_value *value, spg_rule rule, uint32_t total,
                         spg_error *error);

// The feed of the remainders of another.
spg_feed spg_feed_remainder(const spg_feed *feed);

static inline bool spg_feed_is(const spg_feed *feed, spg_value_kind kind) {
    return feed->value && feed->value->kind == kind;
}

static inline bool spg_feed_is_color(const spg_feed *feed) {
    return feed->rule == SPG_RULE_COLOR || feed->rule == SPG_RULE_PACKED;
}

// As spg_value_bounds().
void spg_feed_bounds(const spg_feed *feed, double *least, double *greatest);

// What it gives an item. A constant needs no `row`.
double spg_feed_number(const spg_feed *feed, const spg_row *row);
uint32_t spg_feed_word(const spg_feed *feed, const spg_row *row);

// The word of any number, under a rule.
uint32_t spg_rule_encode(spg_rule rule, double number);
