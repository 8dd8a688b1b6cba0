// Discs and round glows. They depend only on the squared distance from the centre, which is a term
// for the column plus a term for the row.
#pragma once

#include "render_cpu/queue_lanes.h"

enum {
    DOT_RADIUS = 48,   // up to which a disc is a dot
    CHORD_RADIUS = 16, // from which a row's chord saves more than it costs
    DOT_ROWS = 2 * DOT_RADIUS + 2 + BLOCK_HEIGHT,
};

// For a disc, `peak - slope * distance^2` is disc_cover() times its opacity, before clamping. The
// terms count in steps of `gain`, so that they fit a half.
typedef struct Discs {
    float peak[LANES], slope[LANES];
    uint32_t opacity[LANES], gain[LANES]; // in both halves, like the next
    uint32_t drops[DOT_ROWS][LANES];      // the term of each row of a dot
} Discs;

FUNCTION void set_up_discs(Discs *discs, const Queue *queue) {
    const Real radius = load_reals(queue->half_width);
    const Real nudge = load_reals(queue->nudge);
    const Real most = 0.5F * radius + 6.0F; // over the opacity, of a term of any row that is read
    const Real gain = round_down(most * load_reals(queue->opacity) * (1.0F / 65000)) + 1.0F;
    const Real opacity = load_reals(queue->opacity) / gain;
    const Real slope = 0.5F / radius * opacity;
    const Word top = load_words(queue->top);
    const Word rows = choose_word(radius <= DOT_RADIUS,
                                  load_words(queue->bottom) - top + (BLOCK_HEIGHT - 1), word(0));
    store_reals(discs->peak, (0.5F + 0.5F * radius) * opacity + nudge);
    store_reals(discs->slope, slope);
    store_words(discs->opacity, (Word)to_halves(lesser(opacity + nudge, FULL / gain - 0.49F)));
    store_words(discs->gain, (Word)to_halves(gain));
    Real y = to_real(top) + 0.5F;
    for (uint32_t row = 0; any_lane(below(word(row), rows)); row += 2) {
        for (uint32_t i = 0; i < 2; i++) {
            const Real down = y - load_reals(queue->y);
            const Real drop = slope * down * down + nudge;
            store_words(discs->drops[SPG_MIN(row + i, DOT_ROWS - 1)], (Word)to_halves(drop));
            y += 1.0F;
        }
    }
}

// The terms of a dot fit 16 bits, which leaves three operations for each block's coverage.
FUNCTION void paint_dot(const Discs *discs, const Queue *queue, uint32_t i, const spg_band *band,
                        Blender blender) {
    const Halves opacity = (Halves)word(discs->opacity[i]);
    const Halves gain = (Halves)word(discs->gain[i]);
    const Split color = color_of(queue, i);
    const size_t stride = band->stride;
    const uint32_t *const last_drop = &discs->drops[queue->bottom[i] - queue->top[i]][i];
    const uint32_t right = queue->right[i];
    uint32_t *column = pixel_at(band, queue->left[i], queue->top[i]);
    for (uint32_t left = queue->left[i]; left < right; left += BLOCK_WIDTH, column += BLOCK_WIDTH) {
        const Real across = block_middles().x + to_real(word(left)) - queue->x[i];
        const Halves crest =
            to_halves(greater(discs->peak[i] - discs->slope[i] * across * across, real(0)));
        uint32_t *block = column;
        for (const uint32_t *drop = &discs->drops[0][i]; drop < last_drop;
             drop += (size_t)LANES * BLOCK_HEIGHT) {
            const Word drops = BLOCK_HEIGHT == 1 ? word(*drop)
                                                 : choose_word(lane_numbers() < BLOCK_WIDTH,
                                                               word(*drop), word(drop[LANES]));
            const Halves steps = lesser_halves(subtract_halves(crest, (Halves)drops), opacity);
            blend_color(blender, block, stride, color, steps * gain);
            block += stride * BLOCK_HEIGHT;
        }
    }
}

FUNCTION Wide find_chord(const Queue *queue, uint32_t i, Real down) {
    const Real reach = real(queue->half_width[i] + 1);
    const Real nearest = greater(magnitude(down) - (BLOCK_HEIGHT - 1), real(0));
    return pixels_near(real(queue->x[i]), root(greater(reach * reach - nearest * nearest, real(0))),
                       to_real(word(queue->left[i])), to_real(word(queue->right[i])));
}

FUNCTION void paint_round(const Queue *queue, uint32_t i, const spg_band *band, bool glows,
                          Blender blender) {
    const Real radius = real(queue->half_width[i]);
    const Real opacity = real(queue->opacity[i]);
    const Real inverse = 1.0F / (radius * radius);
    const Pair centre = pair(real(queue->x[i]), real(queue->y[i]));
    const Split color = color_of(queue, i);
    const Real nudge = real(queue->nudge[i]);
    const size_t stride = band->stride;
    uint32_t first = queue->left[i];
    uint32_t end = queue->right[i];
    uint32_t *row = pixel_at(band, 0, queue->top[i]);
    Real y = block_middles().y + to_real(word(queue->top[i]));
    for (uint32_t top = queue->top[i], bottom = queue->bottom[i]; top < bottom;
         top += BLOCK_HEIGHT) {
        const Real down = y - centre.y;
        if (radius[0] >= CHORD_RADIUS) {
            const Wide chord = find_chord(queue, i, down);
            first = chord.low[0];
            end = chord.high[0];
        }
        Real x = block_middles().x + to_real(word(first));
        for (uint32_t left = first; left < end; left += BLOCK_WIDTH) {
            const Real across = x - centre.x;
            const Real share = (across * across + down * down) * inverse;
            const Real cover = glows ? glow_cover(share) : disc_cover(share, radius);
            blend_color(blender, row + left, stride, color, to_ink(cover, opacity, nudge));
            x += BLOCK_WIDTH;
        }
        row += stride * BLOCK_HEIGHT;
        y += BLOCK_HEIGHT;
    }
}

FUNCTION void paint_rounds(const Queue *queue, const spg_band *band, bool glows, spg_blend blend) {
    Discs discs;
    if (!glows) {
        set_up_discs(&discs, queue);
    }
    for (uint32_t i = 0; i < queue->count; i++) {
        const Blender grainy = grainy_blender(queue, i, blend);
        const bool plain = is_plain(queue, i, blend);
        const bool plain_light = is_plain_light(queue, i, blend);
        const Blender light = {blend == SPG_BLEND_ADD ? SPG_BLEND_ADD : SPG_BLEND_SCREEN};
        if (glows || queue->half_width[i] > DOT_RADIUS) {
            if (plain_light) {
                paint_round(queue, i, band, glows, light);
            } else if (plain) {
                paint_round(queue, i, band, glows, plain_blender());
            } else {
                paint_round(queue, i, band, glows, grainy);
            }
        } else if (plain) {
            paint_dot(&discs, queue, i, band, plain_blender());
        } else if (plain_light && blend == SPG_BLEND_ADD) {
            paint_dot(&discs, queue, i, band, (Blender){SPG_BLEND_ADD});
        } else {
            paint_dot(&discs, queue, i, band, grainy);
        }
    }
}
