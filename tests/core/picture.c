#include "core/picture.h"

#include <stdlib.h>

void paint_with(const spg_cpu_desc *desc, const spg_pixels *pixels) {
    spg_cpu *cpu = NULL;
    assert_ok(spg_cpu_create(stage, desc, &cpu));
    assert_ok(spg_cpu_render(cpu, pixels));
    spg_cpu_destroy(cpu);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the descriptor
void paint_on_cpu(spg_color *pixels, uint32_t width, uint32_t height) {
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
    const size_t differing = count_differing(a, b, count, 3);
    if (differing > count / 1000) {
        fail_msg("%s: %zu of %zu pixels differ", name, differing, count);
    }
}
