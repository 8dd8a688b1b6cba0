// Evaluates a range of items on the CPU, a few hundred at a time.
#pragma once

#include "anim/remainder.h"
#include "eval/scope.h"

// It is large, so it is begun by a call and not by an initialiser, which would clear it.
typedef struct spg_batch {
    uint32_t next, end;    // the items that are left
    uint32_t first, count; // those in `values`
    uint32_t values[SPG_BATCH_ROWS][SPG_BATCH_SIZE];
} spg_batch;

static inline void spg_batch_begin(spg_batch *batch, uint32_t first, uint32_t end) {
    batch->next = first;
    batch->end = end;
}

// Evaluates the next items; false if none is left.
static inline bool spg_batch_next(spg_batch *batch, const spg_evaluator *evaluator,
                                  const spg_scope *scope) {
    if (batch->next >= batch->end) {
        return false;
    }
    batch->first = batch->next;
    batch->count = SPG_MIN(batch->end - batch->first, SPG_BATCH_SIZE);
    batch->next += batch->count;
    evaluator->evaluate(scope, batch->first, batch->count, batch->values);
    return true;
}

// A property other than the colour, with its remainder if it has one.
static inline double spg_batch_number(const spg_batch *batch, uint32_t property, uint32_t i) {
    return spg_remainder_join(batch->values[property][i],
                              property <= PROPERTY_Y ? batch->values[COLUMN_REMAINDER + property][i]
                                                     : 0);
}
