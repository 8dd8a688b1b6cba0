// Paints spots into a band. A pixel's colour is worked out from its own coordinates alone, so it
// does not depend on the shape of the blocks or on where bands meet.
#include "base/simd.h"
#include "frame/lines.h"
#include "image/image.h"
#include "render_cpu/convert_lanes.h"
#include "render_cpu/line_lanes.h"
#include "render_cpu/mask_lanes.h"
#include "render_cpu/round_lanes.h"
#include "render_cpu/speck_lanes.h"
#include "render_cpu/tone_lanes.h"
#include "render_cpu/turned_lanes.h"

SPG_SIMD_DECLARE(spg_painter, spg_painter);

FUNCTION void paint_spot(const spg_pass *pass, const Queue *queue, uint32_t i,
                         const spg_band *band) {
    Brush brush;
    brush.shape = pass->scope.pipeline.shape;
    brush.blender = grainy_blender(queue, i, pass->blend);
    brush.blender.under = band->method == SPG_METHOD_UNDER;
    brush.plain = is_plain(queue, i, pass->blend);
    brush.lensed = pass->scope.pipeline.style & STYLE_LENS ? &pass->scope : NULL;
    brush.stroked = pass->scope.pipeline.style & STYLE_STROKE ? &pass->scope : NULL;
    brush.level_count = brush.level_mix = 0;
    brush.sharp = brush.unscaled = false;
    brush.outline = (spg_outline){0, 0, 1, 1};
    if (pass->image) {
        const uint32_t level = queue->level[i];
        const uint32_t own = (level & ~LEVEL_SHARP) >> LEVEL_SHIFT;
        const uint32_t *texel = pass->scope.records + (size_t)(pass->scope.image_address + own) * 4;
        brush.outline = pass->image->outlines[own];
        brush.sharp = level & LEVEL_SHARP;
        brush.level_mix = (level << (8 - LEVEL_SHIFT)) & 255;
        brush.level_count = brush.level_mix ? 2 : 1;
        for (size_t step = 0; step < brush.level_count; step++) {
            brush.levels[step] = level_at(&pass->image->sheet, texel + step * 4);
        }
        brush.unscaled = !brush.sharp && !brush.level_mix && !brush.lensed &&
                         is_unscaled(queue, i, &brush.levels[0]);
        if (brush.unscaled && is_upright(queue, i)) {
            if (brush.plain && !brush.blender.under) {
                paint_upright(queue, i, &brush.levels[0], brush.outline, band, plain_blender());
            } else {
                paint_upright(queue, i, &brush.levels[0], brush.outline, band, brush.blender);
            }
            return;
        }
    }
    paint_turned(&brush, queue, i, band);
}

// Each kind of pass has a function of its own, so that a browser compiles only those that it runs.
static __attribute__((noinline)) void paint_round_spots(const spg_pass *pass,
                                                        const spg_spots *spots,
                                                        const uint16_t *list, uint32_t count,
                                                        spg_band *shared_band) {
    spg_band band = *shared_band; // which no store to a pixel can change
    for (uint32_t first = 0; first < count; first += LANES) {
        Queue queue;
        load_queue(&queue, spots, list + first, count - first, &band, pass, true);
        if (holds_specks(pass)) {
            paint_specks(&queue, &band, pass);
        } else {
            paint_rounds(&queue, &band, pass->scope.pipeline.shape == SHAPE_GLOW, pass->blend);
        }
    }
    shared_band->painted = band.painted;
}

static __attribute__((noinline)) void paint_other_spots(const spg_pass *pass,
                                                        const spg_spots *spots,
                                                        const uint16_t *list, uint32_t count,
                                                        spg_band *shared_band) {
    spg_band band = *shared_band;
    for (uint32_t first = 0; first < count; first += LANES) {
        Queue queue;
        load_queue(&queue, spots, list + first, count - first, &band, pass, false);
        for (uint32_t i = 0; i < queue.count; i++) {
            paint_spot(pass, &queue, i, &band);
        }
    }
    shared_band->painted = band.painted;
}

static void paint(const spg_pass *pass, const spg_spots *spots, const uint16_t *list,
                  uint32_t count, spg_band *band) {
    if (spg_pass_is_lines(pass)) {
        paint_lines(pass, spots, list, count, band);
    } else if (spg_pass_is_round(pass)) {
        paint_round_spots(pass, spots, list, count, band);
    } else {
        paint_other_spots(pass, spots, list, count, band);
    }
}

static void paint_span(spg_span span, spg_span above) {
    for (size_t i = 0; i < span.count; i += LANES) {
        store_span(span, i, blend_pixels(plain_blender(), load_span(span, i), load_span(above, i)));
    }
}

const spg_painter LANES_NAME(spg_painter) = {
    paint,     fill_pixels,  read_pixels, write_pixels, flush_pixels, unpremultiply_pixels,
    find_peak, paint_counts, stamp,       paint_mask,   paint_span};
