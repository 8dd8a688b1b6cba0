// Paints spots into a band. A pixel's colour is worked out from its own coordinates alone, so it
// does not depend on the shape of the blocks or on where bands meet.
#include "base/simd.h"
#include "render_cpu/sprite_lanes.h"
#include "stage/picture.h"

SPG_SIMD_DECLARE(spg_painter, spg_painter);

// The next spots of a list, a lane each, with the pixels of the band that each may touch.
typedef struct Queue {
    Spot spot;
    Wide columns, rows;
    Real opacity; // 0 to FULL
} Queue;

typedef uint16_t Indices __attribute__((vector_size(LANES * 2)));

FUNCTION Queue load_queue(const spg_pass *pass, const spg_spots *spots, const uint16_t *list,
                          uint32_t count, const spg_band *band) {
    Indices listed;
    memcpy(&listed, list, sizeof listed);
    const Word index = choose_word(below(lane_numbers(), word(count)),
                                   __builtin_convertvector(listed, Word), word(list[0]));
    Queue queue;
    queue.spot = gather_spots(spots, index, pass->scope.round);
    const Pair reach = reach_of(queue.spot);
    queue.columns = pixels_near(queue.spot.centre.x, reach.x, real(0), to_real(word(band->width)));
    queue.rows = pixels_near(queue.spot.centre.y, reach.y, to_real(word(band->top)),
                             to_real(word(band->bottom)));
    queue.opacity = channel_of(queue.spot.color, 3) * (FULL / 255);
    queue.spot.color |= 0xff000000U;
    return queue;
}

FUNCTION void mark_cells(spg_band *band, const Queue *queue, uint32_t count) {
    for (uint32_t i = 0; i < count && band->painted != UINT64_MAX; i++) {
        const uint32_t first = SPG_MIN(queue->columns.low[i] >> band->cell_shift, 63);
        const uint32_t last = SPG_MIN(queue->columns.high[i] >> band->cell_shift, 63);
        band->painted |= (UINT64_MAX << first) & (UINT64_MAX >> (63 - last));
    }
}

FUNCTION uint32_t *pixel_at(const spg_band *band, uint32_t x, uint32_t y) {
    return band->pixels + (size_t)(y - band->top) * band->stride + x;
}

// Discs and round glows depend only on the squared distance, of which the x term serves a whole
// column of blocks. For a disc, `peak - slope * distance^2` is disc_cover() times its opacity.
FUNCTION void paint_round(const Queue *queue, uint32_t count, const spg_band *band, bool glows,
                          spg_blend blend) {
    const Real radius = queue->spot.half_size.x;
    const Real peaks = glows ? real(0) : (0.5F + 0.5F * radius) * queue->opacity;
    const Real slopes = glows ? -1.0F / (radius * radius) : 0.5F / radius * queue->opacity;
    const Real lefts = to_real(queue->columns.low);
    const Real tops = to_real(queue->rows.low);
    const Pair middles = block_middles();
    const size_t stride = band->stride;
    for (uint32_t i = 0; i < count; i++) {
        const Real opacity = real(queue->opacity[i]);
        const Real slope = real(slopes[i]);
        const Split color = split(word(queue->spot.color[i]));
        const uint32_t height = queue->rows.high[i] - queue->rows.low[i];
        uint32_t *column = pixel_at(band, queue->columns.low[i], queue->rows.low[i]);
        Real x = middles.x + lefts[i];
        for (uint32_t left = queue->columns.low[i]; left < queue->columns.high[i];
             left += BLOCK_WIDTH) {
            const Real across = x - queue->spot.centre.x[i];
            const Real crest = peaks[i] - slope * across * across;
            Real y = middles.y + tops[i];
            uint32_t *block = column;
            for (uint32_t row = 0; row < height; row += BLOCK_HEIGHT) {
                const Real down = y - queue->spot.centre.y[i];
                const Real level = crest - slope * down * down;
                const Real ink =
                    glows ? glow_cover(level) * opacity : limit(level, real(0), opacity);
                store_block(block, stride,
                            blend_color(blend, load_block(block, stride), color, to_fraction(ink)));
                block += stride * BLOCK_HEIGHT;
                y += BLOCK_HEIGHT;
            }
            column += BLOCK_WIDTH;
            x += BLOCK_WIDTH;
        }
    }
}

// One spot in every lane.
FUNCTION Spot spot_at(const Queue *queue, uint32_t i) {
    const Spot *all = &queue->spot;
    return (Spot){{real(all->centre.x[i]), real(all->centre.y[i])},
                  {real(all->half_size.x[i]), real(all->half_size.y[i])},
                  {real(all->axis.x[i]), real(all->axis.y[i])},
                  word(all->color[i])};
}

// For each of a spot's rows, the columns that lie inside its turned box.
typedef struct Spans {
    uint32_t firsts[SPG_MAX_BAND_ROWS + 2 * LANES], ends[SPG_MAX_BAND_ROWS + 2 * LANES];
} Spans;

FUNCTION Real safe_inverse(Real value) {
    return 1.0F / choose(magnitude(value) < 1e-6F, real(1e-6F), value);
}

FUNCTION void find_spans(Spans *spans, const Spot *spot, const Queue *queue, uint32_t i) {
    const Pair inverse = pair(safe_inverse(spot->axis.x), safe_inverse(spot->axis.y));
    const Real along = (magnitude(spot->half_size.x) + 0.5F) * magnitude(inverse.x);
    const Real athwart = (magnitude(spot->half_size.y) + 0.5F) * magnitude(inverse.y);
    const Real left = to_real(word(queue->columns.low[i]));
    const Real right = to_real(word(queue->columns.high[i]));
    const uint32_t top = queue->rows.low[i];
    for (uint32_t row = 0; row < queue->rows.high[i] - top + BLOCK_HEIGHT - 1; row += LANES) {
        const Real down = to_real(lane_numbers() + (top + row)) + 0.5F - spot->centre.y;
        const Real first = -down * spot->axis.y * inverse.x;
        const Real second = down * spot->axis.x * inverse.y;
        const Real low = greater(first - along, second - athwart) + spot->centre.x;
        const Real high = lesser(first + along, second + athwart) + spot->centre.x;
        store_words(spans->firsts + row, round_to_word(limit(low, left, right)));
        store_words(spans->ends + row, round_to_word(limit(high, left, right)));
    }
}

typedef enum Sampling {
    NO_IMAGE,
    NEAREST,
    LINEAR,
    TWO_LEVELS,
} Sampling;

typedef struct Brush {
    Spot spot;
    Real opacity;
    Uint shape;
    spg_blend blend;
    Level levels[2];
    Halves level_mix;
} Brush;

FUNCTION Word paint_block(const Brush *brush, Sampling sampling, Pair local, Word block) {
    const Pair half_size = brush->spot.half_size;
    const Split color = split(brush->spot.color);
    const Halves ink = to_fraction(
        shape_cover(sampling ? SHAPE_SQUARE : brush->shape, local, half_size) * brush->opacity);
    if (sampling == NO_IMAGE) {
        return blend_color(brush->blend, block, color, ink);
    }
    const Pair at = level_position(&brush->levels[0], local, half_size);
    Split texels = sampling == NEAREST ? sample_nearest(&brush->levels[0], at)
                                       : sample_linear(&brush->levels[0], at);
    if (sampling == TWO_LEVELS) {
        const Pair coarse = level_position(&brush->levels[1], local, half_size);
        texels = mix_split(texels, sample_linear(&brush->levels[1], coarse), brush->level_mix);
    }
    const Split tint =
        scale_split((Split){byte_fraction(color.even), byte_fraction(color.odd)}, ink, ink);
    return blend_block(brush->blend, block, scale_split(texels, tint.even, tint.odd));
}

FUNCTION void paint_spans(const Brush *brush, Sampling sampling, const Spans *spans, uint32_t top,
                          uint32_t bottom, const spg_band *band) {
    const Pair middles = block_middles();
    const size_t stride = band->stride;
    Real y = middles.y + to_real(word(top));
    uint32_t *pixels = pixel_at(band, 0, top);
    for (uint32_t row = 0; row < bottom - top; row += BLOCK_HEIGHT) {
        const uint32_t first = SPG_MIN(spans->firsts[row], spans->firsts[row + BLOCK_HEIGHT - 1]);
        const uint32_t end = SPG_MAX(spans->ends[row], spans->ends[row + BLOCK_HEIGHT - 1]);
        const Real down = y - brush->spot.centre.y;
        Real x = middles.x + to_real(word(first));
        for (uint32_t left = first; left < end; left += BLOCK_WIDTH) {
            const Pair local = to_local(pair(x - brush->spot.centre.x, down), brush->spot.axis);
            store_block(pixels + left, stride,
                        paint_block(brush, sampling, local, load_block(pixels + left, stride)));
            x += BLOCK_WIDTH;
        }
        pixels += stride * BLOCK_HEIGHT;
        y += BLOCK_HEIGHT;
    }
}

FUNCTION void paint_turned(const spg_pass *pass, const Queue *queue, uint32_t i,
                           const spg_band *band) {
    Brush brush;
    brush.spot = spot_at(queue, i);
    brush.opacity = real(queue->opacity[i]);
    brush.shape = pass->scope.features >> SHAPE_SHIFT;
    brush.blend = pass->blend;
    Spans spans;
    find_spans(&spans, &brush.spot, queue, i);
    const uint32_t top = queue->rows.low[i];
    const uint32_t bottom = queue->rows.high[i];
    if (!pass->image) {
        paint_spans(&brush, NO_IMAGE, &spans, top, bottom, band);
        return;
    }
    const uint32_t level = queue->spot.level[i];
    const uint32_t mix = level & ((1U << LEVEL_SHIFT) - 1);
    const uint32_t *texel =
        pass->scope.records +
        (size_t)(pass->scope.image_address + ((level & ~LEVEL_SHARP) >> LEVEL_SHIFT)) * 4;
    brush.levels[0] = level_at(&pass->image->sheet, texel);
    if (level & LEVEL_SHARP) {
        paint_spans(&brush, NEAREST, &spans, top, bottom, band);
    } else if (mix) {
        brush.levels[1] = level_at(&pass->image->sheet, texel + 4);
        brush.level_mix = (Halves)word(mix * 0x1000100U);
        paint_spans(&brush, TWO_LEVELS, &spans, top, bottom, band);
    } else {
        paint_spans(&brush, LINEAR, &spans, top, bottom, band);
    }
}

static void paint(const spg_pass *pass, const spg_spots *spots, const uint16_t *list,
                  uint32_t count, spg_band *shared_band) {
    spg_band band = *shared_band; // which no store to a pixel can change
    const bool glows = pass->scope.features >> SHAPE_SHIFT == SHAPE_GLOW;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uint32_t size = SPG_MIN(count - first, LANES);
        const Queue queue = load_queue(pass, spots, list + first, size, &band);
        mark_cells(&band, &queue, size);
        if (!pass->scope.round) {
            for (uint32_t i = 0; i < size; i++) {
                paint_turned(pass, &queue, i, &band);
            }
        } else if (!glows && pass->blend == SPG_BLEND_NORMAL) {
            paint_round(&queue, size, &band, false, SPG_BLEND_NORMAL);
        } else {
            paint_round(&queue, size, &band, glows, pass->blend);
        }
    }
    shared_band->painted = band.painted;
}

FUNCTION Word swap_red_and_blue(Word pixels) {
    return (pixels & 0xff00ff00U) | (pixels >> 16 & 0xffU) | (pixels & 0xffU) << 16;
}

FUNCTION Word from_host(Word pixels, const spg_pixels *format) {
    pixels = format->bgra ? swap_red_and_blue(pixels) : pixels;
    if (format->premultiplied) {
        return pixels;
    }
    const Halves alphas = byte_fraction(split(pixels).odd);
    const Halves alpha = IN_BOTH_HALVES(alphas, 1);
    return join(scale_split(split(pixels | 0xff000000U), alpha, alpha));
}

FUNCTION Word to_host(Word pixels, const spg_pixels *format) {
    if (!format->premultiplied && any_lane((pixels + 0x1000000U) >> 25 != 0U)) { // not 0 or 255
        const Real gain = 255.0F / greater(channel_of(pixels, 3), real(1));
        pixels = (pixels & 0xff000000U) |
                 round_to_word(lesser(channel_of(pixels, 0) * gain, real(255))) |
                 round_to_word(lesser(channel_of(pixels, 1) * gain, real(255))) << 8 |
                 round_to_word(lesser(channel_of(pixels, 2) * gain, real(255))) << 16;
    }
    return format->bgra ? swap_red_and_blue(pixels) : pixels;
}

FUNCTION Word load_some(const uint8_t *host, uint32_t count) {
    Word pixels = word(0);
    if (count >= LANES) {
        return load_words(host);
    }
    memcpy(&pixels, host, (size_t)count * 4);
    return pixels;
}

static void read_pixels(uint32_t *own, const uint8_t *host, uint32_t count,
                        const spg_pixels *format) {
    for (uint32_t i = 0; i < count; i += LANES) {
        store_words(own + i, from_host(load_some(host + (size_t)i * 4, count - i), format));
    }
}

static void write_pixels(uint8_t *host, const uint32_t *own, uint32_t count,
                         const spg_pixels *given) {
    const spg_pixels format = *given;
    for (uint32_t i = 0; i < count; i += LANES, host += sizeof(Word)) {
        const Word painted = load_words(own + i);
        Word pixels = to_host(painted, &format);
        if (format.over) { // premultiplying loses bits, so what was not painted must not go through
                           // it
            const Word old = load_some(host, count - i);
            pixels = choose_word(from_host(old, &format) == painted, old, pixels);
        }
        if (count - i >= LANES) {
            store_words(host, pixels);
        } else {
            const Word last = pixels;
            memcpy(host, &last, (size_t)(count - i) * 4);
        }
    }
}

const spg_painter LANES_NAME(spg_painter) = {paint, read_pixels, write_pixels};
