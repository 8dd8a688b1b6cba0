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
    const uint32_t *corners; // x | y << 16; one of the next two
    uint32_t listed[LISTED_BLOCKS + 2 * LANES], unhidden[LISTED_BLOCKS];
    Halves ink[LISTED_BLOCKS];
    uint32_t index[LISTED_BLOCKS][LANES];
    Halves across[LISTED_BLOCKS], down[LISTED_BLOCKS];
    Split texels[LISTED_BLOCKS];
} Blocks;

typedef struct Brush {
    Spot spot;                // in every lane
    Lens to_local;            // from an offset on the target
    const spg_scope *lensed;  // the scope whose lens it is seen through, or NULL
    const spg_scope *stroked; // the scope whose outline it has, or NULL
    float opacity, nudge;
    Split color; // of a shape; a sprite's tint
    Uint shape;
    Blender blender;
    bool plain;
    uint32_t level_count; // 0 for a shape
    bool sharp, unscaled;
    uint32_t level_mix; // the second level's share, in 256ths
    Level levels[2];
    spg_outline outline;
} Brush;

FUNCTION Pair offset_of(const Spot *spot, uint32_t corner) {
    const Word corners = word(corner);
    return pair(to_real(corners & 0xffffU) + block_middles().x - spot->centre.x,
                to_real(corners >> 16) + block_middles().y - spot->centre.y);
}

FUNCTION uint32_t *block_at(const spg_band *band, uint32_t corner) {
    return pixel_at(band, corner & 0xffff, corner >> 16);
}

FUNCTION void cover_blocks(Blocks *blocks, const Brush *brush) {
    const Spot spot = brush->spot;
    const Lens map = brush->to_local;
    const Real opacity = real(brush->opacity);
    const Real nudge = real(brush->nudge);
    const Uint shape = brush->shape;
    for (uint32_t i = 0, count = blocks->count; i < count; i++) {
        const Real cover =
            shape_cover(shape, through(map, offset_of(&spot, blocks->corners[i])), spot.half_size);
        blocks->ink[i] = to_ink(cover, opacity, nudge);
    }
}

// Weights have eight bits, as on a GPU: adding this leaves a position in 256ths in a float's bits.
#define IN_256THS 32768.0F

FUNCTION void store_position(Blocks *blocks, uint32_t i, Pair at, Word stride) {
    const Word excess = (bits_of(real(IN_256THS)) >> 8) * (stride + 1U);
    const Word x = bits_of(at.x);
    const Word y = bits_of(at.y);
    store_words(blocks->index[i], (y >> 8) * stride + (x >> 8) - excess);
    blocks->across[i] = IN_BOTH_HALVES(x, 0) & 255;
    blocks->down[i] = IN_BOTH_HALVES(y, 0) & 255;
}

// A sprite's ink is its coverage alone, in 128ths, so that its product with a byte is a wide
// channel.
FUNCTION void locate_texels(Blocks *blocks, const Brush *brush, const Level *level, bool sharp) {
    const Spot spot = brush->spot;
    const Lens map = brush->to_local;
    const Pair inverse = pair(1.0F / spot.half_size.x, 1.0F / spot.half_size.y);
    const Pair extent = pair(real(level->width), real(level->height));
    const Word stride = word((uint32_t)level->stride);
    for (uint32_t i = 0, count = blocks->count; i < count; i++) {
        const Pair local = through(map, offset_of(&spot, blocks->corners[i]));
        Pair at = pair(texel_position(local.x * inverse.x, extent.x),
                       texel_position(local.y * inverse.y, extent.y));
        at = sharp ? pair(nearest_texel(at.x), nearest_texel(at.y)) : at;
        store_position(blocks, i, pair(at.x + IN_256THS, at.y + IN_256THS), stride);
        blocks->ink[i] = to_halves(shape_cover(SHAPE_SQUARE, local, spot.half_size) * 128.0F);
    }
}

// Positions count from the clear texel before the level's first, and reach the one after its last.
FUNCTION void locate_unscaled(Blocks *blocks, const Brush *brush, const Level *level) {
    const Spot spot = brush->spot;
    const Pair half = pair(magnitude(spot.half_size.x), magnitude(spot.half_size.y));
    const Pair flip = pair(spot.half_size.x / half.x, spot.half_size.y / half.y);
    const Pair across = pair(spot.axis.x * flip.x, spot.axis.y * flip.x);
    const Pair down = pair(-spot.axis.y * flip.y, spot.axis.x * flip.y);
    const Real first = real(IN_256THS);
    const Pair middle = pair(half.x + (first + 0.5F), half.y + (first + 0.5F));
    const Pair last = pair(first + (level->width + 1), first + (level->height + 1));
    const Word stride = word((uint32_t)level->stride);
    for (uint32_t i = 0, count = blocks->count; i < count; i++) {
        const Pair offset = offset_of(&spot, blocks->corners[i]);
        const Real x = offset.x * across.x + offset.y * across.y + middle.x;
        const Real y = offset.x * down.x + offset.y * down.y + middle.y;
        store_position(blocks, i, pair(limit(x, first, last.x), limit(y, first, last.y)), stride);
    }
}

FUNCTION Split sample_block(const Blocks *blocks, const Level *level, uint32_t i) {
    return sample_linear(level, blocks->index[i], weigh(blocks->across[i], blocks->down[i]));
}

FUNCTION Split under_cover(Split texels, Halves ink) {
    return (Split){((texels.even + 64) >> 7) * ink, ((texels.odd + 64) >> 7) * ink};
}

// Leaves a sprite's texels in the blocks, faded at its edges.
FUNCTION void sample_blocks(Blocks *blocks, const Brush *brush) {
    const uint32_t count = blocks->count;
    // With two levels, the first round keeps its texels for the second to mix with its own.
    const Halves share = IN_BOTH_HALVES(word(brush->level_mix << 7), 0);
    for (uint32_t step = 0; step < brush->level_count; step++) {
        Level level = brush->levels[step];
        if (brush->unscaled) {
            locate_unscaled(blocks, brush, &level);
            level.corner -= level.stride + 1;
        } else {
            locate_texels(blocks, brush, &level, brush->sharp);
        }
        if (brush->sharp) {
            for (uint32_t i = 0; i < count; i++) {
                const Split own = split(gather_words(level.corner, load_words(blocks->index[i])));
                blocks->texels[i] = (Split){own.even * blocks->ink[i], own.odd * blocks->ink[i]};
            }
            return;
        }
        const bool covers = !brush->unscaled && step + 1 == brush->level_count;
        for (uint32_t i = 0; i < count; i++) {
            Split own = sample_block(blocks, &level, i);
            if (step) {
                const Split finer = blocks->texels[i];
                own = (Split){finer.even + multiply_fraction(own.even - finer.even, share),
                              finer.odd + multiply_fraction(own.odd - finer.odd, share)};
            }
            blocks->texels[i] = covers ? under_cover(own, blocks->ink[i]) : own;
        }
    }
}

FUNCTION void blend_blocks(const Blocks *blocks, const Brush *brush, const spg_band *band,
                           Blender blender) {
    const Split color = brush->color;
    const uint32_t count = blocks->count;
    for (uint32_t i = 0, end = brush->level_count ? count : 0; i < end; i++) {
        blend_texels(blender, block_at(band, blocks->corners[i]), band->stride, blocks->texels[i],
                     color);
    }
    for (uint32_t i = 0, end = brush->level_count ? 0 : count; i < end; i++) {
        blend_color(blender, block_at(band, blocks->corners[i]), band->stride, color,
                    blocks->ink[i]);
    }
}

static __attribute__((noinline)) void paint_stroked(const Blocks *blocks, const Brush *brush,
                                                    const spg_band *band) {
    const Real opacity = real(brush->opacity);
    const Real nudge = real(brush->nudge);
    const float *channels = brush->stroked->view + VIEW_STROKE_COLOR;
    Word color = word(0xff000000U);
    for (int i = 0; i < 3; i++) {
        color |= channel_bits(real(channels[i] * 255), i);
    }
    const Split stroke = widen(color);
    const Split fill = {brush->color.even,
                        (Halves)((Word)brush->color.odd & 0xffffU) | (Halves)word(BRIGHTEST << 16)};
    for (uint32_t i = 0; i < blocks->count; i++) {
        const Pair local = through(brush->to_local, offset_of(&brush->spot, blocks->corners[i]));
        const Pair inks = stroke_inks(brush->stroked, &brush->spot, local);
        const Halves under = to_ink(inks.x, opacity, nudge);
        const Halves over = to_ink(inks.y, opacity, nudge);
        const Split first = scale_split(brush->blender, fill, under, under);
        const Split second = scale_split(brush->blender, stroke, over, over);
        const Halves most = (Halves){0} + BRIGHTEST;
        blend_source(brush->blender, block_at(band, blocks->corners[i]), band->stride,
                     (Split){lesser_halves(first.even + second.even, most),
                             lesser_halves(first.odd + second.odd, most)});
    }
}

FUNCTION void drop_hidden_blocks(Blocks *blocks, const spg_band *band) {
    uint32_t kept = 0;
    for (uint32_t i = 0, count = blocks->count; i < count; i++) {
        const uint32_t corner = blocks->unhidden[kept] = blocks->listed[i];
        const Word odd = load_block(block_at(band, corner) + band->stride / 2, band->stride);
        kept += any_lane(below(odd, word(OPAQUE << 16)));
    }
    blocks->count = kept;
    blocks->corners = blocks->unhidden;
}

static __attribute__((noinline)) void
paint_blocks(Blocks *blocks, uint32_t count, const Brush *brush, const spg_band *shared_band) {
    const spg_band band = *shared_band; // which no store to a pixel can change
    blocks->count = count;
    blocks->corners = blocks->listed;
    if (brush->blender.under) {
        drop_hidden_blocks(blocks, &band);
    }
    if (brush->stroked) {
        paint_stroked(blocks, brush, shared_band);
        return;
    }
    if (brush->level_count) {
        sample_blocks(blocks, brush);
    } else {
        cover_blocks(blocks, brush);
    }
    if (brush->plain && brush->blender.under) {
        blend_blocks(blocks, brush, &band, (Blender){.under = true});
    } else if (brush->plain) {
        blend_blocks(blocks, brush, &band, plain_blender());
    } else {
        blend_blocks(blocks, brush, &band, brush->blender);
    }
}

// For each of a spot's rows, the columns that lie inside its turned box.
typedef struct Spans {
    uint32_t firsts[SPG_MAX_BAND_ROWS + 2 * LANES], ends[SPG_MAX_BAND_ROWS + 2 * LANES];
} Spans;

FUNCTION Real safe_inverse(Real value) {
    return 1.0F / choose(magnitude(value) < 1e-6F, real(1e-6F), value);
}

FUNCTION Spot outlined(const Brush *brush) {
    const spg_outline outline = brush->outline;
    Spot spot = brush->spot;
    Pair shift =
        rotate(pair(spot.half_size.x * outline.x, spot.half_size.y * outline.y), spot.axis);
    if (brush->lensed) {
        shift = through(lens_of_scope(brush->lensed), shift);
    }
    spot.centre = pair(spot.centre.x + shift.x, spot.centre.y + shift.y);
    spot.half_size =
        pair(spot.half_size.x * outline.half_width, spot.half_size.y * outline.half_height);
    return spot;
}

FUNCTION void find_spans(Spans *spans, const Spot *spot, Lens map, const Queue *queue, uint32_t i,
                         uint32_t rows) {
    const Pair inverse = pair(safe_inverse(map.x.x), safe_inverse(map.x.y));
    const Real along = (magnitude(spot->half_size.x) + 0.5F) * magnitude(inverse.x);
    const Real athwart = (magnitude(spot->half_size.y) + 0.5F) * magnitude(inverse.y);
    const Real left = to_real(word(queue->left[i]));
    const Real right = to_real(word(queue->right[i]));
    const uint32_t top = queue->top[i];
    uint32_t row = 0;
    do {
        const Real down = to_real(lane_numbers() + (top + row)) + 0.5F - spot->centre.y;
        const Real first = -down * map.y.x * inverse.x;
        const Real second = -down * map.y.y * inverse.y;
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
                         {real(queue->cosine[i]), real(queue->sine[i])},
                         .level = word(queue->level[i])};
    const Pair axis = brush->spot.axis;
    brush->to_local = brush->lensed ? local_map(lens_of_scope(brush->lensed), axis)
                                    : lens_of(axis.x, -axis.y, axis.y, axis.x);
    brush->opacity = queue->opacity[i];
    brush->nudge = queue->nudge[i];
    brush->color = brush->level_count ? tint_of(queue, i) : color_of(queue, i);
    Spans spans;
    Blocks blocks;
    const uint32_t top = queue->top[i];
    const uint32_t rows = queue->bottom[i] - top;
    const Spot inked = outlined(brush);
    find_spans(&spans, &inked, brush->to_local, queue, i, rows);
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows; row += BLOCK_HEIGHT) {
        const uint32_t first = SPG_MIN(spans.firsts[row], spans.firsts[row + BLOCK_HEIGHT - 1]);
        const uint32_t end = SPG_MAX(spans.ends[row], spans.ends[row + BLOCK_HEIGHT - 1]);
        Word corners = lane_numbers() * BLOCK_WIDTH + ((top + row) << 16 | first);
        for (int32_t left = (int32_t)(end - first + BLOCK_WIDTH - 1) >> __builtin_ctz(BLOCK_WIDTH);;
             left -= 8) {
            if (count > LISTED_BLOCKS - 8) {
                paint_blocks(&blocks, count, brush, band);
                count = 0;
            }
            for (uint32_t lane = 0; lane < 8; lane += LANES) {
                store_words(blocks.listed + count + lane, corners + lane * BLOCK_WIDTH);
            }
            if (left <= 8) {
                count += (uint32_t)SPG_MAX(left, 0);
                break;
            }
            count += 8;
            corners += 8 * BLOCK_WIDTH;
        }
    }
    paint_blocks(&blocks, count, brush, band);
}
