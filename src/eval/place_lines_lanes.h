// Places links and trails on the CPU. evaluator_lanes.c includes this after the kernel.
#pragma once

#include "base/assert.h"
#include "eval/line_lanes.h"

FUNCTION Knot knot_at(Scope scope, Real number) {
    const Texel texel = gather_texels(scope->knots, scope->first_knots + round_to_word(number));
    return (Knot){{real_of(texel.x), real_of(texel.y)}, real_of(texel.z), texel.w};
}

// clang-format off
#include "kernel/link.h"
#include "kernel/ends.h"
#include "kernel/knot.h"
#include "kernel/trail.h"
// clang-format on

FUNCTION Texel pack_end(End end) {
    return (Texel){bits_of(end.at.x), bits_of(end.at.y), bits_of(end.alpha), end.color};
}

FUNCTION End gather_ends(const uint32_t *ends, Word index) {
    const Texel texel = gather_texels(ends, index);
    return (End){{real_of(texel.x), real_of(texel.y)}, real(0), real_of(texel.z), texel.w};
}

static void find_ends(const spg_scope *data, uint32_t count, spg_end *ends) {
    Context context = {data, data->pipeline};
    Block block;
    store_texels((uint32_t *)ends, pack_end(pointer_end(&context)));
    for (uint32_t i = 0; i < count; i += LANES) {
        context.first = i;
        const Item item =
            is_evaluated_in_blocks(data)
                ? *item_in_block(&block, data, NULL, 0, count, i)
                : evaluate_lanes(&context, lane_numbers() + i, wide(word(0), word(0)));
        store_texels((uint32_t *)(ends + 1 + i), pack_end(end_of(&context, item)));
    }
}

// The knots of whole trails. With `heads`, also each trail's item, as an end with its radius for x.
// Where there are enough trails each lane takes one, so that their columns are read in order.
static __attribute__((noinline)) void find_knots(const spg_scope *data, uint32_t first,
                                                 uint32_t count, spg_knot *knots, spg_end *heads) {
    const uint32_t size = (uint32_t)data->view[VIEW_TRAIL_KNOTS];
    const int shift = __builtin_ctz(size);
    const bool abreast = count % (size * LANES) == 0;
    Context context = {data, data->pipeline, !abreast};
    SPG_ASSERT(first % size == 0 && count % size == 0);
    for (uint32_t i = 0; i < count; i += LANES) {
        Word turn =
            abreast ? (lane_numbers() << shift) + ((i & -(size * LANES)) + (i / LANES & (size - 1)))
                    : lane_numbers() + i;
        turn = choose_word(below(turn, word(count)), turn, word(0));
        const Word index = (turn + first) >> shift;
        const Word knot = turn & (size - 1);
        context.first = index[0];
        const Real age = age_of_knot(&context, index, knot);
        const Item item = evaluate_lanes(&context, index, offset_of_age(age));
        End end = end_of(&context, item);
        uint32_t turns[LANES];
        spg_knot found[LANES];
        store_words(turns, turn);
        store_texels((uint32_t *)found, (Texel){bits_of(end.at.x), bits_of(end.at.y), bits_of(age),
                                                mark_of_knot(item, end)});
        for (int lane = 0; lane < LANES; lane++) {
            knots[turns[lane]] = found[lane];
        }
        for (int lane = 0; heads && any_lane(knot == 1U) && lane < LANES; lane++) {
            if (knot[lane] == 1) {
                heads[turns[lane] >> shift] =
                    (spg_end){end.radius[lane], 0, end.alpha[lane], end.color[lane]};
            }
        }
    }
}

// `number` seeds how they round.
LARGE_FUNCTION bool keep_lines(Scope scope, const spg_spots *spots, uint32_t at, const Line *line,
                               Word color, Word number) {
    const Real height = lesser(view(scope, VIEW_HEIGHT), real(65535));
    const LineBox box = box_of_line(*line, pair(view(scope, VIEW_WIDTH), height));
    const Wide rows = pixels_near(box.centre.y, reach_of_box(&box).y, real(0), height);
    const Mask drawn = both(box.seen, below(rows.low, rows.high));
    store_words(spots->rows + at, choose_word(drawn, join_halves(rows.low, rows.high), word(0)));
    store_lines(spots, at, line, (color & 0xffffffU) | (number & 0xff000000U));
    return any_lane(drawn);
}

static bool place_trails(const spg_scope *data, uint32_t first, uint32_t count,
                         const spg_spots *spots) {
    spg_knot knots[SPG_MOST_KNOTS];
    spg_end heads[SPG_MOST_KNOTS / SPG_FEWEST_KNOTS];
    const uint32_t size = (uint32_t)data->view[VIEW_TRAIL_KNOTS];
    Context context = {data, data->pipeline, true, .knots = (const uint32_t *)knots};
    bool any_drawn = false;
    SPG_ASSERT(count <= SPG_MOST_KNOTS);
    find_knots(data, first, count, knots, heads);
    for (uint32_t i = 0; i < count; i += LANES) {
        const Word turn =
            choose_word(below(lane_numbers() + i, word(count)), lane_numbers() + i, word(0));
        context.first_knots = turn & ~(size - 1);
        const End head = gather_ends((const uint32_t *)heads, turn >> __builtin_ctz(size));
        store_words(spots->rows + i, word(0));
        if (any_lane(head.alpha > 0.0F)) {
            const Line line =
                line_of_trail(&context, to_real(turn & (size - 1)), head.at.x, head.alpha);
            any_drawn |= keep_lines(&context, spots, i, &line, head.color,
                                    grain_of(&context, (turn + first) >> __builtin_ctz(size)));
        }
    }
    return any_drawn;
}

static bool place_links(const spg_scope *data, uint32_t first, uint32_t count,
                        const spg_spots *spots) {
    const bool found = data->pipeline.style & STYLE_FOUND_LINKS;
    const uint32_t *links = found ? data->link_arrays->found.data : data->records;
    const uint32_t *ends = (const uint32_t *)(data->link_arrays->ends + data->first_end);
    Context context = {data, data->pipeline};
    bool any_drawn = false;
    for (uint32_t i = 0; i < count; i += LANES) {
        const Word turn =
            choose_word(below(lane_numbers() + i, word(count)), lane_numbers() + i, word(0)) +
            first;
        const Texel link = gather_texels(links, turn + data->first_link);
        const End from = gather_ends(ends, link.x + 1U);
        const End to = gather_ends(ends, link.y + 1U);
        const Line line = line_of_link(&context, link, from, to);
        any_drawn |= keep_lines(&context, spots, i, &line, color_of_link(&context, link, from, to),
                                turn * 0x9e3779b9U);
    }
    return any_drawn;
}

static bool place_lines(const spg_scope *data, uint32_t first, uint32_t count,
                        const spg_spots *spots) {
    return (data->pipeline.style & STYLE_TRAIL ? place_trails : place_links)(data, first, count,
                                                                             spots);
}
