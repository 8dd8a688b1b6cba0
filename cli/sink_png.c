// A still, or a file for each frame.
#include "pattern.h"
#include "report.h"
#include "sink.h"

#include <spangle/io.h>

static bool encode_png(const sink *out, const frame *picture, packet *result) {
    const spg_page page = {picture->pixels, out->width, out->height};
    void *bytes = NULL;
    const spg_status status = spg_io_encode_png(&page, &bytes, &result->size);
    result->bytes = bytes;
    return report_status(NULL, status);
}

static bool write_png(sink *out, uint32_t index, packet encoded) {
    char name[PATH_MAX];
    return pattern_fill(out->name, out->first_frame + index, name) &&
           output_save(name, encoded.bytes, encoded.size);
}

const writer png_writer = {.encode = encode_png, .write = write_png};
