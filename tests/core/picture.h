// Drawing on the CPU, and comparing pictures. Pixels are premultiplied.
#pragma once

#include "core/support.h"

enum {
    AREA = WIDTH * HEIGHT
};

typedef void painter(spg_color *pixels, uint32_t width, uint32_t height);

// Fills pixels with junk, so that an earlier picture cannot pass for the next.
void spoil(spg_color *pixels, size_t count);

// Each uses a renderer of its own.
void paint_with(const spg_cpu_desc *desc, const spg_pixels *pixels);
void paint_on_cpu(spg_color *pixels, uint32_t width, uint32_t height);

// The pixels with a channel that differs by more than `slack`.
size_t count_differing(const spg_color *a, const spg_color *b, size_t count, int slack);

// Within 3/255 on 99.9% of the pixels. `b` must show more than the rest could hide.
void assert_alike(const spg_color *a, const spg_color *b, size_t count, const char *name);

// Together the samples use every feature.
typedef enum sample {
    SAMPLE_STARS,
    SAMPLE_GLOWS,
    SAMPLE_SHAPES,
    SAMPLE_SPRITES,
    SAMPLE_BACKGROUND,
    SAMPLE_KEYS,
    SAMPLE_FOUNTAIN,
    SAMPLE_EDITS,
    SAMPLE_CAMERA,
    SAMPLE_SOURCES,
    SAMPLE_LINES,
    SAMPLE_NEIGHBOURS,
    SAMPLE_EFFECTS,
    SAMPLE_CROWDS,
    SAMPLE_PILES,
    SAMPLE_COUNT,
} sample;

// Opens the stage anew with a sample on it, and gives the sample's name.
const char *build_sample(sample which);

// The tests that every renderer must pass.
int run_ink_tests(painter *tested, CMFixtureFunction before, CMFixtureFunction after);
int run_line_tests(painter *tested, CMFixtureFunction before, CMFixtureFunction after);

// How far a renderer may be from arithmetic in doubles.
typedef struct pile_bounds {
    double pile, other_blends, density; // in 255ths
    double depth; // count times alpha, up to which that of the other blends holds
} pile_bounds;

#define RIGHT_INK ((pile_bounds){3, 3, 2, INFINITY})

int run_pile_tests(const char *name, painter *tested, pile_bounds within, CMFixtureFunction before,
                   CMFixtureFunction after);
