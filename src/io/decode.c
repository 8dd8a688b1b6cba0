#include "io/decode.h"

#include <string.h>

static bool has_mark(spg_bytes file, size_t offset, const char *mark) {
    return file.size >= offset + strlen(mark) &&
           memcmp(file.data + offset, mark, strlen(mark)) == 0;
}

bool spg_is_markup(spg_bytes file) {
    size_t at = has_mark(file, 0, "\ufeff") ? 3 : 0;
    while (at < file.size && file.data[at] <= ' ') {
        at++;
    }
    return has_mark(file, at, "<");
}

spg_status spg_decode_image(spg_memory *memory, spg_bytes file, double resolution,
                            spg_picture *picture) {
    if (has_mark(file, 0, "\x89PNG")) {
        return spg_decode_png(memory, file, picture);
    }
    if (has_mark(file, 0, "\xff\xd8")) {
        return spg_decode_jpeg(memory, file, picture);
    }
    if (has_mark(file, 8, "WEBP")) {
        return spg_decode_webp(memory, file, picture);
    }
    if (has_mark(file, 0, "GIF8")) {
        return spg_decode_gif(memory, file, picture);
    }
    return spg_is_markup(file)
               ? spg_decode_svg(memory, file, resolution, picture)
               : SPG_INVALID(&memory->error, "is not a PNG, JPEG, WebP, GIF or SVG image");
}
