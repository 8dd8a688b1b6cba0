#include "anim/formula_value.h"

#include "anim/property.h"
#include "base/text.h"

#include <string.h>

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
    }
}

spg_status spg_formula_value_build(spg_formula_builder *builder, spg_vocabulary *vocabulary,
                                   const spg_source *source, spg_error *error) {
    spg_vocabulary_of(vocabulary, SPG_TARGET_ITEMS, true);
    vocabulary->timed = false;
    spg_formula_begin(builder, vocabulary, error);
    spg_formula_add_output(builder, source->value.data,
                           source->rule == SPG_RULE_COLOR ? PROPERTY_COLOR : PROPERTY_X, false);
    return spg_formula_finish(builder);
}

spg_status spg_formula_value_check(const spg_source *source, uint32_t total, spg_error *error) {
    spg_formula_builder builder;
    spg_vocabulary vocabulary;
    SPG_TRY(spg_formula_value_build(&builder, &vocabulary, source, error));
    for (uint32_t i = 0; i < builder.value_count; i++) {
        const spg_let *let = builder.values[i].let;
        if (spg_source_check(&(spg_source){let->value}, total, error) != SPG_OK) {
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

// It may be asked of a formula that has not been checked.
const spg_value *spg_value_find_array(const spg_value *value) {
    uint32_t budget = SPG_MAX_FORMULA_LETS;
    return find_array(value, &budget);
}

// Memory that is handed out in order. With no `base` it is only measured.
typedef struct arena {
    char *base;
    size_t used;
} arena;

static void *put(arena *into, const void *data, size_t size) {
    void *copy = into->base && data ? memcpy(into->base + into->used, data, size) : NULL;
    into->used += data ? (size + 7) / 8 * 8 : 0;
    return copy;
}

static const char *put_text(arena *into, const char *text) {
    return put(into, text, strlen(text) + 1);
}

static spg_formula *put_formula(arena *into, const spg_formula *formula) {
    spg_formula *place = put(into, formula, sizeof *formula);
    spg_formula copy = *formula;
    spg_let *lets = put(into, formula->lets, formula->let_count * sizeof *lets);
    copy.lets = lets;
    copy.text = put_text(into, formula->text);
    copy.range = put(into, formula->range, formula->range_count * sizeof *copy.range);
    copy.colors = put(into, formula->colors, formula->range_count * sizeof *copy.colors);
    for (uint32_t i = 0; i < formula->let_count; i++) {
        spg_let let = formula->lets[i];
        spg_value *value = &let.value;
        let.name = put_text(into, let.name);
        if (value->kind == SPG_VALUE_FORMULA) {
            value->data = put_formula(into, value->data);
        } else if (value->kind == SPG_VALUE_PICK) {
            *value = (spg_value){.kind = SPG_VALUE_PICK, .id = value->id, .count = value->count};
            for (uint32_t k = 0; k < value->count; k++) {
                const double choice = spg_value_part(&formula->lets[i].value, k);
                const double *kept = put(into, &choice, sizeof choice);
                value->data = k ? value->data : kept;
            }
        }
        if (lets) {
            lets[i] = let;
        }
    }
    return place ? memcpy(place, &copy, sizeof copy) : NULL;
}
// NOLINTEND(misc-no-recursion)

spg_formula *spg_formula_copy(const spg_formula *formula, spg_memory *memory) {
    arena into = {0};
    put_formula(&into, formula);
    into = (arena){spg_memory_take(memory, into.used, 1)};
    return into.base ? put_formula(&into, formula) : NULL;
}
