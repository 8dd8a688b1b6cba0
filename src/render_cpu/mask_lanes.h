// Discs on a plane of one float a pixel, which is a mask or a density layer's counts, and colouring
// a mask. A float needs no grain, and one channel is a quarter of the work of four.
#pragma once

#include "render_cpu/convert_lanes.h"
#include "render_cpu/queue_lanes.h"

enum {
    NARROW_TILE = 4, // pixels across, like the next
    WIDE_TILE = 8,
};

// `peak - slope * distance^2` is disc_cover() times the opacity, before clamping.
typedef struct Stamps {
    float peak[LANES], slope[LANES], opacity[LANES];
    float x[LANES], y[LANES]; // of the middle of the first pixel, from the centre
    uint32_t corner[LANES];   // that pixel's place in the plane
    uint32_t columns[LANES], rows[LANES];
} Stamps;

FUNCTION void set_up_stamps(Stamps *stamps, Texel core, uint32_t count, float gain,
                            spg_band *plane) {
    const Pair centre = pair(real_of(core.x), real_of(core.y));
    const Real radius = real_of(core.z);
    const Real opacity = real_of(core.w) * gain;
    const Wide columns = columns_near(plane, centre.x, radius + 0.5F);
    const Wide rows = rows_near(plane, centre.y, radius + 0.5F);
    store_reals(stamps->peak, (0.5F + 0.5F * radius) * opacity);
    store_reals(stamps->slope, 0.5F / radius * opacity);
    store_reals(stamps->opacity, opacity);
    store_reals(stamps->x, to_real(columns.low) + 0.5F - centre.x);
    store_reals(stamps->y, to_real(rows.low) + 0.5F - centre.y);
    store_words(stamps->corner, (rows.low - plane->top) * plane->stride + columns.low);
    store_words(stamps->columns, columns.high - columns.low);
    store_words(stamps->rows, rows.high - rows.low);
    const Mask used = below(lane_numbers(), word(count));
    mark_cells(plane,
               choose_wide(used, columns, wide(word(columns.low[0]), word(columns.high[0]))));
}

// Stamps the part of a disc that lies in a tile: `width` columns from `left` on, and `rows` rows.
FUNCTION void stamp_tile(const Stamps *stamps, uint32_t i, const spg_band *plane, Blender blender,
                         uint32_t left, uint32_t rows) {
    const uint32_t width = blender.narrow ? NARROW_TILE : BLOCK_WIDTH;
    const uint32_t height = LANES / width;
    const uint32_t blocks = blender.narrow ? 1 : WIDE_TILE / BLOCK_WIDTH;
    const Real slope = real(stamps->slope[i]);
    const Real opacity = real(stamps->opacity[i]);
    Real crests[WIDE_TILE / BLOCK_WIDTH];
    for (uint32_t block = 0; block < blocks; block++) {
        const Real across = to_real(lane_numbers() % width + (left + block * width)) + stamps->x[i];
        crests[block] = stamps->peak[i] - slope * across * across;
    }
    uint32_t *row = plane->pixels + stamps->corner[i] + left;
    Real steps = to_real(lane_numbers() / width);
    const uint32_t *const end = row + (size_t)rows * plane->stride;
    while (row < end) {
        const Real down = steps + stamps->y[i];
        const Real drop = slope * down * down;
        for (uint32_t block = 0; block < blocks; block++) {
            lay_ink(blender, row + (size_t)block * width, plane->stride,
                    limit(crests[block] - drop, real(0), opacity));
        }
        row += (size_t)plane->stride * height;
        steps += (float)height;
    }
}

// The smallest discs all get `side` rows, so that their loop is never mispredicted.
FUNCTION void stamp_discs(const Stamps *stamps, uint32_t count, const spg_band *plane,
                          Blender blender, uint32_t side) {
    Blender narrow = blender;
    narrow.narrow = true;
    for (uint32_t i = 0; side <= NARROW_TILE && i < count; i++) {
        stamp_tile(stamps, i, plane, narrow, 0, side);
    }
    for (uint32_t i = 0; side > NARROW_TILE && i < count; i++) {
        stamp_tile(stamps, i, plane, blender, 0, stamps->rows[i]);
        for (uint32_t left = WIDE_TILE; left < stamps->columns[i]; left += WIDE_TILE) {
            stamp_tile(stamps, i, plane, blender, left, stamps->rows[i]);
        }
    }
}

static void stamp(const spg_pass *pass, const uint32_t *cores, uint32_t count,
                  spg_band *shared_plane) {
    spg_band plane = *shared_plane; // which no store to a pixel can change
    const uint32_t side = 3 + (pass->largest > 2) + (pass->largest > 3); // or more than that
    const bool masks = plane.method == SPG_METHOD_MASK;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t listed = SPG_MIN(count - first, LANES);
        Stamps stamps;
        set_up_stamps(&stamps, gather_texels(cores + (size_t)first * 4, lane_numbers()), listed,
                      masks ? 1 : FULL, &plane);
        if (masks) {
            stamp_discs(&stamps, listed, &plane, mask_blender(), side);
        } else {
            stamp_discs(&stamps, listed, &plane, (Blender){SPG_BLEND_DENSITY}, side);
        }
    }
    shared_plane->painted = plane.painted;
}

static void paint_mask(spg_span span, const uint32_t *mask, spg_color color) {
    const Split wide_color = widen(word(color | 0xff000000U));
    for (size_t i = 0; i < span.count; i += LANES) {
        const Halves ink = to_halves(real_of(load_words(mask + i)) * (FULL - 0.1F));
        store_span(span, i, step_towards(plain_blender(), load_span(span, i), wide_color, ink));
    }
}
