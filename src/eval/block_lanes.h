// Evaluates a block of items side by side, turn by turn, so that a formula's operations are each
// looked at once for all of them. evaluator_lanes.c includes this after the kernel.
#pragma once

typedef struct Block {
    Context contexts[BLOCK_VECTORS];
    Word indices[BLOCK_VECTORS];
    Evaluation states[BLOCK_VECTORS];
    Course courses[BLOCK_VECTORS];
} Block;

FUNCTION bool has_headings(const spg_scope *data) {
    return data->pipeline.style & (STYLE_ORIENT | STYLE_STRETCH);
}

FUNCTION bool is_evaluated_in_blocks(const spg_scope *data) {
    return !data->replace_only && (data->pipeline.formulas || has_headings(data));
}

// Takes a sight of the vectors that have a bit in `open`, and gives those that need another.
FUNCTION uint32_t take_sight(Block *block, uint32_t count, uint32_t open, int sight) {
    const spg_scope *data = block->contexts->data;
    for (uint32_t left = open; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        begin_sight(&block->contexts[i], &block->courses[i], &block->states[i], block->indices[i],
                    sight);
    }
    for (int turn = 0; turn < turn_count(block->contexts); turn++) {
        for (uint32_t left = open; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            take_turn(&block->contexts[i], &block->states[i], turn);
        }
        if (data->pipeline.formulas && turn >= slot_count(block->contexts)) {
            apply_block_formulas(data, block->states, count);
        }
    }
    for (uint32_t left = open; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        if (has_headings(data)) {
            end_sight(&block->contexts[i], &block->courses[i], &block->states[i], sight);
        } else {
            finish_item(&block->contexts[i], &block->states[i]);
        }
        if (!has_headings(data) || !any_lane(block->courses[i].open)) {
            open &= ~(1U << i);
        }
    }
    return open;
}

static __attribute__((noinline)) void evaluate_block(Block *block, const spg_scope *data,
                                                     const uint32_t *order, uint32_t turn,
                                                     uint32_t end) {
    const uint32_t count = SPG_MIN((end - turn + LANES - 1) / LANES, BLOCK_VECTORS);
    for (uint32_t i = 0; i < count; i++) {
        Mask wanted;
        block->contexts[i] = (Context){data, data->pipeline};
        block->indices[i] = aim(&block->contexts[i], order, turn + i * LANES, end, &wanted);
    }
    uint32_t open = (1U << count) - 1;
    for (int sight = 0; open && sight < HEADING_SIGHTS; sight++) {
        open = take_sight(block, count, open, sight);
    }
    for (uint32_t i = 0; has_headings(data) && i < count; i++) {
        end_course(&block->contexts[i], &block->courses[i]);
    }
}

// As evaluate_to_draw(), for the lanes `done` turns into the `count` from `first`. They must be
// asked for in order.
FUNCTION const Item *item_in_block(Block *block, const spg_scope *data, const uint32_t *order,
                                   uint32_t first, uint32_t count, uint32_t done) {
    const uint32_t i = done % SPG_FORMULA_BLOCK / LANES;
    if (i == 0) {
        evaluate_block(block, data, order, first + done, first + count);
    }
    return has_headings(data) ? &block->courses[i].item : &block->states[i].item;
}
