// SVG path data. What is accepted must be finite points in order; what is not must say why.
#include "fuzz.h"

#include "anim/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_sound(const spg_path *path) {
    bool sound = path->count >= 1 && path->count <= SPG_MAX_KEYS && path->points[0].distance == 0;
    for (uint32_t i = 0; sound && i < path->count; i++) {
        const spg_path_point *point = &path->points[i];
        sound = isfinite(point->x + point->y + point->distance) &&
                (i == 0 || point->distance >= point[-1].distance);
    }
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) {
        return 0;
    }
    spg_memory memory = {0};
    spg_path path;
    const spg_status status = spg_path_read(&path, &memory, memcpy(text, data, size));
    if (status == SPG_OK ? !is_sound(&path) : !strstr(memory.error.text, ": ")) {
        abort();
    }
    spg_memory_free(&memory, path.points);
    free(text);
    return 0;
}
