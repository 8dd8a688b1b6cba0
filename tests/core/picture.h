// Drawing on the CPU, and comparing pictures. Pixels are premultiplied.
#pragma once

#include "core/support.h"

enum {
    AREA = WIDTH * HEIGHT
};

typedef void painter(spg_color *pixels, uint32_t width, uint32_t height);

// Each uses a renderer of its own.
void paint_with(const spg_cpu_desc *desc, const spg_pixels *pixels);
void paint_on_cpu(spg_color *pixels, uint32_t width, uint32_t height);

// The pixels with a channel that differs by more than `slack`.
size_t count_differing(const spg_color *a, const spg_color *b, size_t count, int slack);

// Within 3/255 on 99.9% of the pixels.
void assert_alike(const spg_color *a, const spg_color *b, size_t count, const char *name);

// Fills the stage with sample `index`, and gives its name; NULL past the last. Together the samples
// use every feature.
const char *build_sample(size_t index);

// The tests that every renderer must pass.
int run_ink_tests(painter *tested, CMFixtureFunction before, CMFixtureFunction after);
