// A naive model of one layer, edited at random in step with the stage.
#pragma once

void model_begin(void);
void model_step(void);

// Fails unless the stage's items have the model's numbers, values and drawing order.
void model_check(void);
