// Animated PNG. Each frame is encoded as a PNG of its own, whose chunks are then framed anew.
#include "report.h"
#include "sink.h"

#include <spangle/io.h>

#include <libdeflate.h>
#include <stdlib.h>

// spg_io_encode_png() writes a signature, IHDR, one IDAT and IEND.
enum {
    CHUNK_START = 8, // its length and its type
    CHUNK_FRAME = CHUNK_START + 4,
    HEAD_SIZE = 8 + CHUNK_FRAME + 13, // the signature and IHDR
};

#define BYTES_2(number) (uint8_t)((number) >> 8), (uint8_t)(number)
#define BYTES_4(number) BYTES_2((number) >> 16), BYTES_2(number)

// Adds a chunk whose data is `fields` and then `data`.
static bool append_chunk(packet *result, const char *type, packet fields, packet data) {
    const size_t start = result->size;
    if (!packet_append(result, (uint8_t[]){BYTES_4(fields.size + data.size)}, 4) ||
        !packet_append(result, type, 4) || !packet_append(result, fields.bytes, fields.size) ||
        !packet_append(result, data.bytes, data.size)) {
        return false;
    }
    const uint32_t sum = libdeflate_crc32(0, result->bytes + start + 4, result->size - start - 4);
    return packet_append(result, (uint8_t[]){BYTES_4(sum)}, 4);
}

// Control and data chunks are numbered in one sequence, in which the first frame's data is left
// out.
static bool append_frame(const sink *out, uint32_t index, spg_region region, packet png,
                         packet *result) {
    const uint32_t ticks = rate_value(out->fps) >= 1 ? 60000 : 600; // a length has 16 bits
    const uint32_t length = sink_frame_length(out, index, ticks);
    // clang-format off
    uint8_t animation[] = {BYTES_4(out->frame_count), BYTES_4(0)}; // no last loop
    uint8_t control[] = {
        BYTES_4(index ? 2 * index - 1 : 0), BYTES_4(region.width), BYTES_4(region.height),
        BYTES_4(region.x), BYTES_4(region.y), BYTES_2(length), BYTES_2(ticks),
        0, 0, // it stays once it has shown, and replaces what was there
    };
    // clang-format on
    uint8_t number[] = {BYTES_4(2 * index)};
    const packet none = {0};
    const packet data = {png.bytes + HEAD_SIZE + CHUNK_START,
                         png.size - HEAD_SIZE - 2 * CHUNK_FRAME};
    if (index == 0 &&
        (!packet_append(result, png.bytes, HEAD_SIZE) ||
         !append_chunk(result, "acTL", (packet){animation, sizeof animation}, none))) {
        return false;
    }
    return append_chunk(result, "fcTL", (packet){control, sizeof control}, none) &&
           (index ? append_chunk(result, "fdAT", (packet){number, sizeof number}, data)
                  : append_chunk(result, "IDAT", none, data)) &&
           (index + 1 < out->frame_count || append_chunk(result, "IEND", none, none));
}

static bool encode_apng(const sink *out, const frame *picture, packet *result) {
    const spg_region region = frame_find_changes(picture);
    const spg_page page = frame_crop(picture, region);
    void *png = NULL;
    size_t size = 0;
    const bool done = report_status(NULL, spg_io_encode_png(&page, &png, &size)) &&
                      append_frame(out, picture->index, region, (packet){png, size}, result);
    free(png);
    return done;
}

static bool open_apng(sink *out) {
    return output_open(&out->file, out->name);
}

static bool close_apng(sink *out, bool complete) {
    return output_close(&out->file, complete);
}

const writer apng_writer = {open_apng, encode_apng, sink_append, close_apng, .uses_previous = true};
