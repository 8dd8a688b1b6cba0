// Values that are formulas: checking them, and looking into their `let`s.
#pragma once

#include <spangle/stage.h>

#include "anim/feed.h"
#include "formula/builder.h"

// The names of the properties of a kind of target, whose own item or whose items a formula is for.
void spg_vocabulary_of(spg_vocabulary *vocabulary, spg_target_kind kind, bool of_items);

// Compiles a feed whose value is a formula.
spg_status spg_formula_value_build(spg_formula_builder *builder, spg_vocabulary *vocabulary,
                                   const spg_feed *feed, spg_error *error);
spg_status spg_formula_value_check(const spg_feed *feed, uint32_t total, spg_error *error);

// Tells the random values of an entry of a `let` from others. It follows the entry's name, so that
// they do not change when other entries come or go.
uint32_t spg_let_salt(const spg_formula_value *value);

// The first array among a value and the `let`s within it, or NULL.
const spg_value *spg_value_find_array(const spg_value *value);

static inline bool spg_value_holds_array(const spg_value *value) {
    return value->kind == SPG_VALUE_ARRAY ||
           (value->kind == SPG_VALUE_FORMULA && spg_value_find_array(value));
}
