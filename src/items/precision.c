#include "items/precision.h"

#include <math.h>

// From here on a float is out by a hundredth or more, and no stage is this large in practice.
#define FAR 131072.0

enum {
    MANY = 1000 // positions, below which remainders cost nothing worth saving
};

typedef struct survey {
    double least, greatest;
    bool inexact; // a float cannot hold one of them
    bool far;
} survey;

static bool survey_doubles(const spg_value *value, survey *found) {
    if (value->kind == SPG_VALUE_UNSET ||
        (spg_value_is_list(value) && (value->element == SPG_ELEMENT_FLOAT || !value->data))) {
        return false;
    }
    *found = (survey){INFINITY, -INFINITY};
    for (uint32_t i = 0, count = spg_value_part_count(value); i < count; i++) {
        const double part = spg_value_part(value, i);
        found->least = SPG_MIN(part, found->least);
        found->greatest = SPG_MAX(part, found->greatest);
        found->inexact |= part != (float)part && !isnan(part);
    }
    found->far = SPG_MAX(-found->least, found->greatest) >= FAR;
    return true;
}

// Many positions that cover much of the stage, and are not spread about 0 as degrees would be.
static bool fill_the_stage(const spg_value *value, const survey *found, double side) {
    const double extent = found->greatest - found->least;
    return value->kind == SPG_VALUE_ARRAY && value->count >= MANY && extent >= side / 2 &&
           found->least >= -extent / 4;
}

// Any float is as good a random number as another, unless the range holds only few floats.
static bool range_needs_remainder(const spg_set *set, const spg_value *value, const survey *found) {
    const double magnitude = SPG_MAX(-found->least, found->greatest);
    return found->far || (set->magnified && (value->kind == SPG_VALUE_SPREAD ||
                                             magnitude > 64 * (found->greatest - found->least)));
}

bool spg_base_needs_remainder(const spg_set *set, const spg_value *value, double side) {
    survey found;
    if (!survey_doubles(value, &found)) {
        return false;
    }
    return spg_value_is_range(value) ? range_needs_remainder(set, value, &found)
                                     : found.inexact && (set->magnified || found.far ||
                                                         !fill_the_stage(value, &found, side));
}

// Even keys that floats hold need remainders if they are magnified: a track that takes over in
// mid-flight sets out from between two floats. A lone key on a layer with no view is stage pixels.
bool spg_key_needs_remainder(const spg_set *set, const spg_value *value, double side) {
    survey found;
    if (!survey_doubles(value, &found)) {
        return false;
    }
    return spg_value_is_range(value) ? range_needs_remainder(set, value, &found)
                                     : set->magnified || found.far ||
                                           (value->kind == SPG_VALUE_ARRAY && found.inexact &&
                                            !fill_the_stage(value, &found, side));
}
