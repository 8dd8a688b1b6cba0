// The evaluator once more, built for the features that most layers keep to. The compiler then drops
// the tests for all others, and keeps in registers what only those would have needed in memory.
// evaluator_lanes.c includes this right after kernel/item.h.
#pragma once

#define COMMON_FEATURES                                                                            \
    (FEATURE_TRACKS | FEATURE_SEVERAL | FEATURE_CLOCKS | FEATURE_ITEM_START | FEATURE_ITEM_RATE |  \
     FEATURE_FINITE | FEATURE_STOP | FEATURE_YOYO | FEATURE_LONG | FEATURE_CURVES |                \
     FEATURE_STEPS | FEATURE_COLUMNS | FEATURE_FRESH | FEATURE_COMBINE | FEATURE_LAUNCH |          \
     FEATURE_TRANSIENT)
#define COMMON_STYLES (STYLE_WRAP | STYLE_SPRITE)
#define PLACING_STYLES (STYLE_PUSH | STYLE_ROUND | STYLE_LENS | STYLE_STROKE) // not the evaluator's

FUNCTION bool is_common(const spg_pipeline *pipeline) {
    return !(pipeline->features & ~COMMON_FEATURES) &&
           !(pipeline->style & ~(COMMON_STYLES | PLACING_STYLES));
}

// As evaluate(), at the scope's own time.
FUNCTION void evaluate_common(const Context *given, Evaluation *state, Word index) {
    Context context = *given;
    context.pipeline.features &= COMMON_FEATURES;
    context.pipeline.style &= COMMON_STYLES;
    begin_item(&context, state, index, wide(word(0), word(0)));
    const int turns = turn_count(&context);
    for (int turn = 0; turn < turns; turn++) {
        take_turn(&context, state, turn);
    }
    finish_item(&context, state);
}

// All other callers share one copy of each step in the browser build.
LARGE_FUNCTION void begin_any_item(Scope scope, Evaluation *state, Word index, Wide offset) {
    begin_item(scope, state, index, offset);
}

LARGE_FUNCTION void take_any_turn(Scope scope, Evaluation *state, int turn) {
    take_turn(scope, state, turn);
}

LARGE_FUNCTION void finish_any_item(Scope scope, Evaluation *state) {
    finish_item(scope, state);
}

#define begin_item begin_any_item
#define take_turn take_any_turn
#define finish_item finish_any_item
