#include "render_cpu/bands.h"

enum {
    LINE_WORDS = 16, // of a cache line
    LEAST_GAP = 160, // pixels between two regions of a band; a browser copies as many for a call
};

static size_t strip_size(uint32_t stride, uint32_t shift) {
    return (size_t)stride * ((1U << shift) + SPG_BAND_OVERHANG_ROWS);
}

spg_status spg_bands_lay_out(spg_bands *bands, spg_memory *memory, const spg_pixels *target) {
    const uint32_t width = target->width;
    const uint32_t height = target->height;
    bands->target = *target;
    bands->target.stride = target->stride ? target->stride : (size_t)width * 4;
    for (uint32_t i = 0; i < bands->count; i++) {
        bands->all[i].written = 0;
    }
    if (bands->count && width == bands->all[0].width &&
        height == bands->all[bands->count - 1].bottom) {
        return SPG_OK;
    }
    uint32_t shift = SPG_LEAST_BAND_SHIFT;
    uint32_t cell_shift = 4;
    while ((height - 1) >> shift >= SPG_MAX_BANDS) {
        shift++;
    }
    while ((width - 1) >> cell_shift >= 64) {
        cell_shift++;
    }
    const uint32_t count = ((height - 1) >> shift) + 1;
    const uint32_t stride = ((width + 15) / 16 * 16 + SPG_BAND_OVERHANG) * 2;
    // Not zeroed, so that the system gives no pages to strips that are never used.
    uint32_t *strips = spg_memory_resize(
        memory, NULL, strip_size(stride, shift) * count + LINE_WORDS, sizeof *strips);
    if (!strips) {
        return SPG_ERROR_MEMORY;
    }
    spg_memory_free(memory, bands->strips);
    bands->strips = strips;
    bands->clear_image = NULL;
    bands->shift = shift;
    bands->count = count;
    for (uint32_t i = 0; i < count; i++) {
        bands->all[i] = (spg_band){
            NULL, stride, width, i << shift, SPG_MIN((i + 1) << shift, height), cell_shift};
    }
    spg_bands_invalidate(bands);
    return SPG_OK;
}

void spg_bands_invalidate(spg_bands *bands) {
    for (uint32_t i = 0; i < bands->count; i++) {
        bands->used[i] = bands->all[i].painted = UINT64_MAX;
    }
}

// Takes the first run of cells off a mask, as columns.
static bool next_run(const spg_band *band, uint64_t *cells, uint32_t *first, uint32_t *count) {
    if (!*cells) {
        return false;
    }
    const uint64_t carried = *cells + (*cells & -*cells);
    const uint32_t end =
        carried ? (uint32_t)__builtin_ctzll(carried) << band->cell_shift : band->width;
    *first = (uint32_t)__builtin_ctzll(*cells) << band->cell_shift;
    *count = SPG_MIN(end, band->width) - *first;
    *cells &= carried;
    return *first < band->width;
}

static uint8_t *host_pixel(const spg_pixels *target, uint32_t x, uint32_t y) {
    return (uint8_t *)target->data + y * target->stride + (size_t)x * 4;
}

static spg_span span_at(const spg_band *band, uint32_t x, uint32_t y, uint32_t count) {
    uint32_t *even = band->pixels + (size_t)(y - band->top) * band->stride + x;
    return (spg_span){even, even + band->stride / 2, count};
}

void spg_bands_open(spg_bands *bands, uint32_t index, uint32_t strip) {
    static const spg_pixels image_format = {.premultiplied = true};
    const spg_pixels *target = &bands->target;
    spg_band *band = &bands->all[index];
    band->pixels = spg_bands_strip(bands, bands->strips, strip);
    const bool reads = target->over || bands->clear_image;
    // The last band may be short, but the next one to use its strip is not.
    const uint32_t bottom = reads ? band->bottom : band->top + (1U << bands->shift);
    uint64_t cells = reads ? UINT64_MAX : bands->used[strip];
    for (uint32_t x = 0, count = 0; next_run(band, &cells, &x, &count);) {
        for (uint32_t y = band->top; y < bottom; y++) {
            const spg_span span = span_at(band, x, y, count);
            if (target->over) {
                bands->painter->read(span, host_pixel(target, x, y), target);
            } else if (reads) {
                bands->painter->read(
                    span, (const uint8_t *)(bands->clear_image + (size_t)y * band->width),
                    &image_format);
            } else {
                bands->painter->fill(span, bands->clear_color);
            }
        }
    }
    const uint64_t outdated = target->retained ? band->painted : UINT64_MAX;
    band->written |= target->over ? 0 : outdated; // a background image may have opened it before
    band->painted = 0;
}

void spg_bands_close(spg_bands *bands, uint32_t index, uint32_t strip) {
    const spg_pixels *target = &bands->target;
    spg_band *band = &bands->all[index];
    const bool clears = !target->over && !bands->clear_image;
    uint64_t cells = band->written |= band->painted;
    for (uint32_t x = 0, count = 0; next_run(band, &cells, &x, &count);) {
        for (uint32_t y = band->top; y < band->bottom; y++) {
            const spg_span span = span_at(band, x, y, count);
            if (clears) {
                bands->painter->flush(span, host_pixel(target, x, y), target, bands->clear_color);
            } else {
                bands->painter->write(span, host_pixel(target, x, y), target);
            }
        }
    }
    band->painted = target->over ? UINT64_MAX : band->painted;
    // Blocks overhang a short band into a row that the strip's next band may have.
    const bool whole = band->bottom - band->top == 1U << bands->shift;
    const uint64_t left_over = whole ? 0 : band->painted;
    bands->used[strip] = clears ? left_over : UINT64_MAX;
}

size_t spg_bands_strips_size(const spg_bands *bands, uint32_t count) {
    return count ? strip_size(bands->all[0].stride, bands->shift) * count + LINE_WORDS : 0;
}

uint32_t *spg_bands_strip(const spg_bands *bands, uint32_t *strips, uint32_t index) {
    return strips + -((uintptr_t)strips / sizeof *strips) % LINE_WORDS +
           strip_size(bands->all[0].stride, bands->shift) * index;
}

spg_band spg_bands_scratch(const spg_bands *bands, uint32_t index, uint32_t *pixels,
                           spg_method method) {
    const spg_band *band = &bands->all[index];
    return (spg_band){pixels,       band->stride / (method == SPG_METHOD_UNDER ? 1 : 2),
                      band->width,  band->top,
                      band->bottom, band->cell_shift,
                      method};
}

void spg_band_clear(const spg_band *scratch) {
    memset(scratch->pixels, 0,
           (size_t)scratch->stride * (scratch->bottom - scratch->top + SPG_BAND_OVERHANG_ROWS) *
               sizeof(uint32_t));
}

void spg_band_lay_over(spg_band *band, const spg_band *scratch, const spg_painter *painter,
                       spg_color color) {
    uint64_t cells = scratch->painted;
    band->painted |= cells;
    for (uint32_t x = 0, count = 0; next_run(band, &cells, &x, &count);) {
        for (uint32_t y = band->top; y < band->bottom; y++) {
            const spg_span span = span_at(band, x, y, count);
            const spg_span above = span_at(scratch, x, y, count);
            if (scratch->method == SPG_METHOD_MASK) {
                painter->paint_mask(span, above.even, color);
            } else {
                painter->paint_span(span, above);
            }
        }
    }
}

// A band's written cells, with the gaps between them filled that are not worth another upload.
static uint64_t reported_cells(const spg_band *band) {
    const uint32_t gap = LEAST_GAP >> band->cell_shift;
    const uint64_t margin = ((uint64_t)1 << gap) - 1; // the gap from the left edge
    uint64_t cells = band->written | (band->written & margin ? margin : 0);
    for (uint32_t i = 0; i < gap; i++) {
        cells |= cells << 1;
    }
    for (uint32_t i = 0; i < gap; i++) {
        cells &= cells >> 1 | (uint64_t)1 << 63;
    }
    return cells;
}

// The cursor is a band, and a cell in it. Bands written from edge to edge make one region.
bool spg_bands_next_region(const spg_bands *bands, uint32_t *cursor, spg_region *region) {
    for (; *cursor / 64 < bands->count; *cursor = *cursor / 64 * 64 + 64) {
        const spg_band *band = &bands->all[*cursor / 64];
        uint64_t cells = reported_cells(band) & UINT64_MAX << *cursor % 64;
        if (!next_run(band, &cells, &region->x, &region->width)) {
            continue;
        }
        region->y = band->top;
        while (region->width == band->width && band + 1 < bands->all + bands->count &&
               (reported_cells(band + 1) | ~reported_cells(band)) == UINT64_MAX) {
            band++;
        }
        region->height = band->bottom - region->y;
        *cursor =
            (uint32_t)(band - bands->all) * 64 + (cells ? (uint32_t)__builtin_ctzll(cells) : 64);
        return true;
    }
    return false;
}
