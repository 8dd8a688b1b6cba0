#include "core/picture.h"

#include <stdlib.h>
#include <string.h>

void spoil(spg_color *pixels, size_t count) {
    memset(pixels, 0xa5, count * sizeof *pixels);
}

void paint_with(const spg_cpu_desc *desc, const spg_pixels *pixels) {
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, desc, &cpu));
    assert_ok(spg_cpu_render(cpu, pixels));
    spg_cpu_destroy(cpu);
}

void paint_on_cpu(spg_color *pixels, uint32_t width, uint32_t height) {
    spoil(pixels, (size_t)width * height);
    paint_with(&(spg_cpu_desc){.threads = 1},
               &(spg_pixels){pixels, width, height, .premultiplied = true});
}

size_t count_differing(const spg_color *a, const spg_color *b, size_t count, int slack) {
    size_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        bool differs = false;
        for (int shift = 0; a[i] != b[i] && shift < 32; shift += 8) {
            differs |= abs((int)(a[i] >> shift & 255) - (int)(b[i] >> shift & 255)) > slack;
        }
        differing += differs;
    }
    return differing;
}

void assert_alike(const spg_color *a, const spg_color *b, size_t count, const char *name) {
    size_t inked = 0;
    for (size_t i = 0; i < count; i++) {
        inked += count_differing(b + i, b, 1, 3);
    }
    if (inked <= count / 1000) {
        fail_msg("%s: only %zu of %zu pixels show anything", name, inked, count);
    }
    const size_t differing = count_differing(a, b, count, 3);
    if (differing > count / 1000) {
        fail_msg("%s: %zu of %zu pixels differ", name, differing, count);
    }
}
