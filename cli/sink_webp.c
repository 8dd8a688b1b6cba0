// Animated WebP. libwebp encodes each frame and the container is written here, because its own
// animation encoder, which ffmpeg uses too, holds the whole file in memory and works on one core.
#include "report.h"
#include "sink.h"

#include <webp/encode.h>

#include <stdlib.h>
#include <string.h>

enum {
    RIFF_HEADER_SIZE = 12,
    HAS_ANIMATION = 0x02,
    HAS_ALPHA = 0x10,
    NO_BLENDING = 0x02,
};

#define BYTES_3(number) (uint8_t)(number), (uint8_t)((number) >> 8), (uint8_t)((number) >> 16)
#define BYTES_4(number) BYTES_3(number), (uint8_t)((number) >> 24)

static bool write_header(sink *out, uint32_t file_size) {
    // clang-format off
    const uint8_t header[] = {
        'R', 'I', 'F', 'F', BYTES_4(file_size - 8), 'W', 'E', 'B', 'P',
        'V', 'P', '8', 'X', BYTES_4(10), BYTES_4(HAS_ANIMATION | HAS_ALPHA),
        BYTES_3(out->width - 1), BYTES_3(out->height - 1),
        'A', 'N', 'I', 'M', BYTES_4(6), BYTES_4(0), 0, 0, // a clear background, and no last loop
    };
    // clang-format on
    return output_write(&out->file, header, sizeof header);
}

static bool open_webp(sink *out) {
    if (out->width > WEBP_MAX_DIMENSION || out->height > WEBP_MAX_DIMENSION) {
        return FAIL("WebP has a limit of %d pixels a side", WEBP_MAX_DIMENSION);
    }
    return output_open(&out->file, out->name) &&
           (write_header(out, 0) || output_close(&out->file, false));
}

static int append(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    packet *result = picture->custom_ptr;
    uint8_t *longer = size ? realloc(result->bytes, result->size + size) : NULL;
    if (longer) {
        memcpy(longer + result->size, bytes, size);
        *result = (packet){longer, result->size + size};
    }
    return longer || size == 0;
}

static bool encode_webp(const spg_page *page, packet *result) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, 1) ||
        !WebPPictureInit(&picture)) {
        return FAIL("this libwebp is not the version that spangle was built for");
    }
    picture.use_argb = true;
    picture.width = (int)page->width;
    picture.height = (int)page->height;
    picture.writer = append;
    picture.custom_ptr = result;
    const bool encoded = WebPPictureImportRGBA(&picture, page->pixels, picture.width * 4) &&
                         WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return encoded || FAIL("libwebp cannot encode a frame: error %d", picture.error_code);
}

// A lossless still is a RIFF header and one chunk, which an ANMF chunk wraps.
static bool write_webp(sink *out, uint32_t index, packet frame) {
    const size_t size = frame.size - RIFF_HEADER_SIZE;
    const uint32_t length = sink_frame_length(out, index, 1000);
    // clang-format off
    const uint8_t header[] = {
        'A', 'N', 'M', 'F', BYTES_4(16 + size), BYTES_3(0), BYTES_3(0),
        BYTES_3(out->width - 1), BYTES_3(out->height - 1), BYTES_3(length), NO_BLENDING,
    };
    // clang-format on
    if ((uint64_t)ftello(out->file.file) + sizeof header + size >= UINT32_MAX) {
        return FAIL("cannot write %s: WebP has a limit of 4 GiB", out->name);
    }
    return output_write(&out->file, header, sizeof header) &&
           output_write(&out->file, (const uint8_t *)frame.bytes + RIFF_HEADER_SIZE, size);
}

static bool close_webp(sink *out, bool complete) {
    const uint32_t size = (uint32_t)ftello(out->file.file);
    complete = complete &&
               (fseeko(out->file.file, 0, SEEK_SET) == 0 || report_unwritable(out->name)) &&
               write_header(out, size);
    return output_close(&out->file, complete);
}

const writer webp_writer = {open_webp, encode_webp, write_webp, close_webp};
