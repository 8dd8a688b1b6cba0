// A naive model of one layer, edited at random in step with the stage.
#pragma once

#include <stdbool.h>

// Its positions lie from `corner` on, and with `has_gaps` some are missing.
void model_begin(double corner, bool has_gaps);
void model_step(void);

// Fails unless the stage's items have the model's numbers, values and drawing order.
void model_check(void);
