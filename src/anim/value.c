// The public constructors of values.
#include <spangle/value.h>

#include "anim/scalar.h"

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
