#include "scene/sort.h"

#include <string.h>

void spg_sort_by(spg_reader *reader, uint32_t *indices, uint32_t count, const double *numbers) {
    uint32_t *merged = spg_reader_take(reader, count, sizeof *merged);
    for (uint32_t width = 1; merged && width < count; width *= 2) {
        for (uint32_t at = 0; at < count;) {
            const uint32_t middle = SPG_MIN(at + width, count);
            const uint32_t end = SPG_MIN(middle + width, count);
            for (uint32_t left = at, right = middle; at < end; at++) {
                const bool from_left =
                    right == end ||
                    (left < middle && numbers[indices[left]] <= numbers[indices[right]]);
                merged[at] = indices[from_left ? left++ : right++];
            }
        }
        memcpy(indices, merged, count * sizeof *indices);
    }
}
