// The next spots of a list, set up a lane each and then painted one by one.
#pragma once

#include "render_cpu/blend_lanes.h"

// As arrays, so that reading one lane is a plain load.
typedef struct Queue {
    float x[LANES], y[LANES], half_width[LANES], half_height[LANES], cosine[LANES], sine[LANES];
    float opacity[LANES];  // 0 to FULL
    uint32_t color[LANES]; // opaque
    uint32_t level[LANES];
    uint32_t left[LANES], right[LANES], top[LANES], bottom[LANES]; // the pixels that it may touch
    uint32_t count;
} Queue;

typedef uint16_t Indices __attribute__((vector_size(LANES * 2)));

FUNCTION Real load_reals(const float *from) {
    return real_of(load_words(from));
}

FUNCTION void store_reals(float *to, Real reals) {
    store_words(to, bits_of(reals));
}

FUNCTION void load_queue(Queue *queue, const spg_spots *spots, const uint16_t *list, uint32_t count,
                         const spg_band *band) {
    Indices listed;
    memcpy(&listed, list, sizeof listed);
    const Word index = choose_word(below(lane_numbers(), word(count)),
                                   __builtin_convertvector(listed, Word), word(list[0]));
    const Spot spot = gather_spots(spots, index, !spots->frames);
    const Pair reach = reach_of(spot);
    const Wide columns = pixels_near(spot.centre.x, reach.x, real(0), to_real(word(band->width)));
    const Wide rows =
        pixels_near(spot.centre.y, reach.y, to_real(word(band->top)), to_real(word(band->bottom)));
    store_reals(queue->x, spot.centre.x);
    store_reals(queue->y, spot.centre.y);
    store_reals(queue->half_width, spot.half_size.x);
    store_reals(queue->half_height, spot.half_size.y);
    store_reals(queue->cosine, spot.axis.x);
    store_reals(queue->sine, spot.axis.y);
    store_reals(queue->opacity, channel_of(spot.color, 3) * (FULL / 255));
    store_words(queue->color, spot.color | 0xff000000U);
    store_words(queue->level, spot.level);
    store_words(queue->left, columns.low);
    store_words(queue->right, columns.high);
    store_words(queue->top, rows.low);
    store_words(queue->bottom, rows.high);
    queue->count = SPG_MIN(count, LANES);
}

FUNCTION uint32_t *pixel_at(const spg_band *band, uint32_t x, uint32_t y) {
    return band->pixels + (size_t)(y - band->top) * band->stride + x;
}
