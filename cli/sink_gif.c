// GIF. Each frame has a palette of its own, so giflib compresses frames side by side, each as a
// file in memory whose header and trailer are left off.
#include "palette.h"
#include "report.h"
#include "sink.h"

#include <gif_lib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BYTES_2(number) (uint8_t)(number), (uint8_t)((number) >> 8)

static bool open_gif(sink *out) {
    // clang-format off
    const uint8_t header[] = {
        'G', 'I', 'F', '8', '9', 'a', BYTES_2(out->width), BYTES_2(out->height), 0x70, 0, 0,
        0x21, 0xff, 11, 'N', 'E', 'T', 'S', 'C', 'A', 'P', 'E', '2', '.', '0',
        3, 1, BYTES_2(0), 0, // no last loop
    };
    // clang-format on
    return output_open(&out->file, out->name) &&
           (output_write(&out->file, header, sizeof header) || output_close(&out->file, false));
}

// Keeps what giflib writes while the file has a packet as its user data.
static int append(GifFileType *gif, const GifByteType *bytes, int size) {
    return !gif->UserData || packet_append(gif->UserData, bytes, (size_t)size) ? size : 0;
}

static bool put_image(GifFileType *gif, spg_region region, const GraphicsControlBlock *control,
                      const palette *colors, uint8_t *indices) {
    const int bits = GifBitSize((int)colors->count + (control->TransparentColor >= 0));
    GifColorType entries[256];
    memcpy(entries, colors->colors, sizeof entries);
    const ColorMapObject map = {1 << bits, bits, .Colors = entries};
    GifByteType extension[4];
    const int size = (int)EGifGCBToExtension(control, extension);
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
           EGifPutImageDesc(gif, (int)region.x, (int)region.y, (int)region.width,
                            (int)region.height, false, &map) &&
           EGifPutLine(gif, indices, (int)(region.width * region.height));
}

static bool compress(const sink *out, uint32_t index, spg_region region, const palette *colors,
                     uint8_t *indices, packet *result) {
    const GraphicsControlBlock control = {
        .DisposalMode = out->opaque ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
        .DelayTime = (int)sink_frame_length(out, index, 100),
        .TransparentColor = out->opaque ? NO_TRANSPARENT_COLOR : (int)colors->count,
    };
    int error = 0;
    GifFileType *gif = EGifOpen(result, append, &error);
    const bool done = gif && put_image(gif, region, &control, colors, indices);
    if (gif) {
        error = gif->Error;
        gif->UserData = NULL;
        EGifCloseFile(gif, NULL);
    }
    return done || FAIL("giflib cannot encode a frame: error %d", error);
}

// An opaque frame is painted over the last. GIF cannot paint a pixel clear, so any other frame is
// wiped once it has shown.
static bool encode_gif(const sink *out, const frame *picture, packet *result) {
    const spg_region region =
        out->opaque || !picture->previous ? frame_find_changes(picture) : frame_find_ink(picture);
    const spg_page page = frame_crop(picture, region);
    const uint32_t entries = (uint32_t)lround(4 * pow(64, out->quality / 100.0));
    palette colors;
    uint8_t *indices = malloc((size_t)page.width * page.height);
    const bool done = (indices || FAIL("out of memory")) &&
                      palette_reduce(&page, entries - !out->opaque, &colors, indices) &&
                      compress(out, picture->index, region, &colors, indices, result);
    free(indices);
    return done;
}

static bool close_gif(sink *out, bool complete) {
    return output_close(&out->file, complete && output_write(&out->file, ";", 1));
}

const writer gif_writer = {open_gif, encode_gif, sink_append, close_gif, .uses_previous = true};
