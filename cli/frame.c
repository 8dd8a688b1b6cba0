#include "frame.h"

#include "base/memory.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK = 8,  // colour bleeds at least this many pixels from the ink
    FAINT = 16, // below this alpha, a pixel's own colour is mostly rounding
};

static uint32_t pixel_at(const uint8_t *pixels, size_t index) {
    uint32_t pixel = 0;
    memcpy(&pixel, pixels + 4 * index, sizeof pixel);
    return pixel;
}

// The bits of `mask` in which any of the pixels `from` to `to` differs from `other`, or from zero.
static uint32_t find_bits(const uint8_t *row, const uint8_t *other, uint32_t from, uint32_t to,
                          uint32_t mask) {
    uint32_t bits = 0;
    for (uint32_t x = from; x < to; x++) {
        bits |= pixel_at(row, x) ^ (other ? pixel_at(other, x) : 0);
    }
    return bits & mask;
}

static spg_region find_box(const frame *picture, const uint8_t *others, uint32_t mask) {
    const uint32_t width = picture->width;
    uint32_t left = width;
    uint32_t right = 0;
    uint32_t top = picture->height;
    uint32_t bottom = 0;
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t *row = picture->pixels + (size_t)y * width * 4;
        const uint8_t *other = others ? others + (size_t)y * width * 4 : NULL;
        if (!find_bits(row, other, 0, width, mask)) {
            continue;
        }
        top = SPG_MIN(top, y);
        bottom = y + 1;
        while (find_bits(row, other, 0, left, mask)) {
            left = left > 16 ? left - 16 : 0;
        }
        while (find_bits(row, other, right, width, mask)) {
            right = SPG_MIN(right + 16, width);
        }
    }
    return bottom ? (spg_region){left, top, right - left, bottom - top} : (spg_region){0, 0, 1, 1};
}

spg_region frame_find_changes(const frame *picture) {
    return picture->previous ? find_box(picture, picture->previous, UINT32_MAX)
                             : (spg_region){0, 0, picture->width, picture->height};
}

spg_region frame_find_ink(const frame *picture) {
    return find_box(picture, NULL, 0x80000000);
}

spg_page frame_crop(const frame *picture, spg_region region) {
    const size_t stride = (size_t)picture->width * 4;
    return (spg_page){picture->pixels + region.y * stride + (size_t)region.x * 4, region.width,
                      region.height, stride};
}

// Red, green and blue times alpha, and alpha, summed over some pixels.
typedef struct ink {
    uint32_t sums[4];
} ink;

// The square of this side at x, y, as far as it lies in the frame.
static spg_region square_at(const frame *picture, uint32_t x, uint32_t y, uint32_t side) {
    return (spg_region){x, y, SPG_MIN(side, picture->width - x),
                        SPG_MIN(side, picture->height - y)};
}

static ink sum_ink(const frame *picture, spg_region square) {
    ink total = {0};
    for (uint32_t y = square.y; y < square.y + square.height; y++) {
        const uint8_t *pixel = picture->pixels + ((size_t)y * picture->width + square.x) * 4;
        for (uint32_t x = 0; x < square.width; x++, pixel += 4) {
            for (int channel = 0; channel < 3; channel++) {
                total.sums[channel] += (uint32_t)pixel[channel] * pixel[3];
            }
            total.sums[3] += pixel[3];
        }
    }
    return total;
}

static void tint_faint_pixels(const frame *picture, spg_region square, const ink *source) {
    uint8_t color[3];
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = (uint8_t)((source->sums[channel] + source->sums[3] / 2) / source->sums[3]);
    }
    for (uint32_t y = square.y; y < square.y + square.height; y++) {
        uint8_t *pixel = picture->pixels + ((size_t)y * picture->width + square.x) * 4;
        for (uint32_t x = 0; x < square.width; x++, pixel += 4) {
            if (pixel[3] < FAINT) {
                memcpy(pixel, color, sizeof color);
            }
        }
    }
}

// Each faint pixel takes the mean colour of the smallest square around it that holds ink.
// NOLINTNEXTLINE(misc-no-recursion): the side halves
static void bleed_square(const frame *picture, uint32_t x, uint32_t y, uint32_t side,
                         const ink *around) {
    if (x >= picture->width || y >= picture->height) {
        return;
    }
    const spg_region square = square_at(picture, x, y, side);
    const ink own = sum_ink(picture, square);
    if (own.sums[3] == 255 * square.width * square.height) {
        return;
    }
    if (own.sums[3] == 0 || side == 2) {
        tint_faint_pixels(picture, square, own.sums[3] ? &own : around);
        return;
    }
    for (uint32_t corner = 0; corner < 4; corner++) {
        bleed_square(picture, x + corner % 2 * side / 2, y + corner / 2 * side / 2, side / 2, &own);
    }
}

static ink sum_neighbours(const ink *block, size_t stride) {
    ink total = {0};
    for (const ink *row = block - stride; row <= block + stride; row += stride) {
        for (int channel = 0; channel < 4; channel++) {
            total.sums[channel] +=
                row[-1].sums[channel] + row->sums[channel] + row[1].sums[channel];
        }
    }
    return total;
}

bool frame_bleed(const frame *picture) {
    // The grid of blocks has a clear border, so that each has eight neighbours.
    const size_t stride = (picture->width + BLOCK - 1) / BLOCK + 2;
    ink *grid = calloc(stride * ((picture->height + BLOCK - 1) / BLOCK + 2), sizeof *grid);
    if (!grid) {
        return FAIL("out of memory");
    }
    ink *blocks = grid + stride + 1;
    for (uint32_t y = 0; y < picture->height; y += BLOCK) {
        for (uint32_t x = 0; x < picture->width; x += BLOCK) {
            blocks[y / BLOCK * stride + x / BLOCK] =
                sum_ink(picture, square_at(picture, x, y, BLOCK));
        }
    }
    for (uint32_t y = 0; y < picture->height; y += BLOCK) {
        for (uint32_t x = 0; x < picture->width; x += BLOCK) {
            const ink around = sum_neighbours(&blocks[y / BLOCK * stride + x / BLOCK], stride);
            if (around.sums[3]) {
                bleed_square(picture, x, y, BLOCK, &around);
            }
        }
    }
    free(grid);
    return true;
}
