#include "anim/property.h"

enum {
    ITEMS = 1 << SPG_TARGET_ITEMS | 1 << SPG_TARGET_LAYER,
    LAYER = 1 << SPG_TARGET_LAYER,
    CAMERA = 1 << SPG_TARGET_CAMERA,
    POINTER = 1 << SPG_TARGET_POINTER,
};

#define INFO(X, constant, member, name, salt, owners, first, last, rule, initial, ...)             \
    {name, salt, owners, first, last, SPG_RULE_##rule, initial},
const spg_property_info spg_properties[] = {SPG_PROPERTY_TABLE(INFO, )};

const char *spg_property_name(spg_property property) {
    return (unsigned)property < SPG_PROPERTY_COUNT ? spg_properties[property].name : NULL;
}

spg_value *spg_values_member(spg_values *values, spg_property property) {
    return values && (unsigned)property < SPG_PROPERTY_COUNT
               ? (spg_value *)spg_value_of(values, property)
               : NULL;
}

spg_feed spg_column_default(uint32_t column) {
    for (const spg_property_info *info = spg_properties; info < spg_properties + SPG_PROPERTY_COUNT;
         info++) {
        if (info->first == column) {
            return (spg_feed){NULL, info->rule, {spg_rule_encode(info->rule, info->initial)}};
        }
    }
    return (spg_feed){0};
}
