#include "anim/formula_value.h"

#include "anim/property.h"
#include "base/text.h"

void spg_vocabulary_of(spg_vocabulary *vocabulary, spg_target_kind kind, bool of_items) {
    vocabulary->property_count = 0;
    vocabulary->timed = true;
    for (spg_property property = 0; property < SPG_PROPERTY_COUNT; property++) {
        const spg_property_info *info = spg_property_describe(property);
        const bool in_reach =
            kind != SPG_TARGET_LAYER || spg_property_is_of_items(property) == of_items;
        if (info->targets >> kind & 1 && property != SPG_COLOR) {
            spg_vocabulary_add(vocabulary, info->name, in_reach ? info->first : SPG_OUT_OF_REACH);
        }
    }
    if (kind == SPG_TARGET_POINTER) { // it cannot wait for itself
        spg_vocabulary_add(vocabulary, "pointerX", PROPERTY_X);
        spg_vocabulary_add(vocabulary, "pointerY", PROPERTY_Y);
        spg_vocabulary_add(vocabulary, "pointerStrength", PROPERTY_STRENGTH);
    }
}

spg_status spg_formula_value_build(spg_formula_builder *builder, spg_vocabulary *vocabulary,
                                   const spg_feed *feed, spg_error *error) {
    spg_vocabulary_of(vocabulary, SPG_TARGET_ITEMS, true);
    vocabulary->timed = false;
    spg_formula_begin(builder, vocabulary, error);
    spg_formula_add_output(builder, feed->value->data,
                           spg_feed_is_color(feed) ? PROPERTY_COLOR : PROPERTY_X, false);
    return spg_formula_finish(builder);
}

spg_status spg_formula_value_check(const spg_feed *feed, uint32_t total, spg_error *error) {
    spg_formula_builder builder;
    spg_vocabulary vocabulary;
    SPG_TRY(spg_formula_value_build(&builder, &vocabulary, feed, error));
    for (uint32_t i = 0; i < builder.value_count; i++) {
        const spg_let *let = builder.values[i].let;
        spg_feed unused;
        if (spg_feed_open(&unused, &let->value, SPG_RULE_NUMBER, total, error) != SPG_OK) {
            spg_error_prefix(error, ".let.%s", let->name);
            return SPG_ERROR_INVALID;
        }
    }
    return SPG_OK;
}

uint32_t spg_let_salt(const spg_formula_value *value) {
    return spg_text_hash(value->let->name) + (value->outermost ? 0 : value->constant + 1U);
}

// NOLINTBEGIN(misc-no-recursion): bounded by SPG_MAX_FORMULA_LETS
static const spg_value *find_array(const spg_value *value, uint32_t *budget) {
    const spg_formula *formula = value->kind == SPG_VALUE_FORMULA ? value->data : NULL;
    const spg_value *found = value->kind == SPG_VALUE_ARRAY ? value : NULL;
    for (uint32_t i = 0; formula && formula->lets && i < formula->let_count && !found && *budget;
         i++) {
        --*budget;
        found = find_array(&formula->lets[i].value, budget);
    }
    return found;
}
// NOLINTEND(misc-no-recursion)

// It may be asked of a formula that has not been checked.
const spg_value *spg_value_find_array(const spg_value *value) {
    uint32_t budget = SPG_MAX_FORMULA_LETS;
    return find_array(value, &budget);
}
