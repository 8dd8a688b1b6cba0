#include "anim/property.h"

#include "base/assert.h"

enum {
    ITEMS = 1 << SPG_TARGET_ITEMS | 1 << SPG_TARGET_LAYER,
    LAYER = 1 << SPG_TARGET_LAYER,
    CAMERA = 1 << SPG_TARGET_CAMERA,
    POINTER = 1 << SPG_TARGET_POINTER,
};

#define INFO(X, constant, member, name, salt, owners, first, last, rule, initial, ...)             \
    {name, salt, owners, first, last, SPG_RULE_##rule, initial},
static const spg_property_info properties[] = {SPG_PROPERTY_TABLE(INFO, )};

const spg_property_info *spg_property_describe(spg_property property) {
    SPG_ASSERT((unsigned)property < SPG_PROPERTY_COUNT);
    return &properties[property];
}

const char *spg_property_name(spg_property property) {
    return (unsigned)property < SPG_PROPERTY_COUNT ? properties[property].name : NULL;
}

spg_value *spg_values_member(spg_values *values, spg_property property) {
    return values && (unsigned)property < SPG_PROPERTY_COUNT
               ? (spg_value *)spg_value_of(values, property)
               : NULL;
}

spg_source spg_column_default(uint32_t column) {
    for (size_t i = 0; i < SPG_COUNT_OF(properties); i++) {
        if (properties[i].first == column) {
            return (spg_source){spg_value_constant(properties[i].initial), properties[i].rule};
        }
    }
    return (spg_source){spg_value_constant(0), SPG_RULE_REMAINDER};
}
