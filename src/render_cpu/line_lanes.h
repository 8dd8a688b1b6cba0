// Links and trails. Each row of a line has the same number of blocks, which slide along with it,
// so that the loop over them is never mispredicted. Pixels that they take in needlessly get no ink.
#pragma once

#include "eval/line_lanes.h"
#include "render_cpu/queue_lanes.h"

enum {
    SLIDE_SHIFT = 12 // the bits of a fraction of a pixel
};

// What a Queue lacks for lines. Its `x` and `y` are their starts.
typedef struct Segments {
    Line line;
    Pair straight;
    Real inverse_span;
    Mask bent;         // one of its cuts is
    Word start, slide; // where the first row's blocks begin, and how that changes with each next
    Word width;        // of a row's blocks together
} Segments;

// The columns of a row that lie between two parallel sides of a box: their middle's change from row
// to row, and half their number.
FUNCTION Pair slab_of(Real half_size, Real across, Real down) {
    const Real inverse = 1.0F / choose(magnitude(across) < 1e-6F, real(1e-6F), across);
    const Real slope = -down * inverse;
    return pair(slope, half_size * magnitude(inverse) + magnitude(slope) * (BLOCK_HEIGHT - 1) / 2);
}

FUNCTION Mask is_bent(Cut cut) {
    return either(cut.left.x != cut.right.x, cut.left.y != cut.right.y);
}

static void load_segments(Segments *segments, Queue *queue, const spg_pass *pass,
                          const spg_spots *spots, Word index, const spg_band *band) {
    Word color;
    const Line line = segments->line = gather_lines(spots, index, &color);
    const float *view = pass->scope.view;
    const LineBox box = box_of_line(line, pair(real(view[VIEW_WIDTH]), real(view[VIEW_HEIGHT])));
    const Pair reach = reach_of_box(&box);
    const Wide rows =
        pixels_near(box.centre.y, reach.y, to_real(word(band->top)), to_real(word(band->bottom)));
    const Pair sides = slab_of(box.half_size.y, -box.axis.y, box.axis.x);
    const Pair caps = slab_of(box.half_size.x, box.axis.x, box.axis.y);
    Real slope = choose(sides.y < caps.y, sides.x, caps.x);
    const Real half = lesser(lesser(sides.y, caps.y), reach.x) + 0.07F; // for the slide's rounding
    slope = choose(half < reach.x, slope, real(0));
    const Real first =
        box.centre.x + slope * (to_real(rows.low) + 0.5F * BLOCK_HEIGHT - box.centre.y);
    const Real way = slope * to_real(rows.high - rows.low - 1U);
    const Real edge = to_real(word(band->width));
    const Wide whole = pixels_near(box.centre.x, reach.x, real(0), edge);
    const Wide columns = pixels_near(first + way * 0.5F, magnitude(way) * 0.5F + half,
                                     to_real(whole.low), to_real(whole.high));
    const Real width = lesser(round_down(half + half) + 1.0F, to_real(columns.high - columns.low));
    segments->straight = straight_part(box.span, line.from_cut.left, line.to_cut.left);
    segments->bent = either(is_bent(line.from_cut), is_bent(line.to_cut));
    segments->inverse_span = 1.0F / box.span;
    segments->start =
        to_word(limit(first - half + 0.5F, real(-2e5F), real(2e5F)) * (1 << SLIDE_SHIFT));
    segments->slide = to_word(slope * (BLOCK_HEIGHT << SLIDE_SHIFT));
    segments->width = round_to_word(width);
    store_reals(queue->x, line.from.x);
    store_reals(queue->y, line.from.y);
    store_reals(queue->cosine, box.axis.x);
    store_reals(queue->sine, box.axis.y);
    store_reals(queue->opacity,
                lesser(greater(line.alphas.x, line.alphas.y) * FULL, real(FULL - 0.1F)));
    store_words(queue->left, columns.low);
    store_words(queue->right, columns.high);
    store_words(queue->top, rows.low);
    store_words(queue->bottom, choose_word(width > 0.0F, rows.high, rows.low));
    load_colors(queue, color, spg_pass_is_light(pass));
}

#define LANE_PAIR(of) pair(real((of).x[i]), real((of).y[i]))

// A link is `even`: its radius and its alpha are the same all along, and its ends are round.
FUNCTION void paint_segment(const Segments *segments, const Queue *queue, uint32_t i,
                            const spg_band *band, bool even, Blender blender) {
    const Line *line = &segments->line;
    const Pair from = LANE_PAIR(line->from);
    const Pair to = LANE_PAIR(line->to);
    const Cut from_cut = {LANE_PAIR(line->from_cut.left), LANE_PAIR(line->from_cut.right)};
    const Cut to_cut = {LANE_PAIR(line->to_cut.left), LANE_PAIR(line->to_cut.right)};
    const bool bent = segments->bent[i];
    const Pair radii = LANE_PAIR(line->radii);
    const Pair alphas = LANE_PAIR(line->alphas);
    const Pair straight =
        pair(real(even ? 0 : segments->straight.x[i]), real(segments->straight.y[i]));
    const Real inverse_span = real(segments->inverse_span[i]);
    const Pair axis = pair(real(queue->cosine[i]), real(queue->sine[i]));
    const Real opacity = real(even ? queue->opacity[i] : FULL - 0.1F);
    const Real nudge = real(blender.grainy ? queue->nudge[i] : 0);
    const Split color = color_of(queue, i);
    const size_t stride = band->stride;
    const int32_t width = (int32_t)segments->width[i];
    const int32_t left = (int32_t)queue->left[i];
    const int32_t last = (int32_t)queue->right[i] - width;
    const uint32_t slide = segments->slide[i];
    uint32_t start = segments->start[i];
    uint32_t *row = pixel_at(band, 0, queue->top[i]);
    Real y = block_middles().y + to_real(word(queue->top[i]));
    for (uint32_t top = queue->top[i], bottom = queue->bottom[i]; top < bottom;
         top += BLOCK_HEIGHT) {
        const int32_t first = SPG_MAX(SPG_MIN((int32_t)start >> SLIDE_SHIFT, last), left);
        Real x = block_middles().x + to_real(word((uint32_t)first));
        int32_t done = 0;
        do {
            const Pair offset = minus(pair(x, y), from);
            const Pair local = to_local(offset, axis);
            Real ink = even ? line_cover(local, straight, radii.x)
                            : line_ink(local, straight, inverse_span, radii, alphas);
            if (!even) {
                const Pair past = minus(pair(x, y), to);
                const Pair first_cut =
                    bent ? half_of_cut(offset, from_cut.left, from_cut.right) : from_cut.left;
                const Pair last_cut =
                    bent ? half_of_cut(past, to_cut.left, to_cut.right) : to_cut.left;
                ink = choose(lies_between(offset, first_cut, past, last_cut), ink, real(0));
            }
            blend_color(blender, row + first + done, stride, color,
                        blender.grainy ? to_ink(ink, opacity, nudge) : to_halves(ink * opacity));
            x += BLOCK_WIDTH;
            done += BLOCK_WIDTH;
        } while (done < width);
        start += slide;
        row += stride * BLOCK_HEIGHT;
        y += BLOCK_HEIGHT;
    }
}

FUNCTION void paint_segments(const Segments *segments, const Queue *queue, const spg_band *band,
                             bool even, spg_blend blend) {
    for (uint32_t i = 0; i < queue->count; i++) {
        if (is_plain(queue, i, blend)) {
            paint_segment(segments, queue, i, band, even, plain_blender());
        } else {
            paint_segment(segments, queue, i, band, even, grainy_blender(queue, i, blend));
        }
    }
}

static __attribute__((noinline)) void paint_lines(const spg_pass *pass, const spg_spots *spots,
                                                  const uint16_t *list, uint32_t count,
                                                  spg_band *shared_band) {
    spg_band band = *shared_band; // which no store to a pixel can change
    band.painted |= (UINT64_MAX - 1) << ((band.width - 1) >> band.cell_shift); // past the edge
    for (uint32_t first = 0; first < count; first += LANES) {
        Queue queue;
        Segments segments;
        load_segments(&segments, &queue, pass, spots,
                      load_listed(&queue, list + first, count - first), &band);
        mark_cells(&band, &queue);
        if (pass->scope.pipeline.style & STYLE_TRAIL) {
            paint_segments(&segments, &queue, &band, false, pass->blend);
        } else {
            paint_segments(&segments, &queue, &band, true, pass->blend);
        }
    }
    shared_band->painted = band.painted;
}
