// Links and trails. Each row of a line has the same number of blocks, which slide along with it,
// so that the loop over them is never mispredicted. Pixels that they take in needlessly get no ink.
#pragma once

#include "eval/line_lanes.h"
#include "render_cpu/overlap_lanes.h"

enum {
    SLIDE_SHIFT = 12 // the bits of a fraction of a pixel
};

// What a Queue lacks for lines. Its `x` and `y` are their starts.
typedef struct Segments {
    Line line;
    const spg_spots *spots;
    Word index; // among those
    Real span, inverse_span;
    Mask middle;       // it is of LINE_MIDDLE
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

// Whether a cut leans so little that a mitre there is within 1/255 of a round joint.
FUNCTION Mask is_gentle(Pair cut, const LineBox *box) {
    const Real lean = overhang_of(cut, box->axis);
    return lean * lean * box->half_size.y < 2.0F / 255;
}

static void load_segments(Segments *segments, Queue *queue, const spg_pass *pass,
                          const spg_spots *spots, Word index, spg_band *band) {
    Word color;
    const Line line = segments->line = gather_lines(spots, index, &color);
    const float *view = pass->scope.view;
    const LineBox box = box_of_line(line, pair(real(view[VIEW_WIDTH]), real(view[VIEW_HEIGHT])));
    const Pair reach = reach_of_box(&box);
    const Wide rows = rows_near(band, box.centre.y, reach.y);
    const Pair sides = slab_of(box.half_size.y, -box.axis.y, box.axis.x);
    const Pair caps = slab_of(box.half_size.x, box.axis.x, box.axis.y);
    Real slope = choose(sides.y < caps.y, sides.x, caps.x);
    const Real half = lesser(lesser(sides.y, caps.y), reach.x) + 0.07F; // for the slide's rounding
    slope = choose(half < reach.x, slope, real(0));
    const Real first =
        box.centre.x + slope * (to_real(rows.low) + 0.5F * BLOCK_HEIGHT - box.centre.y);
    const Real way = slope * to_real(rows.high - rows.low - 1U);
    const Wide whole = columns_near(band, box.centre.x, reach.x);
    const Wide columns = pixels_near(first + way * 0.5F, magnitude(way) * 0.5F + half,
                                     to_real(whole.low), to_real(whole.high));
    const Real width = lesser(round_down(half + half) + 1.0F, to_real(columns.high - columns.low));
    mark_cells(band, columns);
    segments->spots = spots;
    segments->index = index;
    segments->span = box.span;
    segments->middle = both(both(is_gentle(line.from_cut, &box), is_gentle(line.to_cut, &box)),
                            line.overlaps.y == 0.0F);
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

// Each kind of line does only the part of line_ink() that it needs.
typedef enum LineKind {
    LINE_LINK,   // its radius and its alpha are the same all along, and its ends are round
    LINE_MIDDLE, // of a trail, with a gentle cut at each end and no overlaps
    LINE_ANY,
} LineKind;

// A line in every lane.
typedef struct Pen {
    Line line;
    NewerLines newer;
    Pair axis;
    Real span, inverse_span, opacity, nudge;
    Split color;
} Pen;

FUNCTION void paint_line_block(const Pen *pen, LineKind kind, Blender blender, Pair at,
                               uint32_t *block, size_t stride) {
    const Line *line = &pen->line;
    const Pair from_offset = minus(at, line->from);
    const Pair to_offset = minus(at, line->to);
    const Pair local = to_local(from_offset, pen->axis);
    Real ink;
    if (kind == LINE_LINK) {
        ink = line_cover(local, pen->span, line->radii.x);
    } else if (kind == LINE_MIDDLE) {
        const Real share = unit(local.x * pen->inverse_span);
        ink = strip_cover(local.y, part_way(line->radii, share)) * part_way(line->alphas, share);
        ink = choose(both(dot_of(from_offset, line->from_cut) >= 0.0F,
                          dot_of(to_offset, line->to_cut) < 0.0F),
                     ink, real(0));
    } else {
        ink = line_ink(local, pen->span, pen->inverse_span, line->radii, line->alphas,
                       ~is_cut(line->to_cut));
        ink = choose(lies_between(from_offset, line->from_cut, to_offset, line->to_cut), ink,
                     real(0));
        if (line->overlaps.y[0] > 0) {
            const Real laid = ink_already_laid(pen->newer, at, line->from, line->overlaps,
                                               line->head_radius, ink);
            if (any_lane(ink > laid)) {
                top_up_block(blender, block, stride, pen->color, pen->nudge, laid, ink);
            }
            return;
        }
    }
    if (blender.masks) {
        lay_ink(blender, block, stride, kind == LINE_LINK ? ink * pen->opacity : ink);
        return;
    }
    blend_color(blender, block, stride, pen->color,
                blender.grainy ? to_ink(ink, pen->opacity, pen->nudge)
                               : to_halves(ink * pen->opacity));
}

// It goes down the line once for each block of a row.
FUNCTION void paint_segment(const Segments *segments, const Queue *queue, uint32_t i,
                            const spg_band *band, LineKind kind, Blender blender) {
    const Line *line = &segments->line;
    const float link_opacity = blender.masks ? line->alphas.x[i] : queue->opacity[i];
    const Pen pen = {{LANE_PAIR(line->from), LANE_PAIR(line->to), LANE_PAIR(line->radii),
                      LANE_PAIR(line->alphas), LANE_PAIR(line->from_cut), LANE_PAIR(line->to_cut),
                      LANE_PAIR(line->overlaps), real(line->head_radius[i])},
                     {segments->spots, segments->index[i]},
                     {real(queue->cosine[i]), real(queue->sine[i])},
                     real(segments->span[i]),
                     real(segments->inverse_span[i]),
                     real(kind == LINE_LINK ? link_opacity : FULL - 0.1F),
                     real(queue->nudge[i]),
                     color_of(queue, i)};
    const size_t stride = band->stride;
    const int32_t width = (int32_t)segments->width[i];
    const int32_t left = (int32_t)queue->left[i];
    const int32_t last = (int32_t)queue->right[i] - width;
    const uint32_t slide = segments->slide[i];
    const uint32_t *const end = pixel_at(band, 0, queue->bottom[i]);
    for (int32_t done = 0; done < width; done += BLOCK_WIDTH) {
        const Real middles = block_middles().x + to_real(word((uint32_t)done));
        uint32_t start = segments->start[i];
        Real y = block_middles().y + to_real(word(queue->top[i]));
        for (uint32_t *row = pixel_at(band, (uint32_t)done, queue->top[i]); row < end;
             row += stride * BLOCK_HEIGHT) {
            const int32_t first = SPG_MAX(SPG_MIN((int32_t)start >> SLIDE_SHIFT, last), left);
            paint_line_block(&pen, kind, blender, pair(middles + to_real(word((uint32_t)first)), y),
                             row + first, stride);
            start += slide;
            y += BLOCK_HEIGHT;
        }
    }
}

FUNCTION void paint_segments(const Segments *segments, const Queue *queue, const spg_band *band,
                             bool links, spg_blend blend) {
    for (uint32_t i = 0; i < queue->count; i++) {
        const bool plain = is_plain(queue, i, blend);
        Blender any = grainy_blender(queue, i, blend);
        any.masks = band->method == SPG_METHOD_MASK;
        if (links && any.masks) {
            paint_segment(segments, queue, i, band, LINE_LINK, mask_blender());
        } else if (any.masks && segments->middle[i]) {
            paint_segment(segments, queue, i, band, LINE_MIDDLE, mask_blender());
        } else if (links && plain) {
            paint_segment(segments, queue, i, band, LINE_LINK, plain_blender());
        } else if (links) {
            paint_segment(segments, queue, i, band, LINE_LINK, grainy_blender(queue, i, blend));
        } else if (segments->middle[i] && plain) {
            paint_segment(segments, queue, i, band, LINE_MIDDLE, plain_blender());
        } else {
            paint_segment(segments, queue, i, band, LINE_ANY, any);
        }
    }
}

static __attribute__((noinline)) void paint_lines(const spg_pass *pass, const spg_spots *spots,
                                                  const uint16_t *list, uint32_t count,
                                                  spg_band *shared_band) {
    spg_band band = *shared_band; // which no store to a pixel can change
    for (uint32_t first = 0; first < count; first += LANES) {
        Queue queue;
        Segments segments;
        queue.count = SPG_MIN(count - first, LANES);
        load_segments(&segments, &queue, pass, spots, load_listed(list + first, queue.count),
                      &band);
        paint_segments(&segments, &queue, &band, pass->scope.pipeline.style & STYLE_LINKS,
                       pass->blend);
    }
    shared_band->painted = band.painted;
}
