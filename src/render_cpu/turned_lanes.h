// Any spot at any size and angle. Its blocks are listed first, and then go through a few short
// loops: one long loop over rows of changing length would wait on its own results and branches.
#pragma once

#include "render_cpu/sprite_lanes.h"

enum {
    LISTED_PIXELS = 768,
    LISTED_BLOCKS = LISTED_PIXELS / LANES,
};

typedef struct Blocks {
    uint32_t count;
    uint32_t corners[LISTED_BLOCKS + 2 * LANES]; // x | y << 16
    Pair local[LISTED_BLOCKS];
    Halves ink[LISTED_BLOCKS];
    uint32_t index[LISTED_BLOCKS][LANES];
    Word fractions[LISTED_BLOCKS];
    Split texels[LISTED_BLOCKS];
} Blocks;

typedef struct Brush {
    Spot spot; // in every lane
    float opacity;
    uint32_t color;
    Uint shape;
    spg_blend blend;
    uint32_t level_count; // 0 for a shape
    bool sharp;
    uint32_t level_mix; // the second level's share, as a fraction
    Level levels[2];
} Brush;

FUNCTION void cover_blocks(Blocks *blocks, const Brush *brush, Uint shape) {
    const Spot spot = brush->spot;
    const Real opacity = real(brush->opacity);
    for (uint32_t i = 0, count = blocks->count; i < count; i++) {
        const Word corner = word(blocks->corners[i]);
        const Pair offset = pair(to_real(corner & 0xffffU) + block_middles().x - spot.centre.x,
                                 to_real(corner >> 16) + block_middles().y - spot.centre.y);
        const Pair local = blocks->local[i] = to_local(offset, spot.axis);
        blocks->ink[i] = to_fraction(shape_cover(shape, local, spot.half_size) * opacity);
    }
}

// Weights have eight bits, as on a GPU. Adding 2^15 leaves a position in 256ths in a float's bits.
FUNCTION void locate_texels(Blocks *blocks, const Brush *brush, const Level *level) {
    const Pair inverse = pair(1.0F / brush->spot.half_size.x, 1.0F / brush->spot.half_size.y);
    const Pair extent = pair(real(level->width), real(level->height));
    const uint32_t stride = (uint32_t)level->stride;
    const bool sharp = brush->sharp;
    for (uint32_t i = 0, count = blocks->count; i < count; i++) {
        Pair at = pair(texel_position(blocks->local[i].x * inverse.x, extent.x),
                       texel_position(blocks->local[i].y * inverse.y, extent.y));
        at = sharp ? pair(nearest_texel(at.x), nearest_texel(at.y)) : at;
        const Word x = bits_of(at.x + 32768.0F);
        const Word y = bits_of(at.y + 32768.0F);
        store_words(blocks->index[i], (y >> 8 & 0x7fffU) * stride + (x >> 8 & 0x7fffU));
        blocks->fractions[i] = (x & 255U) | (y & 255U) << 16;
    }
}

FUNCTION void sample_blocks(Blocks *blocks, const Brush *brush) {
    const uint32_t count = blocks->count;
    for (uint32_t step = 0; step < brush->level_count; step++) {
        const Level level = brush->levels[step];
        const Halves share = IN_BOTH_HALVES(word(brush->level_mix), 0);
        locate_texels(blocks, brush, &level);
        for (uint32_t i = 0; brush->sharp && i < count; i++) {
            blocks->texels[i] = split(gather_words(level.corner, load_words(blocks->index[i])));
        }
        for (uint32_t i = 0, end = brush->sharp ? 0 : count; i < end; i++) {
            const Split texels = sample_linear(&level, blocks->index[i], blocks->fractions[i]);
            blocks->texels[i] =
                step ? split(mix_pixels(join(blocks->texels[i]), texels, share)) : texels;
        }
    }
}

LARGE_FUNCTION void paint_blocks(Blocks *blocks, const Brush *brush, const spg_band *band) {
    const uint32_t count = blocks->count;
    const size_t stride = band->stride;
    uint32_t *const pixels = band->pixels;
    const uint32_t top = band->top;
    const spg_blend blend = brush->blend;
    const uint32_t color = brush->color;
    if (brush->shape == SHAPE_SQUARE) {
        cover_blocks(blocks, brush, SHAPE_SQUARE);
    } else {
        cover_blocks(blocks, brush, brush->shape);
    }
    sample_blocks(blocks, brush);
    const bool textured = brush->level_count > 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *block =
            pixels + ((blocks->corners[i] >> 16) - top) * stride + (blocks->corners[i] & 0xffff);
        const Word old = load_block(block, stride);
        if (textured) {
            const Split tint = tint_of(color, blocks->ink[i]);
            store_block(
                block, stride,
                blend_block(blend, old, scale_pixels(blocks->texels[i], tint.even, tint.odd)));
        } else {
            store_block(block, stride, blend_color(blend, old, split(word(color)), blocks->ink[i]));
        }
    }
}

// For each of a spot's rows, the columns that lie inside its turned box.
typedef struct Spans {
    uint32_t firsts[SPG_MAX_BAND_ROWS + 2 * LANES], ends[SPG_MAX_BAND_ROWS + 2 * LANES];
} Spans;

FUNCTION Real safe_inverse(Real value) {
    return 1.0F / choose(magnitude(value) < 1e-6F, real(1e-6F), value);
}

FUNCTION void find_spans(Spans *spans, const Spot *spot, const Queue *queue, uint32_t i,
                         uint32_t rows) {
    const Pair inverse = pair(safe_inverse(spot->axis.x), safe_inverse(spot->axis.y));
    const Real along = (magnitude(spot->half_size.x) + 0.5F) * magnitude(inverse.x);
    const Real athwart = (magnitude(spot->half_size.y) + 0.5F) * magnitude(inverse.y);
    const Real left = to_real(word(queue->left[i]));
    const Real right = to_real(word(queue->right[i]));
    const uint32_t top = queue->top[i];
    uint32_t row = 0;
    do {
        const Real down = to_real(lane_numbers() + (top + row)) + 0.5F - spot->centre.y;
        const Real first = -down * spot->axis.y * inverse.x;
        const Real second = down * spot->axis.x * inverse.y;
        const Real from = greater(first - along, second - athwart) + spot->centre.x;
        const Real to = lesser(first + along, second + athwart) + spot->centre.x;
        store_words(spans->firsts + row, round_to_word(limit(from, left, right)));
        store_words(spans->ends + row, round_to_word(limit(to, left, right)));
        row += LANES;
    } while (row < rows + BLOCK_HEIGHT - 1);
}

// A row's blocks are listed eight at a time whatever their number, and the surplus is overwritten.
FUNCTION void paint_turned(Brush *brush, const Queue *queue, uint32_t i, const spg_band *band) {
    brush->spot = (Spot){{real(queue->x[i]), real(queue->y[i])},
                         {real(queue->half_width[i]), real(queue->half_height[i])},
                         {real(queue->cosine[i]), real(queue->sine[i])}};
    brush->opacity = queue->opacity[i];
    brush->color = queue->color[i];
    Spans spans;
    Blocks blocks;
    const uint32_t top = queue->top[i];
    const uint32_t rows = queue->bottom[i] - top;
    find_spans(&spans, &brush->spot, queue, i, rows);
    uint32_t count = 0;
    uint32_t done = 0; // blocks of this row that are listed already
    for (uint32_t row = 0; row < rows;) {
        const uint32_t first = SPG_MIN(spans.firsts[row], spans.firsts[row + BLOCK_HEIGHT - 1]);
        const uint32_t end = SPG_MAX(spans.ends[row], spans.ends[row + BLOCK_HEIGHT - 1]);
        const uint32_t left = (SPG_MAX(end, first) - first + BLOCK_WIDTH - 1) / BLOCK_WIDTH - done;
        const Word corners =
            lane_numbers() * BLOCK_WIDTH + ((top + row) << 16 | (first + done * BLOCK_WIDTH));
        for (uint32_t lane = 0; lane < 8; lane += LANES) {
            store_words(blocks.corners + count + lane, corners + lane * BLOCK_WIDTH);
        }
        count += SPG_MIN(left, 8);
        done = left > 8 ? done + 8 : 0;
        row += left > 8 ? 0 : BLOCK_HEIGHT;
        if (count > LISTED_BLOCKS - 8 || row >= rows) {
            blocks.count = count;
            count = 0;
            paint_blocks(&blocks, brush, band);
        }
    }
}
