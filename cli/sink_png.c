// A still, or a file for each frame.
#include "pattern.h"
#include "report.h"
#include "sink.h"

#include <spangle/io.h>

static bool encode_png(const spg_page *page, packet *result) {
    return report_status(NULL, spg_io_encode_png(page, &result->bytes, &result->size));
}

static bool write_png(sink *out, uint32_t index, packet frame) {
    char name[PATH_MAX];
    return pattern_fill(out->name, out->first_frame + index, name) &&
           output_save(name, frame.bytes, frame.size);
}

const writer png_writer = {.encode = encode_png, .write = write_png};
