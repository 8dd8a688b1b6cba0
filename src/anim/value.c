#include "anim/value.h"

#include "anim/scalar.h"

#include <math.h>

spg_color spg_color_mix(spg_color from, spg_color to, double fraction) {
    return mix_colors(from, to, (float)fraction);
}

spg_value spg_value_constant(double number) {
    return (spg_value){.kind = SPG_VALUE_CONSTANT, .a = number};
}

spg_value spg_value_color(spg_color color) {
    return (spg_value){.kind = SPG_VALUE_CONSTANT, .packed = true, .a = color};
}

spg_value spg_value_floats(const float *numbers, uint32_t count) {
    return (spg_value){
        .kind = SPG_VALUE_ARRAY, .element = SPG_ELEMENT_FLOAT, .count = count, .data = numbers};
}

spg_value spg_value_doubles(const double *numbers, uint32_t count) {
    return (spg_value){.kind = SPG_VALUE_ARRAY, .count = count, .data = numbers};
}

spg_value spg_value_colors(const spg_color *colors, uint32_t count) {
    return (spg_value){.kind = SPG_VALUE_ARRAY,
                       .element = SPG_ELEMENT_UINT32,
                       .packed = true,
                       .count = count,
                       .data = colors};
}

spg_value spg_value_random(double a, double b) {
    return (spg_value){.kind = SPG_VALUE_RANDOM, .a = a, .b = b};
}

spg_value spg_value_pick(const double *choices, uint32_t count) {
    return (spg_value){.kind = SPG_VALUE_PICK, .count = count, .data = choices};
}

spg_value spg_value_spread(double a, double b) {
    return (spg_value){.kind = SPG_VALUE_SPREAD, .a = a, .b = b};
}

spg_value spg_value_formula(const spg_formula *formula) {
    spg_value value = {.kind = SPG_VALUE_FORMULA, .data = formula};
    for (uint32_t i = 0; formula && formula->lets && i < formula->let_count; i++) {
        value.has_gaps |= formula->lets[i].value.has_gaps;
    }
    return value;
}

spg_value spg_value_distance(spg_point point, double a, double b) {
    return (spg_value){.kind = SPG_VALUE_DISTANCE, .a = a, .b = b, .point = point};
}

uint32_t spg_value_part_count(const spg_value *value) {
    return spg_value_is_list(value) ? value->count : SPG_MIN((uint32_t)value->kind, 2U);
}

double spg_value_part(const spg_value *value, uint32_t index) {
    if (!spg_value_is_list(value)) {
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
