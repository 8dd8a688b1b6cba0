// Runs the kernel on the CPU, an item a lane.
#include "base/simd.h"
#include "eval/spot_lanes.h"

SPG_SIMD_DECLARE(spg_evaluator, spg_evaluator);

typedef struct Context {
    const spg_scope *data;
    spg_pipeline pipeline;
    bool scattered;        // the lanes' items do not follow each other
    uint32_t first;        // of those that do
    Mask passed;           // the subject, among the item's slots
    const uint32_t *knots; // of the trails that are being placed
    Word first_knots;      // among those, of each lane's trail
} Context;

typedef Context *Scope;

#define ANIMATES(property) ((scope->pipeline.animated >> (property) & 1) != 0)
#define IS_WANTED(property) ((scope->data->wanted >> (property) & 1) != 0)
#define INOUT(type) type * // NOLINT(bugprone-macro-parentheses)
#define AT(name) (*(name))
#define REF(object) (&(object))
// A LARGE_FUNCTION gets a copy. Given the original, it might change it for all that the compiler
// knows, which would then test features that it could have ruled out.
#define LENT(scope) ((Context[]){*(scope)})
#define HAS(wanted) ((scope->pipeline.features & (wanted)) != 0)
#define SHOWS(wanted) ((scope->pipeline.style & (wanted)) != 0)
#define EACH_PROPERTY(STEP)                                                                        \
    _Pragma("GCC unroll 32") for (int property = 0; property < PROPERTY_COUNT; property++) {       \
        STEP(property)                                                                             \
    }
#define EACH_ANIMATED(STEP)                                                                        \
    for (uint32_t left = scope->pipeline.animated; left; left &= left - 1) {                       \
        const int property = __builtin_ctz(left);                                                  \
        STEP(property)                                                                             \
    }

// Points the scope at the items whose turns begin at `turn`, and gives their indices. With no
// `order` a turn is an index. The lanes of `wanted` have an item, and a turn before `end`.
FUNCTION Word aim(Scope scope, const uint32_t *order, uint32_t turn, uint32_t end, Mask *wanted) {
    Word index = lane_numbers() + turn;
    *wanted = below(index, word(end));
    scope->first = turn;
    if (order) {
        index = load_words(order + turn);
        *wanted = both(*wanted, index != NO_ITEM);
        index = choose_word(*wanted, index, word(0));
        scope->first = index[0];
        scope->scattered = !is_uniform(index - lane_numbers());
    }
    return index;
}

FUNCTION Word read_column(Scope scope, const uint32_t *words, Word index) {
    return scope->scattered || SHOWS(STYLE_COPIES) ? gather_words(words, index)
                                                   : stream_words(words + scope->first);
}

FUNCTION Word column(Scope scope, int which, Word index) {
    const uint32_t *words = scope->data->columns[which];
    return words ? read_column(scope, words, index) : word(scope->data->constants[which]);
}

FUNCTION int slot_count(Scope scope) {
    return (int)(scope->data->shared_count + scope->data->slot_count);
}

FUNCTION Word slot(Scope scope, int which, Word index) {
    const spg_scope *data = scope->data;
    const int own = which - (int)data->shared_count;
    return own < 0 ? word(data->shared[which])
                   : read_column(scope, data->slots[own].tracks.data, index);
}

FUNCTION Texel record(Scope scope, Word address) {
    return fetch_texels(scope->data->records, address);
}

FUNCTION Word record_word(Scope scope, Word address) {
    return fetch_words(scope->data->records, address);
}

FUNCTION Texel track_texel(Scope scope, Word address) {
    return fetch_texels(scope->data->tracks, address);
}

FUNCTION Texel clock_texel(Scope scope, Word address) {
    return fetch_texels(scope->data->clocks, address);
}

FUNCTION Word stage_time(Scope scope, int half) {
    return word(scope->data->now[half]);
}

FUNCTION Real view(Scope scope, int setting) {
    return real(scope->data->view[setting]);
}

FUNCTION Word image_address(Scope scope) {
    return word(scope->data->image_address);
}

FUNCTION Texel stored_part(Scope scope, Word frame) {
    const Texel part = record(scope, frame + word(scope->data->untrimmed));
    const Word x = bits_of(real_of(part.x) * 0.5F);
    const Word y = bits_of(real_of(part.y) * 0.5F);
    return scope->data->untrimmed ? (Texel){x, y, x, y} : part;
}

// clang-format off
#include "kernel/random.h"
#include "kernel/number.h"
#include "kernel/timing.h"
#include "kernel/keys.h"
// clang-format on

// Of the tracks made after the subject, only those count that start before it. A `to` track
// that is still waiting never does, since its own from-value may come from the subject.
FUNCTION Mask track_counts(Scope scope, Word track, Run run) {
    if (!scope->data->replace_only) {
        return mask(true);
    }
    const Mask is_subject = both(track == scope->data->subject, track != 0U);
    const Mask earlier = both(run.started, (run.elapsed.low | run.elapsed.high) != 0U);
    scope->passed = either(scope->passed, is_subject);
    const Mask waits = unless((run.state & (TRACK_TO | TRACK_HAS_TAKEN)) == TRACK_TO, run.started);
    return unless(either(earlier, ~either(scope->passed, waits)),
                  either(is_subject, has_flag(run.flags, MOTION_COMBINES)));
}

// clang-format off
#include "kernel/look.h"
#include "kernel/birthplace.h"
#include "kernel/copies.h"
#include "kernel/item.h"
#include "eval/common_lanes.h"
#include "kernel/heading.h"
#include "kernel/inputs.h"
#include "kernel/formula.h"
#include "eval/formula_lanes.h"
#include "kernel/evaluate.h"
#include "eval/block_lanes.h"
#include "kernel/place.h"
// clang-format on

LARGE_FUNCTION Item evaluate_lanes(Scope scope, Word index, Wide offset) {
    return evaluate(scope, index, offset);
}

static void evaluate_items(const spg_scope *data, uint32_t first, uint32_t count,
                           uint32_t (*values)[SPG_BATCH_SIZE]) {
    Context context = {data, data->pipeline};
    Block block;
    for (uint32_t i = 0; i < count; i += LANES) {
        context.first = first + i;
        context.passed = mask(false);
        Wide offset = wide(word(0), word(0)); // of each item's start from the earliest
        if (data->starts_stride) {
            const uint32_t *starts = data->records + (data->starts + context.first);
            offset =
                subtract_wide(wide(load_words(starts), load_words(starts + data->starts_stride)),
                              wide(word(data->earliest[0]), word(data->earliest[1])));
        }
        const Item item = is_evaluated_in_blocks(data)
                              ? *item_in_block(&block, data, NULL, first, count, i)
                              : evaluate_lanes(&context, lane_numbers() + context.first, offset);
        for (int property = 0; property < PROPERTY_COUNT; property++) {
            store_words(&values[property][i], item.values[property]);
        }
        store_words(&values[COLUMN_REMAINDER + PROPERTY_X][i], item.remainders[PROPERTY_X]);
        store_words(&values[COLUMN_REMAINDER + PROPERTY_Y][i], item.remainders[PROPERTY_Y]);
        store_words(&values[SPG_BATCH_PRESENT][i], (Word)item.present);
        store_words(&values[SPG_BATCH_FRAME][i],
                    frame_number(&context, item.values[PROPERTY_FRAME]));
    }
}

FUNCTION bool may_be_seen(Scope scope, Number x, Number y) {
    const Real reach = real(scope->data->reach);
    return any_lane(touches_target(scope, to_target(scope, x, y), pair(reach, reach)));
}

// Stores the lanes' spots from number `at` on, and tells whether any is drawn.
FUNCTION bool keep_spots(Scope scope, const spg_spots *spots, size_t at, Word index, Mask wanted,
                         const Item *item) {
    const Spot spot = place(scope, *item);
    const Mask drawn = both(wanted, spot.alpha > 0.0F);
    const Wide rows = pixels_near(spot.centre.y, reach_in_view(scope, spot).y, real(0),
                                  lesser(view(scope, VIEW_HEIGHT), real(65535)));
    // A spot on the canvas's edge may touch no row's middle, but must not read as none.
    store_words(
        spots->rows + at,
        choose_word(drawn, rows.low | (rows.high + count_of(rows.high == 0U)) << 16, word(0)));
    if (!any_lane(drawn)) {
        return false;
    }
    const Word grain = grain_of(scope, index) & 0xff000000U;
    store_words(spots->alphas + at, bits_of(spot.alpha));
    store_texels(spots->cores + at * 4,
                 (Texel){bits_of(spot.centre.x), bits_of(spot.centre.y), bits_of(spot.half_size.x),
                         (spot.color & 0xffffffU) | grain});
    if (spots->frames) {
        store_texels(spots->frames + at * 4,
                     (Texel){bits_of(spot.half_size.y), bits_of(spot.axis.x), bits_of(spot.axis.y),
                             spot.level});
    }
    return true;
}

// As keep_spots(), built for round items with nothing else to them.
FUNCTION bool keep_round_spots(const Context *given, const spg_spots *spots, size_t at, Word index,
                               Mask wanted, const Item *item) {
    Context context = *given;
    context.pipeline.style = STYLE_ROUND;
    return keep_spots(&context, spots, at, index, wanted, item);
}

static bool place_items(const spg_scope *data, uint32_t first, uint32_t count,
                        const spg_spots *spots) {
    Context context = {data, data->pipeline};
    const uint32_t *order = data->columns[COLUMN_ORDER];
    const bool in_blocks = is_evaluated_in_blocks(data);
    const bool common = is_common(&data->pipeline);
    const bool only_round = (data->pipeline.style & ~STYLE_WRAP) == STYLE_ROUND;
    const bool moves =
        in_blocks || spg_pipeline_moves(&data->pipeline) || data->pipeline.style & STYLE_WRAP;
    Block block;
    bool any_drawn = false;
    bool drawn = false; // the last vector was, so this one is hardly worth testing beforehand
    for (size_t i = 0; i < count; i += LANES) {
        Mask wanted;
        const Word index = aim(&context, order, first + (uint32_t)i, first + count, &wanted);
        store_words(spots->rows + i, word(0));
        if (!drawn && !moves &&
            !may_be_seen(&context, base_value(&context, PROPERTY_X, index, real(1)),
                         base_value(&context, PROPERTY_Y, index, real(1)))) {
            continue;
        }
        Evaluation state;
        const Item *item = &state.item;
        if (common) {
            evaluate_common(&context, &state, index);
        } else if (in_blocks) {
            item = item_in_block(&block, data, order, first, count, (uint32_t)i);
        } else {
            state.item = evaluate_lanes(&context, index, wide(word(0), word(0)));
        }
        if (!drawn && moves &&
            !may_be_seen(&context, position_of(*item, PROPERTY_X),
                         position_of(*item, PROPERTY_Y))) {
            continue;
        }
        drawn = only_round ? keep_round_spots(&context, spots, i, index, wanted, item)
                           : keep_spots(&context, spots, i, index, wanted, item);
        any_drawn |= drawn;
    }
    return any_drawn;
}

static bool leaves_ink(const spg_scope *data, const spg_sheet *sheet, const spg_spots *spots,
                       uint32_t index) {
    const Spot spot = gather_spots(spots, word(index), false);
    const Pair local = through(local_map(lens_of_scope(data), spot.axis),
                               pair(0.5F - spot.centre.x, 0.5F - spot.centre.y));
    float ink = (shape_cover(data->pipeline.shape, local, spot.half_size) * spot.alpha)[0];
    if (data->pipeline.style & STYLE_STROKE) {
        const Pair inks = stroke_inks(data, &spot, local);
        ink = ((inks.x + inks.y) * spot.alpha)[0];
    }
    if (sheet) {
        const Texel level = spread_texel(
            data->records, data->image_address + ((spot.level[0] & ~LEVEL_SHARP) >> LEVEL_SHIFT));
        const Real x = real_of(level.x) +
                       nearest_texel(texel_position(local.x / spot.half_size.x, real_of(level.z)));
        const Real y = real_of(level.y) +
                       nearest_texel(texel_position(local.y / spot.half_size.y, real_of(level.w)));
        ink *= (float)(sheet->pixels[(size_t)y[0] * sheet->width + (size_t)x[0]] >> 24) / 255;
    }
    return ink >= 0.5F / 255;
}

#include "eval/place_lines_lanes.h"

const spg_evaluator LANES_NAME(spg_evaluator) = {evaluate_items, place_items, leaves_ink,
                                                 place_lines,    find_ends,   find_knots};
