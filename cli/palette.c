// Counts the picture's colours in bins, and then splits the group of bins with the greatest squared
// error, along its widest channel, until there is a group for each colour of the palette.
#include "palette.h"

#include "base/assert.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BINS = 1 << 15,
    TABLE_BITS = 17,
    CLEAR_BIN = 0,
};

typedef struct bin {
    uint32_t count;
    // The colour of its longest run of pixels stands for the bin, so that a flat area stays exact.
    uint32_t longest_run;
    uint8_t color[4];
    uint32_t number; // its place in `bins` before they were sorted into groups
} bin;

typedef struct histogram {
    uint16_t table[1 << TABLE_BITS]; // from a hash of a key to its bin; 0 where empty
    uint32_t keys[MAX_BINS];
    bin bins[MAX_BINS];
    uint32_t count;
    uint8_t index_of_bin[MAX_BINS];
    uint16_t bin_of_pixel[];
} histogram;

typedef struct group {
    bin *first, *end;
    uint64_t count, sums[3], squares[3];
} group;

static uint32_t read_pixel(const uint8_t *at) {
    uint32_t pixel = 0;
    memcpy(&pixel, at, sizeof pixel);
    return pixel >> 31 ? pixel | 0xff000000 : 0;
}

// Returns MAX_BINS if a new one is needed and there is no room.
static uint32_t find_bin(histogram *counts, uint32_t key) {
    uint32_t slot = key * 0x9e3779b1 >> (32 - TABLE_BITS);
    while (counts->table[slot] && counts->keys[counts->table[slot]] != key) {
        slot = (slot + 1) % (1 << TABLE_BITS);
    }
    if (!counts->table[slot] && counts->count < MAX_BINS) {
        counts->keys[counts->count] = key;
        counts->bins[counts->count] = (bin){.number = counts->count};
        counts->table[slot] = (uint16_t)counts->count++;
    }
    return counts->table[slot] ? counts->table[slot] : MAX_BINS;
}

// Colours that are equal under the mask share a bin. False if that makes too many bins.
static bool count_colors(histogram *counts, const spg_page *page, uint32_t mask) {
    memset(counts->table, 0, sizeof counts->table);
    counts->bins[CLEAR_BIN] = (bin){0};
    counts->count = 1;
    for (size_t y = 0; y < page->height; y++) {
        const uint8_t *row = page->pixels + y * page->stride;
        uint16_t *bins = counts->bin_of_pixel + y * page->width;
        for (size_t x = 0; x < page->width;) {
            const size_t start = x;
            const uint32_t color = read_pixel(row + 4 * x);
            const uint32_t number = color ? find_bin(counts, color & mask) : CLEAR_BIN;
            if (number == MAX_BINS) {
                return false;
            }
            do {
                bins[x++] = (uint16_t)number;
            } while (x < page->width && memcmp(row + 4 * x, row + 4 * start, 4) == 0);
            bin *found = &counts->bins[number];
            found->count += (uint32_t)(x - start);
            if (x - start > found->longest_run) {
                found->longest_run = (uint32_t)(x - start);
                memcpy(found->color, &color, sizeof color);
            }
        }
    }
    return true;
}

static group measure(bin *first, bin *end) {
    group result = {first, end};
    for (const bin *at = first; at < end; at++) {
        result.count += at->count;
        for (int channel = 0; channel < 3; channel++) {
            const uint64_t sum = (uint64_t)at->count * at->color[channel];
            result.sums[channel] += sum;
            result.squares[channel] += sum * at->color[channel];
        }
    }
    return result;
}

static double error_along(const group *bins, int channel) {
    const double sum = (double)bins->sums[channel];
    return (double)bins->squares[channel] - sum * sum / (double)bins->count;
}

// 0 for a group that cannot be split.
static double error_of(const group *bins) {
    return bins->end - bins->first > 1
               ? error_along(bins, 0) + error_along(bins, 1) + error_along(bins, 2)
               : 0;
}

// Moves the bins above the mean to a new group. Bins differ in colour, so neither is left empty.
static group split(group *bins) {
    int widest = 0;
    for (int channel = 1; channel < 3; channel++) {
        widest = error_along(bins, channel) > error_along(bins, widest) ? channel : widest;
    }
    const double mean = (double)bins->sums[widest] / (double)bins->count;
    bin *middle = bins->first;
    for (bin *at = bins->first; at < bins->end; at++) {
        const bin moved = *at;
        *at = *middle;
        *middle = moved;
        middle += moved.color[widest] <= mean;
    }
    const group upper = measure(middle, bins->end);
    *bins = measure(bins->first, middle);
    return upper;
}

static uint32_t make_groups(histogram *counts, uint32_t limit, group *groups) {
    double errors[256];
    uint32_t count = counts->count > 1;
    groups[0] = measure(counts->bins + 1, counts->bins + counts->count);
    errors[0] = error_of(groups);
    while (count < limit) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i < count; i++) {
            worst = errors[i] > errors[worst] ? i : worst;
        }
        if (errors[worst] <= 0) {
            break;
        }
        groups[count] = split(&groups[worst]);
        errors[worst] = error_of(&groups[worst]);
        errors[count] = error_of(&groups[count]);
        count++;
    }
    return count;
}

// The group's mean, unless most of it is one colour: a background must not flicker.
static void choose_color(const group *bins, uint8_t color[3]) {
    SPG_ASSERT(bins->count > 0);
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = (uint8_t)lround((double)bins->sums[channel] / (double)bins->count);
    }
    for (const bin *at = bins->first; at < bins->end; at++) {
        if (at->count > bins->count / 2) {
            memcpy(color, at->color, 3);
        }
    }
}

bool palette_reduce(const spg_page *page, uint32_t limit, palette *result, uint8_t *indices) {
    const size_t pixel_count = (size_t)page->width * page->height;
    histogram *counts = malloc(sizeof *counts + pixel_count * sizeof *counts->bin_of_pixel);
    if (!counts) {
        return FAIL("out of memory");
    }
    for (uint32_t bits = 0xff; !count_colors(counts, page, bits * 0x010101);) {
        bits = bits == 0xff ? 0xfc : bits << 1 & 0xff;
    }
    group groups[256];
    *result = (palette){.count = make_groups(counts, limit, groups)};
    counts->index_of_bin[CLEAR_BIN] = (uint8_t)result->count;
    for (uint32_t i = 0; i < result->count; i++) {
        choose_color(&groups[i], result->colors[i]);
        for (const bin *at = groups[i].first; at < groups[i].end; at++) {
            counts->index_of_bin[at->number] = (uint8_t)i;
        }
    }
    for (size_t i = 0; i < pixel_count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): counting sets each
        indices[i] = counts->index_of_bin[counts->bin_of_pixel[i]];
    }
    free(counts);
    return true;
}
