// The rows of spangle/properties.h, as data.
#pragma once

#include <spangle/stage.h>

#include "anim/feed.h"
#include "kernel/layout.h"

typedef struct spg_property_info {
    const char *name;
    uint8_t salt;
    uint8_t targets;     // a bit for each spg_target_kind that has it
    uint8_t first, last; // the columns that it sets
    spg_rule rule;       // for a base value
    float initial;
} spg_property_info;

extern const spg_property_info spg_properties[SPG_PROPERTY_COUNT];

static inline const spg_property_info *spg_property_describe(spg_property property) {
    SPG_ASSERT((unsigned)property < SPG_PROPERTY_COUNT);
    return &spg_properties[property];
}

static inline bool spg_property_is_of_items(spg_property property) {
    return spg_property_describe(property)->targets >> SPG_TARGET_ITEMS & 1;
}

// The rule for a base value. Only items may lack a position.
static inline spg_rule spg_property_rule(const spg_property_info *info, bool of_items) {
    return info->rule == SPG_RULE_POSITION && !of_items ? SPG_RULE_NUMBER : info->rule;
}

// What a column of base values holds until it is given anything.
spg_feed spg_column_default(uint32_t column);

// The members of spg_values lie in the order of the properties.
static inline const spg_value *spg_value_of(const spg_values *values, uint32_t property) {
    return (const spg_value *)((const char *)values + property * sizeof(spg_value));
}
