// Ends the program if a stage's bookkeeping is inconsistent.
#pragma once

#include "stage/services.h"

#include <stdio.h>
#include <stdlib.h>

static inline void require_valid(const spg_stage *checked) {
    const char *fault = spg_stage_validate(checked);
    if (fault) {
        (void)fprintf(stderr, "the stage is not valid: %s\n", fault);
        abort();
    }
}
