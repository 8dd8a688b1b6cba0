// Which positions keep their remainders (kernel/number.h). A remainder doubles a position's memory,
// so floats and stage pixels go without. A layer may get its view only after its items, so doubles
// count as stage pixels only where they look like nothing else.
#pragma once

#include "items/set.h"

// For a value of x or y, on a stage that is `side` pixels long in that direction.
bool spg_base_needs_remainder(const spg_set *set, const spg_value *value, double side);
bool spg_key_needs_remainder(const spg_set *set, const spg_value *value, double side);
