// Values: one constant, or a value for each item. Calls copy what they keep.
#pragma once

#include <spangle/color.h>
#include <spangle/properties.h>

#define SPG_PROPERTY_NAME(constant, name) constant,
typedef enum spg_property {
    SPG_PROPERTIES(SPG_PROPERTY_NAME) SPG_PROPERTY_COUNT
} spg_property;
#undef SPG_PROPERTY_NAME

// Returns NULL if `property` is not one.
SPG_API const char *spg_property_name(spg_property property);

typedef enum spg_value_kind {
    SPG_VALUE_UNSET,
    SPG_VALUE_CONSTANT, // `a` for every item
    SPG_VALUE_ARRAY,    // one element of `data` for each item
    SPG_VALUE_RANDOM,   // uniform from `a` to `b`
    SPG_VALUE_PICK,     // one element of `data`, at random
    SPG_VALUE_SPREAD,   // evenly from `a` at the first item to `b` at the last
    SPG_VALUE_DISTANCE, // `a` at `point` to `b` at the item farthest from it; for timing only
    SPG_VALUE_FORMULA,  // the spg_formula at `data`, computed once for each item
} spg_value_kind;

typedef enum spg_element {
    SPG_ELEMENT_DOUBLE,
    SPG_ELEMENT_FLOAT,
    SPG_ELEMENT_UINT32,
} spg_element;

// For `color`, a number is 0xRRGGBB, or an spg_color if `packed` is set. Numbers must be finite,
// except a constant or an array's element for an item's x or y, and any array's element with
// `has_gaps`. Such a number counts as missing, and hides its item whenever the item needs it.
typedef struct spg_value {
    spg_value_kind kind;
    spg_element element;
    bool packed;
    uint32_t id;     // random values and picks with the same id, other than 0, share one draw
    uint32_t count;  // elements in `data`
    uint32_t stride; // bytes from one element to the next; 0 for a tight array
    const void *data;
    double a, b;
    spg_point point;
    bool has_gaps;
} spg_value;

// A variable for formulas to use. If its value is a formula, that may use the variables before it.
typedef struct spg_let {
    const char *name;
    spg_value value;
} spg_let;

// An expression such as "width / 2 + r * cos(tau * i / n)"; docs/formulas.md has the language.
typedef struct spg_formula {
    const char *text;
    const spg_let *lets; // names that only this formula sees
    uint32_t let_count;
    // With `range` or `colors`, a result from 0 to 1 is mapped onto its `range_count` evenly spaced
    // entries. Without `colors`, a formula for `color` gives 0xRRGGBB.
    uint32_t range_count;
    const double *range;
    const spg_color *colors;
} spg_formula;

SPG_API spg_value spg_value_constant(double number);
SPG_API spg_value spg_value_color(spg_color color);
SPG_API spg_value spg_value_floats(const float *numbers, uint32_t count);
SPG_API spg_value spg_value_doubles(const double *numbers, uint32_t count);
SPG_API spg_value spg_value_colors(const spg_color *colors, uint32_t count);
SPG_API spg_value spg_value_random(double a, double b);
SPG_API spg_value spg_value_pick(const double *choices, uint32_t count);
SPG_API spg_value spg_value_spread(double a, double b);
SPG_API spg_value spg_value_distance(spg_point point, double a, double b);
SPG_API spg_value spg_value_formula(const spg_formula *formula);

// A value for each property; unset ones are left alone. spangle/properties.h describes them:
// - Items have x, y, size, scale_x, scale_y, rotation, alpha, frame, color and scale.
// - A layer has those, and as a whole opacity, offset_x, offset_y, zoom and angle.
// - The camera has x, y, zoom and rotation. The pointer has x, y and strength.
#define SPG_PROPERTY_MEMBER(X, constant, member, ...) spg_value member;
typedef struct spg_values {
    SPG_PROPERTY_TABLE(SPG_PROPERTY_MEMBER, )
} spg_values;
#undef SPG_PROPERTY_MEMBER

// The member of `values` for a property; NULL if `property` is not one.
SPG_API spg_value *spg_values_member(spg_values *values, spg_property property);
