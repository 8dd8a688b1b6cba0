#include "tracks/values.h"

#include "anim/formula_value.h"
#include "base/assert.h"
#include "base/color.h"
#include "base/simd.h"
#include "formula/run.h"
#include "items/selection.h"
#include "tracks/sample.h"

SPG_SIMD_DECLARE(spg_formula_runner, spg_formula_runner);

typedef struct block {
    const spg_selection *selection;
    const spg_feed *feed;
    const spg_timeline *timeline;
    const spg_batch *shown; // NULL to read base values
    spg_formula_builder builder;
    uint32_t first, count; // its items
    spg_row rows[SPG_FORMULA_BLOCK];
    bool present[SPG_FORMULA_BLOCK];
    bool lacking[SPG_FORMULA_BLOCK]; // an entry of the `let` is missing for it
} block;

static spg_feed feed_of(const block *b, uint32_t constant) {
    const spg_formula_value *value = b->builder.values;
    while (value->constant != constant) {
        value++;
    }
    const uint32_t use = spg_salt_mix(b->feed->salt, spg_let_salt(value));
    return (spg_feed){&value->let->value,
                      SPG_RULE_NUMBER,
                      {spg_salt_of(&value->let->value, b->selection->set->seed, use)}};
}

static float input_of(const block *b, uint32_t which, uint32_t item) {
    const spg_set *set = b->selection->set;
    switch (which) {
    case INPUT_INDEX:
        return (float)b->rows[item].index;
    case INPUT_TOTAL:
        return (float)b->selection->total;
    case INPUT_IDENTITY:
        return spg_bits_float(IDENTITY_BITS(b->rows[item].number, set->seed));
    default:
        if (which == INPUT_STAGE + 2 || which == INPUT_STAGE + 3) {
            return b->timeline->value_pointer[which - INPUT_STAGE - 2];
        }
        if (which >= INPUT_STAGE) {
            return b->timeline->stage_inputs[which - INPUT_STAGE];
        }
        return spg_bits_float(b->shown ? b->shown->values[which][item]
                                       : spg_set_word(set, which, b->first + item));
    }
}

static bool load(void *user, const spg_operation *leaf, uint32_t first, uint32_t count,
                 float *numbers) {
    block *b = user;
    const uint32_t which = leaf->operands[0];
    const bool is_value = leaf->code == SPG_OP_VALUE;
    const spg_feed feed = is_value ? feed_of(b, which) : (spg_feed){0};
    for (uint32_t i = 0, item = first; i < count; i++, item++) {
        float number = 0;
        if (item < b->count && b->present[item]) {
            number =
                is_value ? (float)spg_feed_number(&feed, &b->rows[item]) : input_of(b, which, item);
        }
        b->lacking[item] |= is_value && !isfinite(number);
        numbers[i] = isfinite(number) ? number : 0;
    }
    return true;
}

static spg_color color_of(const spg_formula *formula, float result) {
    if (!formula->colors) {
        return spg_color_pack((uint32_t)SPG_MIN(SPG_MAX(result, 0), 0xffffff), 1);
    }
    const uint32_t last = formula->range_count - 1;
    const float place = SPG_UNIT(result) * (float)last;
    const uint32_t stop = (uint32_t)place;
    return spg_color_mix(formula->colors[stop], formula->colors[SPG_MIN(stop + 1, last)],
                         place - (float)stop);
}

// A result that its use does not allow becomes the nearest that it does.
static uint32_t word_of(const spg_feed *feed, double result) {
    switch (feed->rule) {
    case SPG_RULE_COLOR:
    case SPG_RULE_PACKED:
        return color_of(feed->value->data, (float)result);
    case SPG_RULE_NOT_NEGATIVE:
        return spg_float_bits((float)SPG_MAX(result, 0));
    case SPG_RULE_TIME:
        return spg_float_bits((float)SPG_MAX(SPG_MIN(result, SPG_MAX_TIME), -SPG_MAX_TIME));
    case SPG_RULE_DURATION:
        return spg_float_bits((float)SPG_MAX(SPG_MIN(result, SPG_MAX_TIME), 0));
    case SPG_RULE_SPEED:
        return spg_float_bits((float)SPG_MAX(result, 1e-9));
    default:
        return spg_rule_encode(feed->rule, result);
    }
}

static __attribute__((noinline)) void write_results(const spg_timeline *timeline,
                                                    const spg_selection *selection,
                                                    const spg_feed *feed, spg_reading reading,
                                                    uint32_t *words) {
    block b;
    b.selection = selection;
    b.feed = feed;
    b.timeline = timeline;
    spg_vocabulary vocabulary;
    spg_error unused;
    const spg_status status = spg_formula_value_build(&b.builder, &vocabulary, feed, &unused);
    SPG_ASSERT(status == SPG_OK);
    (void)status;
    spg_scope scope;
    spg_batch batch;
    spg_scope_of_set(&scope, timeline, selection->set);
    b.shown = reading == SPG_READ_SHOWN && b.builder.program.inputs & ((1U << PROPERTY_COUNT) - 1)
                  ? &batch
                  : NULL;
    const bool is_color = spg_feed_is_color(feed);
    const uint32_t missing = is_color ? MISSING_COLOR : spg_float_bits(NAN);
    const spg_formula_runner *runner = SPG_SIMD_SELECT(spg_simd_best(), spg_formula_runner);
    spg_formula_job job = {&b.builder.program, b.builder.constants, load, &b};
    spg_row row = spg_selection_begin(selection);
    for (uint32_t done = 0; done < selection->count; done += b.count) {
        b.first = selection->first + done;
        job.count = b.count = SPG_MIN(selection->count - done, SPG_FORMULA_BLOCK);
        memset(b.lacking, 0, sizeof b.lacking);
        for (uint32_t i = 0; i < b.count; i++) {
            b.present[i] = spg_selection_step(selection, b.first + i, &row);
            b.rows[i] = row;
        }
        if (b.shown) {
            spg_batch_begin(&batch, b.first, b.first + b.count);
            spg_batch_next(&batch, timeline->evaluator, &scope);
        }
        runner->run(&job);
        const float *results = job.results[is_color ? PROPERTY_COLOR : PROPERTY_X];
        for (uint32_t i = 0; i < b.count; i++) {
            if (b.present[i]) {
                words[done + i] =
                    b.lacking[i] && feed->value->has_gaps ? missing : word_of(feed, results[i]);
            }
        }
    }
}

void spg_values_write(const spg_timeline *timeline, const spg_selection *selection,
                      const spg_feed *feed, spg_reading reading, uint32_t *words) {
    if (!spg_feed_is(feed, SPG_VALUE_FORMULA)) {
        spg_selection_write(selection, feed, words);
    } else if (feed->rule == SPG_RULE_REMAINDER) { // a formula's result is a float
        spg_selection_write(selection, &(spg_feed){0}, words);
    } else if (selection->count) {
        write_results(timeline, selection, feed, reading, words);
    }
}
