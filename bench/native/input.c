#include "job.h"

#include <stdio.h>
#include <stdlib.h>

void fail(const char *what, const char *cause) {
    (void)fprintf(stderr, "spangle-bench: %s: %s\n", what, cause);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) {
        fail("allocating", "out of memory");
    }
    return block;
}

static uint32_t hash(uint32_t item, uint32_t column) {
    uint32_t bits = item * 16 + column + 1;
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

static float *uniform(uint32_t count, uint32_t column, double low, double high) {
    float *numbers = allocate(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = (float)(low + (high - low) * (hash(i, column) / 4294967296.0));
    }
    return numbers;
}

// The mean of three numbers is densest in the middle.
static float *heap(uint32_t count, uint32_t column, double side) {
    float *numbers = allocate(count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++) {
        const double sum = (double)hash(i, column) + hash(i, column + 2) + hash(i, column + 4);
        numbers[i] = (float)(sum / 4294967296.0 * (side / 3));
    }
    return numbers;
}

item_input input_create(workload kind, uint32_t count) {
    if (kind == FAINT || kind == DENSITY) {
        return (item_input){count, heap(count, 0, WIDTH), heap(count, 1, HEIGHT)};
    }
    if (kind == SPAWN) {
        return (item_input){count,
                            uniform(count, 0, 0, WIDTH),
                            uniform(count, 1, 0, HEIGHT),
                            .turn = uniform(count, 4, 0, 360),
                            .angle = uniform(SPARKS, 2, 0, 360),
                            .speed = uniform(SPARKS, 3, 20, 120)};
    }
    count = kind == CHURN ? 2 * CHURN_SHARE * churn_batch(count) : count;
    const bool unique = kind == CLICKS_UNIQUE;
    const item_input input = {
        .count = count,
        .x = uniform(count, 0, 0, WIDTH),
        .y = uniform(count, 1, 0, HEIGHT),
        .x2 = kind == LINKS ? uniform(count, 2, -DRIFT, DRIFT) : uniform(count, 2, 0, WIDTH),
        .y2 = kind == LINKS ? uniform(count, 3, -DRIFT, DRIFT) : uniform(count, 3, 0, HEIGHT),
        .size = uniform(count, 4, 2, 7),
        .start = uniform(count, 5, -PERIOD, 0),
        .dip_time = uniform(count, 6, unique ? 700 : 1000, unique ? 1300 : 1000),
        .dip_to = uniform(count, 7, 0, unique ? 0.3 : 0),
        .color = allocate(count, sizeof(spg_color)),
    };
    for (uint32_t i = 0; i < count; i++) {
        input.color[i] = spg_color_pack(hash(i, 8) | 0x404040U, 1);
        if (kind == LINKS) {
            input.x2[i] += input.x[i];
            input.y2[i] += input.y[i];
        }
    }
    return input;
}

spg_page input_image(workload kind) {
    static uint8_t pixels[16 * 16 * 4];
    const uint32_t side = kind == SPRITES ? 16 : 8;
    const double radius = side / 2.0;
    const bool shaded = kind == SPRITES || kind == STREAM;
    uint8_t *pixel = pixels;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++, pixel += 4) {
            const double inside = radius + 0.5 - hypot(x + 0.5 - radius, y + 0.5 - radius);
            pixel[0] = pixel[1] = pixel[2] = (uint8_t)(shaded ? 255 - 128 * x / side : 255);
            pixel[3] = (uint8_t)lround(255 * fmin(1, fmax(0, inside)));
        }
    }
    return (spg_page){.pixels = pixels, .width = side, .height = side};
}
